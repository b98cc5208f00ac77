// Command clquery prints what every installed OpenCL platform and device
// answers, as aligned text or as JSON. Run "clquery --help" for its flags.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/text"
)

// The exit codes.
const (
	exitFine    = 0
	exitFailure = 2
)

const help = `clquery prints what every installed OpenCL platform and device answers.

Usage:

    clquery [flags] [FILTER...]

A FILTER is a part of a query's name, or a pattern for the whole name with *, ?
and [...]. Case does not matter, and CL_ may be left out. A query that a driver
does not know is shown only with --all, or if a FILTER is its whole name. Its
error then names the version or extension that is lacking.

Flags:

%s
Examples:

    clquery
    clquery device_name mem_size
    clquery --all '*_khr'
    clquery --library libGLES_mali.so
    clquery --json | jq '.platforms[].devices[].queries.CL_DEVICE_VERSION.value'

The exit code is 0 even if a query fails or there is no platform. It is 2 on bad
usage, or if clquery cannot load the library or list a platform's devices.
`

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	if err := execute(args, stdout, stderr); err != nil {
		fmt.Fprintln(stderr, "clquery:", text.Printable(err.Error()))
		return exitFailure
	}
	return exitFine
}

func execute(args []string, stdout, stderr io.Writer) error {
	flags := pflag.NewFlagSet("clquery", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	all := flags.BoolP("all", "a", false, "also show the queries that a driver does not know")
	asJSON := flags.Bool("json", false, "print JSON")
	library := flags.String("library", "", "load the OpenCL library `FILE` (default: $CLBIND_LIBRARY, or the system's)")
	wantsHelp := flags.BoolP("help", "h", false, "show this help")
	if err := flags.Parse(args); err != nil {
		return fmt.Errorf("%w; run 'clquery --help' for usage", err)
	}
	if *wantsHelp {
		_, err := fmt.Fprintf(stdout, help, flags.FlagUsages())
		return err
	}
	selected, err := selectQueries(flags.Args(), *all)
	if err != nil {
		return err
	}
	if err := cl.Load(*library); err != nil {
		return err
	}
	platforms, err := survey(selected)
	if err != nil {
		return err
	}
	if len(platforms) == 0 {
		fmt.Fprintln(stderr, "clquery: there are no OpenCL platforms: the library loads, but finds no driver")
	}
	write := writeText
	if *asJSON {
		write = writeJSON
	}
	return errors.Join(write(stdout, platforms), unlisted(platforms))
}

// unlisted returns an error for the first platform whose devices could not be listed.
func unlisted(platforms []platformReport) error {
	for i, platform := range platforms {
		if platform.listErr != nil {
			return fmt.Errorf("cannot list the devices of platform %d: %w", i, platform.listErr)
		}
	}
	return nil
}
