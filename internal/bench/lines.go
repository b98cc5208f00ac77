//go:build linux

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

// linesTable times go generate on 40 of darktable's files, with one kernels line and with a line for each.
// From both it takes the time of as many lines that only start clbind.
func linesTable() {
	const files, rounds = 40, 11
	clbind := built("clbind", nil, "go", "build", "./cmd/clbind")
	kernels, _ := filepath.Glob(must(filepath.Abs(".tools/darktable/*.cl")))
	if len(kernels) == 0 {
		log.Fatal("darktable's kernels are not in .tools/darktable; run scripts/install-tools")
	}
	var words, many, idle []string
	for i := range files {
		// Each is named by a file that includes it, since darktable may have fewer than 40.
		name := scratch(fmt.Sprintf("source%d.cl", i))
		check(os.WriteFile(name, fmt.Appendf(nil, "#include \"%s\"\n", kernels[i%len(kernels)]), 0o666))
		words = append(words, fmt.Sprintf("%q", name))
		many, idle = append(many, "kernels "+words[i]), append(idle, "version")
	}
	modules := [][]string{{"kernels " + strings.Join(words, " ")}, idle[:1], many, idle}
	millis := make([][]float64, len(modules))
	for range rounds {
		for i, lines := range modules {
			millis[i] = append(millis[i], timeGoGenerate(clbind, lines))
		}
	}
	one, all := median(millis[0])-median(millis[1]), median(millis[2])-median(millis[3])
	header("`go generate`, apart from starting the processes", "time", "ratio", "goal")
	row("one `kernels` line with 40 files", fmt.Sprintf("%.0f ms", one), "", "")
	row("40 lines with one file each", fmt.Sprintf("%.0f ms", all), fmt.Sprintf("%.2f×", all/one), "2×")
}

// timeGoGenerate returns the milliseconds that a new module takes whose lines give clbind these arguments.
func timeGoGenerate(clbind string, lines []string) float64 {
	dir, source := scratch("lines"), "package lines\n\n"
	for _, line := range lines {
		source += fmt.Sprintf("//go:generate %q %s\n", clbind, line)
	}
	check(os.RemoveAll(dir))
	check(os.Mkdir(dir, 0o777))
	check(os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module lines\n"), 0o666))
	check(os.WriteFile(filepath.Join(dir, "generate.go"), []byte(source), 0o666))
	return nanosOf(1, func() { execute(nil, "go", "-C", dir, "generate") }) / 1e6
}
