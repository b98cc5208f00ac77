//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// workTitles name the lines that the programs print, in order.
var workTitles = []string{
	"a launch", "a blocking write", "a non-blocking write", "a round", "a round in mapped memory", "a round, 16 queues at once",
}

// buildWork builds the programs that workTable runs, unless the folder has them.
func buildWork(s scratch) error {
	if _, err := os.Stat(s.path("work-c")); err == nil {
		return nil
	}
	for name, cgo := range map[string]string{"work-cgo": "CGO_ENABLED=1", "work-purego": "CGO_ENABLED=0"} {
		if _, _, err := execute([]string{cgo}, "go", "build", "-o", s.path(name), "./internal/bench/work"); err != nil {
			return err
		}
	}
	_, _, err := execute(nil, "cc", "-O2", "-pthread", "-Ispec", "-o", s.path("work-c"), "internal/bench/testdata/work.c", "-l:libOpenCL.so.1")
	return err
}

// workTable times the same work in Go and in C, on the device that cl.DefaultDevice picks.
func workTable(s scratch) error {
	const runs = 21 // on a GPU, times differ more between processes than within one
	if err := buildWork(s); err != nil {
		return err
	}
	var device string
	micros := map[string][][]float64{} // by program, row and run
	for range runs {
		for _, program := range []string{"work-cgo", "work-c", "work-purego"} {
			cmd := exec.Command(s.path(program), device)
			cmd.Stderr = os.Stderr
			out, err := cmd.Output()
			if err != nil {
				return fmt.Errorf("%s: %w", program, err)
			}
			lines := strings.Split(string(out), "\n")
			if device = lines[0]; micros[program] == nil {
				micros[program] = make([][]float64, len(workTitles))
			}
			for i := range workTitles {
				nanos, err := strconv.ParseFloat(lines[1+i], 64)
				if err != nil {
					return fmt.Errorf("%s: %w", program, err)
				}
				micros[program][i] = append(micros[program][i], nanos/1000)
			}
		}
	}
	header("work, on "+device, "C", "cgo", "no cgo", "goal")
	for i, title := range workTitles {
		inC := median(micros["work-c"][i])
		against := func(program string) string {
			inGo := median(micros[program][i])
			return fmt.Sprintf("%.1f µs, %.2f×", inGo, inGo/inC)
		}
		row(title, fmt.Sprintf("%.1f µs", inC), against("work-cgo"), against("work-purego"), "1.3× on a GPU")
	}
	return nil
}
