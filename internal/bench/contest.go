//go:build linux

package main

import (
	"strconv"
	"strings"
)

var withoutCgo = []string{"CGO_ENABLED=0"}

// copies returns the paths of this command, built for each back end.
func copies() (cgo, purego string) {
	return built("bench-cgo", []string{"CGO_ENABLED=1"}, "go", "build", "./internal/bench"),
		built("bench-purego", withoutCgo, "go", "build", "./internal/bench")
}

// contest starts the Go copies and a native program in turns, on the device that cl.DefaultDevice picks.
// Each prints the device's name, and then a number of nanoseconds on each line. The results are
// the medians in microseconds, by line.
func contest(timer string, build ...string) (device string, cgo, native, purego []float64) {
	const runs = 21 // on a GPU, times differ more between processes than within one
	withCgo, withPurego := copies()
	inC := built(timer+"-c", nil, append(build, "-l:libOpenCL.so.1")...)
	var micros [3][][]float64 // by program, run and line
	for range runs {
		for i := range micros {
			commands := [][]string{{withCgo, "-time", timer}, {inC, device}, {withPurego, "-time", timer}}
			out, _, _ := execute(nil, commands[i]...)
			name, numbers, _ := strings.Cut(out, "\n")
			var lines []float64
			for number := range strings.FieldsSeq(numbers) {
				lines = append(lines, must(strconv.ParseFloat(number, 64))/1000)
			}
			device, micros[i] = name, append(micros[i], lines)
		}
	}
	return device, medians(micros[0]), medians(micros[1]), medians(micros[2])
}

// medians returns the median of each column.
func medians(rows [][]float64) (all []float64) {
	for i := range rows[0] {
		var column []float64
		for _, row := range rows {
			column = append(column, row[i])
		}
		all = append(all, median(column))
	}
	return all
}
