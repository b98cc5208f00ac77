//go:build linux

// Command bench measures clbind and its package, each beside its baseline in one
// run, and prints the tables of docs/performance.md. `make bench` runs it from
// the top of the repository.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	programs := flag.String("work", "", "print only the tables of work on a device, and keep their programs in this `folder`")
	flag.Parse()
	tables := []func(scratch) error{workTable, launchTable}
	dir, err := filepath.Abs(*programs)
	if *programs == "" {
		tables = []func(scratch) error{generatorTable, callTable, workTable, launchTable, importTable}
		dir, err = os.MkdirTemp("", "clbind-bench")
		defer os.RemoveAll(dir)
	}
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := table(scratch(dir)); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}

// scratch is the folder for what a run builds.
type scratch string

func (s scratch) path(elem ...string) string {
	return filepath.Join(append([]string{string(s)}, elem...)...)
}

// execute runs a command, and returns what it printed and what it used.
func execute(env []string, words ...string) (string, *os.ProcessState, error) {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Env = append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, out)
	}
	return string(out), cmd.ProcessState, nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func header(titles ...string) {
	row(titles...)
	row(slices.Repeat([]string{"---"}, len(titles))...)
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
