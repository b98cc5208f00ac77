// Command launch times launches through generated methods, and the same through the package's
// raw calls, on the default device. It prints the device's name, and then the nanoseconds that
// each takes. testdata/functor.cpp launches the second kernel through opencl.hpp.
package main

import (
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/clbind/clbind/generated/cl"
)

//go:generate go tool clbind kernels steps.cl

const (
	turns   = 25
	repeats = 200 // in each turn
)

func main() {
	device := must(cl.DefaultDevice())
	fmt.Println(must(device.Name()))
	context := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	queue := must(cl.CreateCommandQueue(context, device, 0)) //nolint:staticcheck // its successor needs OpenCL 2.0
	program := must(BuildSteps(context, cl.BuildConfig{}))
	var b [8]*cl.Buffer[int32]
	for i := range b {
		b[i] = must(cl.NewBuffer[int32](context, cl.MEM_READ_WRITE, 1))
	}
	one, few, mems := cl.Launch{Global: cl.Dim(1)}, must(program.NewKernel("few")), [2]cl.Mem{b[0].Mem(), b[1].Mem()}

	// The kernel few swaps its buffers at each step, so every one of its arguments changes.
	works := []struct {
		launch func(step int32)
		result int32
		times  []time.Duration
	}{
		{result: repeats * (repeats + 1) / 2, launch: func(step int32) {
			check(cl.SetKernelArg(few, 0, mems[step%2]))
			check(cl.SetKernelArg(few, 1, mems[1-step%2]))
			check(cl.SetKernelArg(few, 2, step))
			check(cl.EnqueueNDRangeKernel(queue, few, cl.Extents{}, one.Global, cl.Extents{}, nil, nil))
		}},
		{result: repeats * (repeats + 1) / 2, launch: func(step int32) {
			check(program.Few(queue, one, b[step%2], b[1-step%2], step))
		}},
		{result: repeats, launch: func(step int32) {
			check(program.Many(queue, one, b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7], 1, 2, 3, 4, 5, 1, 2, 3, 4, cl.Float4{}, cl.Float4{}, step))
		}},
	}
	// They take short turns, so that a change in the machine's speed affects all alike.
	for range turns {
		for i := range works {
			w, result := &works[i], []int32{0}
			check(b[0].Write(queue, result))
			check(b[1].Write(queue, result))
			start := time.Now()
			for step := range int32(repeats) {
				w.launch(step + 1)
			}
			check(cl.Finish(queue))
			w.times = append(w.times, time.Since(start))
			if check(b[0].Read(queue, result)); result[0] != w.result {
				log.Fatalf("the launches gave %d, not %d", result[0], w.result)
			}
		}
	}
	for _, w := range works {
		slices.Sort(w.times)
		fmt.Println(w.times[turns/2].Nanoseconds() / repeats)
	}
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
