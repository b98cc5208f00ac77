package main

import (
	"context"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/directive"
	"github.com/clbind/clbind/internal/text"
)

var needsCommand = command{
	name:       "needs",
	operands:   []string{"[PACKAGES]"},
	isVariadic: true,
	summary:    "print the oldest OpenCL and the extensions that your code needs",
	details: `
It lists the lines of the packages (by default ./...) and of their kernels that
need more than OpenCL 1.0. It exits with 1 if they need more than --opencl and
--extensions allow, or if no device in the file of --device will do.

A line with the comment //clbind:optional is listed, but does not count. In a
function's doc comment, it covers the function.

Examples:

    clbind needs
    clbind needs --opencl 1.2 --extensions cl_khr_fp64 --format github
    clbind needs --device customer.json
`,
	setup: func(flags *pflag.FlagSet) action {
		var options gen.NeedsOptions
		flags.StringVar(&options.OpenCL, "opencl", "", "the highest OpenCL `VERSION` to allow, such as 1.2 (default: any)")
		flags.Var((*patterns)(&options.Extensions), "extensions",
			"the extensions to allow, as comma-separated `GLOBS`, or none (default: all)")
		flags.StringVar(&options.Device, "device", "", "a `FILE` from clquery --json, in which one device must do")
		format := choiceFlag(flags, "format", "how to print the result",
			string(gen.Text), string(gen.JSON), string(gen.GitHub))
		return func(ctx context.Context, c console, packages []string) (int, error) {
			for _, name := range []string{"opencl", "device"} { // a script's unset variable must not switch the check off
				if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
					return 0, fmt.Errorf("--%s has an empty value", name)
				}
			}
			if options.Packages = packages; gen.Format(*format) == gen.GitHub {
				options.RelativeTo = os.Getenv("GITHUB_WORKSPACE") // an annotation's path starts at the repository's root
			}
			return runNeeds(ctx, c, options, gen.Format(*format))
		}
	},
}

func runNeeds(ctx context.Context, c console, options gen.NeedsOptions, format gen.Format) (code int, err error) {
	dirs := foldersOfModules(options.Packages)
	if options.Bindings, err = bindingsIn(dirs); err != nil {
		return 0, err
	}
	if options.Kernels, err = kernelsIn(c, dirs); err != nil {
		return 0, err
	}
	result, err := gen.Needs(ctx, options)
	if err != nil {
		return 0, err
	}
	if err := result.Write(c.stdout, format); err != nil {
		return 0, err
	}
	printFindings(c, result.Findings)
	if result.Excess() > 0 {
		code = exitFindings
		c.note("%s more than is allowed; mark a line that checks the device first with //clbind:optional",
			text.Count(result.Excess(), "use needs", "uses need"))
	}
	if result.LacksDevice() {
		code = exitFindings
		c.note("no device in %s will do", options.Device)
	}
	return code, nil
}

// foldersOfModules lists the folders of the working directory's module, and of those that the patterns lead into.
func foldersOfModules(packages []string) (dirs []string) {
	var roots []string
	for _, pattern := range append([]string{"."}, packages...) {
		start, _, _ := strings.Cut(pattern, "...")
		isPath := build.IsLocalImport(start) || filepath.IsAbs(start)
		if root, inModule := directive.ModuleRoot(start); inModule && isPath {
			if absolute, _ := filepath.Abs(root); !slices.Contains(roots, absolute) {
				roots, dirs = append(roots, absolute), append(dirs, directive.Folders(root)...)
			}
		}
	}
	return dirs
}

// bindingsIn returns the options of the generate lines in some folders.
func bindingsIn(dirs []string) (all []gen.Options, _ error) {
	lines, err := generateLines.In(dirs...)
	if err != nil {
		return nil, err
	}
	for _, line := range lines {
		flags := newFlagSet("generate")
		options := optionFlags(flags)
		if err := line.CopyTo(flags); err != nil {
			return nil, err
		}
		all = append(all, *options)
	}
	return all, nil
}

// kernelsIn returns the options of the kernels lines in some folders.
func kernelsIn(c console, dirs []string) (all []gen.KernelOptions, _ error) {
	lines, err := kernelLines.InAnyBuild(dirs...)
	if err != nil {
		return nil, err
	}
	for _, path := range directive.Orphans(directive.ByPackage(lines), dirs) {
		c.note("%s: no //go:generate line gives this file, so its kernels are not counted", path)
	}
	for _, line := range asWritten(lines) {
		options, err := line.options(line.Line)
		if err != nil {
			return nil, err
		}
		all = append(all, options)
	}
	return all, nil
}
