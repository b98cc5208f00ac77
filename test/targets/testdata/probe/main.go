// Command probe asks the mock driver some queries, takes two callbacks from a thread
// of the driver's and launches a kernel, or says why it cannot load the driver.
package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/clbind/clbind/generated/cl"
)

func main() {
	platforms, err := cl.Platforms()
	if err != nil {
		_, queryErr := cl.Device(1).MaxComputeUnits()
		fmt.Println(err)
		fmt.Println("unsupported:", errors.Is(err, errors.ErrUnsupported), errors.Is(queryErr, errors.ErrUnsupported))
		return
	}
	steer("set thread 1")
	steer("set eventStatus -5")
	steer(fmt.Sprintf("reply %d 0102030405060788", uint32(cl.DEVICE_GLOBAL_MEM_SIZE)))

	device := must(platforms[1].Devices(cl.DEVICE_TYPE_ALL))[0]
	fmt.Println("name:", must(platforms[1].Name()))
	fmt.Println("own platform:", must(device.Platform()) == platforms[1])
	// The first number takes another path than the later ones.
	fmt.Printf("memory: %#x %#x\n", must(device.GlobalMemSize()), must(device.GlobalMemSize()))
	_, err = device.VendorID()
	fmt.Println(err)

	context := must(cl.CreateContext(nil, []cl.Device{device}, func(text string, private []byte) {
		fmt.Println("context:", text, private)
	}))
	queue := must(cl.CreateCommandQueue(context, device, 0))
	check(cl.Flush(queue))

	var done cl.Event
	check(cl.EnqueueWriteBuffer(queue, 1, false, 0, make([]byte, 2), nil, nil))
	check(cl.EnqueueNDRangeKernel(queue, 1, cl.Extents{}, cl.Dim(1), cl.Extents{}, nil, &done))
	check(cl.SetEventCallback(done, 0, func(event cl.Event, status int32) { fmt.Println("event:", event == done, status) }))
	check(cl.Finish(queue))
	launch(context, queue)
}

// launch shows that sizes are checked before they are cut to the target's word.
func launch(context cl.Context, queue cl.CommandQueue) {
	source := cl.ProgramSource{Kernels: []cl.KernelSignature{{Name: "k", Params: []string{"data", "scratch", "factor"}}}}
	program := must(cl.NewLauncher(context, source, cl.BuildConfig{}))
	buffer, factor := must(cl.BufferOf(context, cl.MEM_READ_WRITE, []float64{1, 2})), 0.5
	const wraps = math.MaxInt/4 + 2 // times 8, it is 8
	for _, count := range []cl.Local[float64]{1, 1, wraps} {
		err := program.Launch(0, queue, cl.Launch{Global: cl.Dim(1)}, cl.BufferArg(buffer), cl.LocalArg(count), cl.ValueArg(&factor))
		fmt.Println("launch:", err == nil, variable("clSetKernelArg"), variable("argSize"), variable("argLastByte"))
	}
	_, err := cl.NewBuffer[float64](context, cl.MEM_READ_WRITE, wraps)
	fmt.Println("too large:", errors.Is(err, cl.INVALID_BUFFER_SIZE))
}

func variable(name string) uintptr { return must(cl.GetExtensionFunctionAddress("mock get "+name)) - 1 }

func steer(command string) { must(cl.GetExtensionFunctionAddress("mock " + command)) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
