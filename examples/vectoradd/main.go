// Vectoradd adds two vectors on an OpenCL device, checks the sum, and prints how
// long the kernel ran. It needs no more than OpenCL 1.2.
package main

import (
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/clbind/clbind/generated/cl"
)

const length = 1 << 14

const source = `
kernel void add(global const float *a, global const float *b, global float *sum) {
	size_t i = get_global_id(0);
	sum[i] = a[i] + b[i];
}`

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	device, err := cl.DefaultDevice()
	if err != nil {
		return err
	}
	name, err := device.Name()
	if err != nil {
		return err
	}

	a, b, sum := make([]float32, length), make([]float32, length), make([]float32, length)
	for i := range length {
		a[i], b[i] = float32(i), float32(2*i+1)
	}
	elapsed, err := add(device, a, b, sum)
	if err != nil {
		return err
	}
	for i := range length {
		if sum[i] != a[i]+b[i] {
			return fmt.Errorf("element %d: %v + %v gave %v", i, a[i], b[i], sum[i])
		}
	}
	fmt.Printf("%s added %d pairs in %v; the last sum is %v\n", name, length, elapsed, sum[length-1])
	return nil
}

// add fills sum with a + b, and returns the time that the device took.
func add(device cl.Device, a, b, sum []float32) (_ time.Duration, err error) {
	context, err := cl.CreateContext(nil, []cl.Device{device}, nil)
	if err != nil {
		return 0, err
	}
	defer release(context, &err)

	queue, err := cl.NewQueue(context, device, cl.QUEUE_PROFILING_ENABLE)
	if err != nil {
		return 0, err
	}
	defer release(queue, &err)

	program, err := cl.CreateProgramWithSource(context, []string{source})
	if err != nil {
		return 0, err
	}
	defer release(program, &err)
	if err := cl.BuildProgram(program, nil, "", nil); err != nil {
		return 0, err // the error includes the compiler's log
	}

	kernel, err := cl.CreateKernel(program, "add")
	if err != nil {
		return 0, err
	}
	defer release(kernel, &err)

	var buffers [3]cl.Mem
	for i, vector := range [][]float32{a, b, sum} {
		host := cl.Bytes(vector)
		if buffers[i], err = cl.CreateBuffer(context, cl.MEM_COPY_HOST_PTR, uint(len(host)), host); err != nil {
			return 0, err
		}
		defer release(buffers[i], &err)
		if err := cl.SetKernelArg(kernel, uint32(i), buffers[i]); err != nil {
			return 0, err
		}
	}

	// The zero Extents mean no offset, and a work-group size of the driver's choice.
	var done cl.Event
	if err := cl.EnqueueNDRangeKernel(queue, kernel, cl.Extents{}, cl.Dim(len(sum)), cl.Extents{}, nil, &done); err != nil {
		return 0, err
	}
	defer release(done, &err)

	const blocking = true
	if err := cl.EnqueueReadBuffer(queue, buffers[2], blocking, 0, cl.Bytes(sum), []cl.Event{done}, nil); err != nil {
		return 0, err
	}
	return cl.Profiling(done).Duration()
}

// release is meant to be deferred. It releases a handle, and adds any failure to *err.
func release(handle interface{ Release() error }, err *error) {
	*err = errors.Join(*err, handle.Release())
}
