//go:build linux

package main

import (
	"fmt"
	"log"
	"slices"
	"sync"

	"github.com/clbind/clbind/generated/cl"
)

const (
	elements = 1024 // 4 KiB
	repeats  = 200  // in each turn
	queues   = 16
)

var buildWorkInC = []string{"cc", "-O2", "-pthread", "-Ispec", "internal/bench/testdata/work.c"}

// workTable times the same work in Go and in C.
func workTable() {
	device, cgo, native, purego := contest("work", buildWorkInC...)
	header("work, on "+device, "C", "cgo", "no cgo", "goal on a GPU")
	for i, line := range []struct{ title, goal string }{ // in the order in which the programs print them
		{"a launch", "1.15×"}, {"a blocking write", "1.15×"}, {"a non-blocking write", "1.2×"},
		{"a round", "1.3×"}, {"a round in mapped memory", "1.3×"}, {"a round, 16 queues at once", "1.3×"},
	} {
		against := func(inGo []float64) string { return fmt.Sprintf("%.1f µs, %.2f×", inGo[i], inGo[i]/native[i]) }
		row(line.title, fmt.Sprintf("%.1f µs", native[i]), against(cgo), against(purego), line.goal)
	}
}

func newQueue(context cl.Context, device cl.Device) cl.CommandQueue {
	return must(cl.NewQueue(context, device))
}

func compile(context cl.Context, source string) cl.Program {
	program := must(cl.CreateProgramWithSource(context, []string{source}))
	check(cl.BuildProgram(program, nil, "", nil))
	return program
}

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
		queue:  newQueue(context, device),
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

func (w *worker) write() { check(w.typed.EnqueueWrite(w.queue, 0, w.in, cl.Order{})) }

func (w *worker) round() {
	w.write()
	w.launch()
	check(w.typed.EnqueueRead(w.queue, 0, w.out, cl.Order{}))
	check(cl.Finish(w.queue))
	if cl.View[int32](w.out)[elements-1] != 42 {
		log.Fatal("a round gave a wrong result")
	}
}

// inMappedMemory returns the worker with host memory that the driver has allocated.
func (w *worker) inMappedMemory() *worker {
	host := must(cl.NewHostSlice[byte](w.queue, 8*elements)).Values()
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
	const turns = 5
	var nanos []float64
	for range turns {
		nanos = append(nanos, nanosOf(steps, turn))
	}
	fmt.Println(median(nanos))
}

// timeWork is the Go side of the contest. testdata/work.c does the same in C.
func timeWork() {
	device := must(cl.DefaultDevice())
	fmt.Println(must(device.Name()))
	context := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	program := compile(context, "kernel void twice(global int *v) { v[get_global_id(0)] *= 2; }")
	var workers [queues]worker
	for i := range workers {
		workers[i] = newWorker(context, device, program)
	}
	first := &workers[0]
	for _, step := range []func(*worker){(*worker).launch, (*worker).writeBlocking, (*worker).write, (*worker).round} {
		report(repeats, func() { first.turn(step) })
	}
	mapped := first.inMappedMemory()
	report(repeats, func() { mapped.turn((*worker).round) })
	report(queues*repeats, func() {
		var group sync.WaitGroup
		for i := range workers {
			group.Go(func() { workers[i].turn((*worker).round) })
		}
		group.Wait()
	})
}
