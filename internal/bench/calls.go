//go:build linux

package main

import (
	"fmt"
	"log"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

const onPoCL = "OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd"

// callTable times single calls in C, in C++ and on each back end. Each program prints its own rows.
func callTable() {
	header("call, on PoCL", "time", "allocations", "ratio", "goal")
	native := built("native", nil, "g++", "-O2", "internal/bench/testdata/native.cpp", "-l:libOpenCL.so.1")
	cgo, purego := copies()
	for _, command := range [][]string{{native}, {cgo, "-time", "calls"}, {purego, "-time", "calls"}} {
		rows, _, _ := execute([]string{onPoCL}, command...)
		fmt.Print(rows)
	}
}

// timeCalls times the package's calls, and the cheapest direct call that its back end allows.
func timeCalls() {
	const turns = 101
	device := must(must(cl.Platforms())[0].Devices(cl.DEVICE_TYPE_ALL))[0]
	context := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	queue, kernel := newQueue(context, device), must(cl.CreateKernel(compile(context, "kernel void f(int x) {}"), "f"))
	bare := bareQuery(uintptr(device), uint32(cl.DEVICE_MAX_COMPUTE_UNITS))
	if bare() != must(device.MaxComputeUnits()) {
		log.Fatal("the bare call and the package disagree")
	}

	works := []*struct {
		title, goal string
		calls       int
		run         func()
		compare     bool // whether to show a ratio to the bare call
		nanos       []float64
	}{
		{title: bareTitle, calls: 50000, run: func() { bare() }},
		{title: "`device.MaxComputeUnits()`", goal: goal + ", 0", compare: true, calls: 50000,
			run: func() { _, _ = device.MaxComputeUnits() }},
		{title: "`GetInfo` of the same", goal: goal + ", 0", compare: true, calls: 50000,
			run: func() { _, _ = cl.GetInfo(device, cl.DEVICE_MAX_COMPUTE_UNITS) }},
		{title: "`device.Name()`", goal: "1", calls: 20000, run: func() { must(device.Name()) }},
		{title: "`SetKernelArg`", goal: "0", calls: 20000, run: func() { check(cl.SetKernelArg(kernel, 0, int32(1))) }},
		{title: "`EnqueueNDRangeKernel`, with the driver's work", goal: "0", calls: 200,
			run: func() { check(cl.EnqueueNDRangeKernel(queue, kernel, cl.Extents{}, cl.Dim(1), cl.Extents{}, nil, nil)) }},
	}
	// The calls take short turns, so that a change in the machine's speed affects all alike.
	for range turns {
		for _, w := range works {
			w.nanos = append(w.nanos, nanosOf(w.calls, func() {
				for range w.calls {
					w.run()
				}
			}))
		}
		check(cl.Finish(queue))
	}
	for _, w := range works {
		ratio := ""
		if w.compare {
			ratio = fmt.Sprintf("%.2f×", median(w.nanos)/median(works[0].nanos))
		}
		fmt.Printf("| %s: %s | %.0f ns | %.0f | %s | %s |\n",
			backEnd, w.title, median(w.nanos), testing.AllocsPerRun(100, w.run), ratio, w.goal)
	}
	check(cl.Finish(queue))
}
