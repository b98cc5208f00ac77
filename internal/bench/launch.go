//go:build linux

package main

import (
	"fmt"
	"log"

	"github.com/clbind/clbind/generated/cl"
)

//go:generate go tool clbind kernels steps.cl

// launchTable times generated methods against the raw calls, and against opencl.hpp.
func launchTable() {
	// The C++ library is linked in, so that the program runs on a machine that lacks it.
	device, cgo, native, purego := contest("launch",
		"g++", "-O2", "-static-libstdc++", "-static-libgcc", "internal/bench/testdata/functor.cpp")
	const rawFew, few, many = 0, 1, 2 // the lines of timeLaunches
	against := func(micros, baseline float64) string {
		return fmt.Sprintf("%.2f against %.2f µs, %.2f×", micros, baseline, micros/baseline)
	}
	header("a generated launch, on "+device, "baseline", "cgo", "no cgo", "goal")
	row("3 arguments, which all change", "the raw Go calls",
		against(cgo[few], cgo[rawFew]), against(purego[few], purego[rawFew]), "1.1×")
	row("20 arguments, of which one changes", "`KernelFunctor` of opencl.hpp",
		against(cgo[many], native[0]), against(purego[many], native[0]), "1×")
}

// timeLaunches is the Go side of that contest. testdata/functor.cpp launches the second kernel through opencl.hpp.
func timeLaunches() {
	const turns = 25
	device := must(cl.DefaultDevice())
	fmt.Println(must(device.Name()))
	context := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	queue, program := newQueue(context, device), must(BuildSteps(context, cl.BuildConfig{}))
	var b [8]*cl.Buffer[int32]
	for i := range b {
		b[i] = must(cl.NewBuffer[int32](context, cl.MEM_READ_WRITE, 1))
	}
	one, few, mems := cl.Launch{Global: cl.Dim(1)}, must(program.NewKernel("few")), [2]cl.Mem{b[0].Mem(), b[1].Mem()}

	// The kernel few swaps its buffers at each step, so every one of its arguments changes.
	works := []*struct {
		launch func(step int32)
		result int32
		nanos  []float64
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
			check(program.Many(queue, one, b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7],
				1, 2, 3, 4, 5, 1, 2, 3, 4, cl.Float4{}, cl.Float4{}, step))
		}},
	}
	// They take short turns, so that a change in the machine's speed affects all alike.
	for range turns {
		for _, w := range works {
			result := []int32{0}
			check(b[0].Write(queue, result))
			check(b[1].Write(queue, result))
			w.nanos = append(w.nanos, nanosOf(repeats, func() {
				for step := range int32(repeats) {
					w.launch(step + 1)
				}
				check(cl.Finish(queue))
			}))
			if check(b[0].Read(queue, result)); result[0] != w.result {
				log.Fatalf("the launches gave %d, not %d", result[0], w.result)
			}
		}
	}
	for _, w := range works {
		fmt.Println(median(w.nanos))
	}
}
