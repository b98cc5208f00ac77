// Commandbuffer records a fill and two launches, and plays them.
package main

import (
	"fmt"

	"example.com/user/cl"
)

func main() {
	device := must(must(cl.Platforms())[0].Devices(cl.DEVICE_TYPE_ALL))[0]
	context := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	queue := must(cl.CreateCommandQueueWithProperties(context, device, nil))
	program := must(cl.CreateProgramWithSource(context, []string{"kernel void k(global int *v) { v[get_global_id(0)] *= 2; }"}))
	check(cl.BuildProgram(program, nil, "", nil))
	kernel := must(cl.CreateKernel(program, "k"))
	buffer := must(cl.CreateBuffer(context, cl.MEM_READ_WRITE, 16, nil))
	check(cl.SetKernelArg(kernel, 0, buffer))

	commands := must(cl.CreateCommandBufferKHR([]cl.CommandQueue{queue}, nil))
	fmt.Println("own context:", must(commands.ContextKHR()) == context)
	var last cl.SyncPointKHR
	check(cl.CommandFillBufferKHR(commands, 0, nil, buffer, cl.Int2{3, 4}, 0, 16, nil, &last, nil))
	for range 2 {
		check(cl.CommandNDRangeKernelKHR(commands, 0, nil, kernel, cl.Extents{}, cl.Dim(4), cl.Extents{}, []cl.SyncPointKHR{last}, &last, nil))
	}
	check(cl.FinalizeCommandBufferKHR(commands))
	check(cl.EnqueueCommandBufferKHR(nil, commands, nil, nil))
	check(cl.Finish(queue))

	values := make([]int32, 4)
	check(cl.EnqueueReadBuffer(queue, buffer, true, 0, cl.Bytes(values), nil, nil))
	fmt.Println(values)
	check(commands.Release())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
