//go:build linux

// Command calls times the package's calls, and the cheapest direct call that its back
// end allows. It prints table rows for the bench command, which runs it.
package main

import (
	"fmt"
	"log"
	"slices"
	"testing"
	"time"

	"github.com/clbind/clbind/generated/cl"
)

const rounds = 101

type work struct {
	title, goal string
	calls       int
	run         func()
	compare     bool // whether to show a ratio to the bare call
	nanos       []float64
}

func main() {
	device := must(must(cl.Platforms())[0].Devices(cl.DEVICE_TYPE_ALL))[0]
	context := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	queue := must(cl.CreateCommandQueueWithProperties(context, device, nil))
	program := must(cl.CreateProgramWithSource(context, []string{"kernel void f(int x) {}"}))
	check(cl.BuildProgram(program, nil, "", nil))
	kernel := must(cl.CreateKernel(program, "f"))
	bare := bareQuery(uintptr(device), uint32(cl.DEVICE_MAX_COMPUTE_UNITS))
	if bare() != must(device.MaxComputeUnits()) {
		log.Fatal("the bare call and the package disagree")
	}

	works := []*work{
		{title: bareTitle, calls: 50000, run: func() { bare() }},
		{title: "`device.MaxComputeUnits()`", goal: goal + ", 0", compare: true, calls: 50000, run: func() { _, _ = device.MaxComputeUnits() }},
		{title: "`GetInfo` of the same", goal: goal + ", 0", compare: true, calls: 50000,
			run: func() { _, _ = cl.GetInfo(device, cl.DEVICE_MAX_COMPUTE_UNITS) }},
		{title: "`device.Name()`", goal: "1", calls: 20000, run: func() { must(device.Name()) }},
		{title: "`SetKernelArg`", goal: "0", calls: 20000, run: func() { check(cl.SetKernelArg(kernel, 0, int32(1))) }},
		{title: "`EnqueueNDRangeKernel`, with the driver's work", goal: "0", calls: 200,
			run: func() { check(cl.EnqueueNDRangeKernel(queue, kernel, cl.Extents{}, cl.Dim(1), cl.Extents{}, nil, nil)) }},
	}
	// The calls take short turns, so that a change in the machine's speed affects all alike.
	for range rounds {
		for _, w := range works {
			start := time.Now()
			for range w.calls {
				w.run()
			}
			w.nanos = append(w.nanos, float64(time.Since(start))/float64(w.calls))
		}
		check(cl.Finish(queue))
	}
	for _, w := range works {
		ratio := ""
		if w.compare {
			ratio = fmt.Sprintf("%.2f×", median(w.nanos)/median(works[0].nanos))
		}
		fmt.Printf("| %s: %s | %.0f ns | %.0f | %s | %s |\n", backEnd, w.title, median(w.nanos), testing.AllocsPerRun(100, w.run), ratio, w.goal)
	}
	check(cl.Finish(queue))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
