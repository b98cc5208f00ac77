package cl_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/clbind/clbind/generated/cl"
)

// This program squares four numbers on the default device. It needs a driver.
//
//nolint:errcheck // A short example does not check what Release returns.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Panic(err)
		}
	}
	device, err := cl.DefaultDevice()
	check(err)
	context, err := cl.CreateContext(nil, []cl.Device{device}, nil)
	check(err)
	defer context.Release()
	queue, err := cl.CreateCommandQueueWithProperties(context, device, nil)
	check(err)
	defer queue.Release()

	const source = `kernel void square(global float *x) { size_t i = get_global_id(0); x[i] *= x[i]; }`
	program, err := cl.CreateProgramWithSource(context, []string{source})
	check(err)
	defer program.Release()
	check(cl.BuildProgram(program, nil, "", nil)) // The error holds the compiler's log.
	kernel, err := cl.CreateKernel(program, "square")
	check(err)
	defer kernel.Release()

	numbers := []float32{1, 2, 3, 4}
	host := cl.Bytes(numbers)
	buffer, err := cl.CreateBuffer(context, cl.MEM_COPY_HOST_PTR, uint(len(host)), host)
	check(err)
	defer buffer.Release()

	// The zero Extents mean no offset, and a work-group size that the driver chooses.
	check(cl.SetKernelArg(kernel, 0, buffer))
	check(cl.EnqueueNDRangeKernel(queue, kernel, cl.Extents{}, cl.Dim(len(numbers)), cl.Extents{}, nil, nil))
	const blocking = true
	check(cl.EnqueueReadBuffer(queue, buffer, blocking, 0, host, nil, nil))
	fmt.Println(numbers)
}

// A query's constant and its method give the same typed reply. This example needs a driver.
func ExampleGetInfo() {
	platforms, err := cl.Platforms()
	if err != nil {
		log.Fatal(err)
	}
	for _, platform := range platforms {
		name, nameErr := cl.GetInfo(platform, cl.PLATFORM_NAME)
		version, versionErr := platform.Version()
		if err := errors.Join(nameErr, versionErr); err != nil {
			log.Fatal(err)
		}
		fmt.Println(name, version)
	}
}

func ExampleCallError() {
	// A failed call returns an error like this one.
	var err error = &cl.CallError{Function: "clCreateBuffer", Err: cl.INVALID_BUFFER_SIZE}

	fmt.Println(err)
	fmt.Println(errors.Is(err, cl.INVALID_BUFFER_SIZE))
	// Output:
	// cl: clCreateBuffer: CL_INVALID_BUFFER_SIZE (-61)
	// true
}

func ExampleMemFlags() {
	flags := cl.MEM_READ_ONLY | cl.MEM_COPY_HOST_PTR
	fmt.Println(flags)
	fmt.Println(flags.Has(cl.MEM_READ_ONLY), flags.Has(cl.MEM_USE_HOST_PTR))
	// Output:
	// CL_MEM_READ_ONLY|CL_MEM_COPY_HOST_PTR
	// true false
}

func ExampleBytes() {
	numbers := []float32{1, 2, 3}
	host := cl.Bytes(numbers)

	// The bytes are the numbers' own memory, so a read into them fills the numbers.
	copy(host, cl.Bytes([]float32{7}))
	fmt.Println(len(host), numbers)
	// Output: 12 [7 2 3]
}

func ExampleExtents_RoundUp() {
	local := cl.Dim(16, 16)
	fmt.Println(cl.Dim(1920, 1080).RoundUp(local))
	// Output: (1920, 1088)
}

func ExampleNewHalf() {
	// A half has 11 significant bits, so most numbers are rounded.
	fmt.Println(cl.NewHalf(2049).Float32())
	// Output: 2048
}

func ExampleMakeVersion() {
	version := cl.MakeVersion(3, 0, 12)
	fmt.Println(version, version >= cl.MakeVersion(2, 1, 0))
	// Output: 3.0.12 true
}

func ExampleQueriesOf() {
	for _, query := range cl.QueriesOf[cl.Platform]()[:3] {
		fmt.Println(query.Name, query.Type, query.Origin)
	}
	// Output:
	// CL_PLATFORM_PROFILE string 1.0
	// CL_PLATFORM_VERSION string 1.0
	// CL_PLATFORM_NAME string 1.0
}
