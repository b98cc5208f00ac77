//go:build linux

package main

import "fmt"

// workTitles name the lines that the programs print, in order.
var workTitles = []string{
	"a launch", "a blocking write", "a non-blocking write", "a round", "a round in mapped memory", "a round, 16 queues at once",
}

// workTable times the same work in Go and in C.
func workTable(s scratch) error {
	t, err := contest{"work", []string{"cc", "-O2", "-pthread", "-Ispec", "internal/bench/testdata/work.c"}}.run(s)
	if err != nil {
		return err
	}
	header("work, on "+t.device, "C", "cgo", "no cgo", "goal")
	for i, title := range workTitles {
		against := func(inGo []float64) string { return fmt.Sprintf("%.1f µs, %.2f×", inGo[i], inGo[i]/t.native[i]) }
		row(title, fmt.Sprintf("%.1f µs", t.native[i]), against(t.cgo), against(t.purego), "1.3× on a GPU")
	}
	return nil
}

// launchTable times generated methods against the raw calls, and against opencl.hpp.
func launchTable(s scratch) error {
	// The C++ library is linked in, so that the program runs on a machine that lacks it.
	t, err := contest{"launch", []string{"g++", "-O2", "-static-libstdc++", "-static-libgcc", "internal/bench/testdata/functor.cpp"}}.run(s)
	if err != nil {
		return err
	}
	const rawFew, few, many = 0, 1, 2 // the lines of the Go program
	against := func(micros, baseline float64) string {
		return fmt.Sprintf("%.2f against %.2f µs, %.2f×", micros, baseline, micros/baseline)
	}
	header("a generated launch, on "+t.device, "baseline", "cgo", "no cgo", "goal")
	row("3 arguments, which all change", "the raw Go calls", against(t.cgo[few], t.cgo[rawFew]), against(t.purego[few], t.purego[rawFew]), "1.1×")
	row("20 arguments, of which one changes", "`KernelFunctor` of opencl.hpp", against(t.cgo[many], t.native[0]), against(t.purego[many], t.native[0]), "1×")
	return nil
}
