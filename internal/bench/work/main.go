// Command work times whole pieces of work on the default device. It prints the device's
// name, and then the nanoseconds that each piece takes. testdata/work.c does the same in C.
package main

import (
	"fmt"
	"log"
	"slices"
	"sync"
	"time"

	"github.com/clbind/clbind/generated/cl"
)

const (
	elements = 1024 // 4 KiB
	turns    = 5
	repeats  = 200 // in each turn
	queues   = 16
)

// worker has all that one goroutine uses.
type worker struct {
	queue   cl.CommandQueue
	kernel  cl.Kernel
	buffer  cl.Mem
	typed   *cl.Buffer[byte] // the same
	in, out []byte
}

func newWorker(context cl.Context, device cl.Device, program cl.Program) worker {
	w := worker{
		queue:  must(cl.CreateCommandQueue(context, device, 0)), //nolint:staticcheck // its successor needs OpenCL 2.0
		kernel: must(cl.CreateKernel(program, "twice")),
		buffer: must(cl.CreateBuffer(context, cl.MEM_READ_WRITE, 4*elements, nil)),
		in:     cl.Bytes(slices.Repeat([]int32{21}, elements)),
		out:    make([]byte, 4*elements),
	}
	w.typed = must(cl.BufferFromMem[byte](w.buffer))
	check(cl.SetKernelArg(w.kernel, 0, w.buffer))
	return w
}

func (w *worker) launch() {
	check(cl.EnqueueNDRangeKernel(w.queue, w.kernel, cl.Extents{}, cl.Dim(elements), cl.Extents{}, nil, nil))
}

func (w *worker) writeBlocking() { check(w.typed.Write(w.queue, w.in)) }

func (w *worker) write() { check(cl.EnqueueWriteBuffer(w.queue, w.buffer, false, 0, w.in, nil, nil)) }

func (w *worker) round() {
	w.write()
	w.launch()
	check(cl.EnqueueReadBuffer(w.queue, w.buffer, false, 0, w.out, nil, nil))
	check(cl.Finish(w.queue))
	if cl.View[int32](w.out)[elements-1] != 42 {
		log.Fatal("a round gave a wrong result")
	}
}

// inMappedMemory returns the worker with host memory that the driver has allocated.
func (w *worker) inMappedMemory(context cl.Context) *worker {
	staging := must(cl.CreateBuffer(context, cl.MEM_ALLOC_HOST_PTR, 8*elements, nil))
	host := must(cl.EnqueueMapBuffer(w.queue, staging, true, cl.MAP_READ|cl.MAP_WRITE, 0, 8*elements, nil, nil))
	copy(host, w.in)
	return &worker{w.queue, w.kernel, w.buffer, w.typed, host[:4*elements], host[4*elements:]}
}

func (w *worker) turn(step func(*worker)) {
	for range repeats {
		step(w)
	}
	check(cl.Finish(w.queue))
}

// report prints the median time of a turn, divided by the steps in it.
func report(steps int, turn func()) {
	var times []time.Duration
	for range turns {
		start := time.Now()
		turn()
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	fmt.Println(times[turns/2].Nanoseconds() / int64(steps))
}

func main() {
	device := must(cl.DefaultDevice())
	fmt.Println(must(device.Name()))
	context := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	program := must(cl.CreateProgramWithSource(context, []string{"kernel void twice(global int *v) { v[get_global_id(0)] *= 2; }"}))
	check(cl.BuildProgram(program, nil, "", nil))
	var workers [queues]worker
	for i := range workers {
		workers[i] = newWorker(context, device, program)
	}
	first := &workers[0]
	for _, step := range []func(*worker){(*worker).launch, (*worker).writeBlocking, (*worker).write, (*worker).round} {
		report(repeats, func() { first.turn(step) })
	}
	mapped := first.inMappedMemory(context)
	report(repeats, func() { mapped.turn((*worker).round) })
	report(queues*repeats, func() {
		var group sync.WaitGroup
		for i := range workers {
			group.Go(func() { workers[i].turn((*worker).round) })
		}
		group.Wait()
	})
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
