//go:build linux

// Command bench measures clbind and its package, each beside its baseline in one
// run, and prints the tables of docs/performance.md. `make bench` runs it from
// the top of the repository.
//
// To time the package, it builds itself with and without cgo, and starts those copies with -time.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var (
	folder = flag.String("work", "", "print only the tables of work on a device, and keep their programs in this `folder`")
	timer  = flag.String("time", "", "only time `calls`, work, launch, lines or transfers in this process")
)

func main() {
	flag.Parse()
	switch {
	case *timer == "calls":
		timeCalls()
	case *timer == "work":
		timeWork()
	case *timer == "launch":
		timeLaunches()
	case *timer == "lines":
		*folder = must(os.MkdirTemp("", "clbind-bench"))
		linesTable()
		check(os.RemoveAll(*folder))
	case *timer == "transfers":
		transferTable()
	case *timer != "":
		log.Fatalf("-time takes calls, work, launch, lines or transfers, not %q", *timer)
	case *folder != "":
		workTable()
		launchTable()
		transferTable()
	default:
		*folder = must(os.MkdirTemp("", "clbind-bench"))
		defer os.RemoveAll(*folder) // a failure leaves it, so that the failed command can be run by hand
		generatorTable()
		needsTable()
		linesTable()
		callTable()
		workTable()
		launchTable()
		transferTable()
		importTable()
	}
}

// scratch returns a path in the folder for what a run builds.
func scratch(name string) string { return must(filepath.Abs(filepath.Join(*folder, name))) }

// built returns the path of a program in that folder. If it is not there, the command builds it.
// The flag -o goes after the second word, which suits both `go build` and `cc -O2`.
func built(name string, env []string, command ...string) string {
	if _, err := os.Stat(scratch(name)); err != nil {
		execute(env, slices.Insert(command, 2, "-o", scratch(name))...)
	}
	return scratch(name)
}

// execute runs a command, and returns what it printed and what it used.
func execute(env []string, words ...string) (stdout, stderr string, state *os.ProcessState) {
	var out, errs strings.Builder
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), &out, &errs
	if err := cmd.Run(); err != nil {
		log.Fatalf("%s: %v\n%s%s", strings.Join(words, " "), err, &out, &errs)
	}
	return out.String(), errs.String(), cmd.ProcessState
}

// nanosOf returns how long some work takes for each of its steps.
func nanosOf(steps int, work func()) float64 {
	start := time.Now()
	work()
	return float64(time.Since(start)) / float64(steps)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func header(titles ...string) {
	fmt.Println()
	row(titles...)
	row(slices.Repeat([]string{"---"}, len(titles))...)
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// check ends the run on any error, as a figure would mean nothing after one.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
