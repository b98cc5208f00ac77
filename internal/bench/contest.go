//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// contest is a Go program and a native one that work on the same device. Each prints the
// device's name, and then a number of nanoseconds on each line.
type contest struct {
	name    string   // of the Go program's folder
	compile []string // the command that builds the native program, without its output
}

// timings are the medians of a contest in microseconds, by line.
type timings struct {
	device              string
	cgo, native, purego []float64
}

// build builds the programs, unless the folder has them.
func (c contest) build(s scratch) error {
	if _, err := os.Stat(s.path(c.name + "-c")); err == nil {
		return nil
	}
	for suffix, cgo := range map[string]string{"-cgo": "CGO_ENABLED=1", "-purego": "CGO_ENABLED=0"} {
		if _, _, err := execute([]string{cgo}, "go", "build", "-o", s.path(c.name+suffix), "./internal/bench/"+c.name); err != nil {
			return err
		}
	}
	_, _, err := execute(nil, append(c.compile, "-o", s.path(c.name+"-c"), "-l:libOpenCL.so.1")...)
	return err
}

// run starts the programs in turns, on the device that cl.DefaultDevice picks.
func (c contest) run(s scratch) (t timings, _ error) {
	const runs = 21 // on a GPU, times differ more between processes than within one
	if err := c.build(s); err != nil {
		return t, err
	}
	micros := map[string][][]float64{} // by program, line and run
	for range runs {
		for _, suffix := range []string{"-cgo", "-c", "-purego"} {
			cmd := exec.Command(s.path(c.name+suffix), t.device)
			cmd.Stderr = os.Stderr
			out, err := cmd.Output()
			if err != nil {
				return t, fmt.Errorf("%s: %w", c.name+suffix, err)
			}
			device, numbers, _ := strings.Cut(string(out), "\n")
			t.device = device
			for i, number := range strings.Fields(numbers) {
				nanos, err := strconv.ParseFloat(number, 64)
				if err != nil {
					return t, fmt.Errorf("%s: %w", c.name+suffix, err)
				}
				if i == len(micros[suffix]) {
					micros[suffix] = append(micros[suffix], nil)
				}
				micros[suffix][i] = append(micros[suffix][i], nanos/1000)
			}
		}
	}
	t.cgo, t.native, t.purego = medians(micros["-cgo"]), medians(micros["-c"]), medians(micros["-purego"])
	return t, nil
}

func medians(lists [][]float64) (all []float64) {
	for _, values := range lists {
		all = append(all, median(values))
	}
	return all
}
