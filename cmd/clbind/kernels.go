package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/text"
)

var kernelsCommand = command{
	name:       "kernels",
	operands:   []string{"FILE.cl..."},
	isVariadic: true,
	summary:    "write typed Go methods for the kernels in your OpenCL C files",
	details: `
Each file becomes a Go type that embeds the source and has a method for each
kernel. The structs and enums that the kernels use go into kernels_types.go.

Name all the files of a package in one run, because a run removes what it wrote
for any other file. A FILE may be a pattern such as *.cl.

If you name no file, the module's //go:generate lines for kernels are run.

Examples:

    //go:generate go tool clbind kernels *.cl
    clbind kernels blur.cl sort.cl -I include -D TILE=16 --out internal/gpu
    clbind kernels --check --strict
`,
	setup: func(flags *pflag.FlagSet) action {
		options := kernelFlags(flags)
		return func(_ context.Context, c console, files []string) (int, error) {
			if len(files) == 0 {
				return runKernelLines(c, flags, *options)
			}
			if os.Getenv("GOFILE") != "" {
				if _, err := checked(kernelLinesIn(".")); err != nil {
					return 0, err
				}
			}
			options.Files = unquoted(files)
			return runKernels(c, *options, origin{".", os.Getenv("GOPACKAGE")})
		}
	},
}

// kernelFlags declares the flags of kernels, which a //go:generate line shares.
func kernelFlags(flags *pflag.FlagSet) *gen.KernelOptions {
	o := new(gen.KernelOptions)
	flags.StringVar(&o.Out, "out", ".", "the `DIR` to write the Go files to")
	flags.StringVar(&o.Package, "package", "", "the package's `NAME` (default: $GOPACKAGE, or that of the folder)")
	flags.StringVar(&o.Binding, "binding", "", "the `IMPORTPATH` of the OpenCL package to use (default: the module's own copy, or generated/cl)")
	flags.VarP((*repeated)(&o.Include), "include", "I", "also look for included files in `DIR`")
	flags.VarP((*repeated)(&o.Define), "define", "D", "read and build the files with the macro `NAME[=VALUE]`")
	flags.StringVar(&o.CLStd, "cl-std", "CL1.2", "the `VERSION` of OpenCL C to read and build the files as")
	flags.BoolVar(&o.Check, "check", false, "write nothing, show what is stale, and exit 1 if anything is")
	flags.BoolVar(&o.Strict, "strict", false, "write nothing and exit 1 if anything is left out")
	return o
}

func unquoted(words []string) []string {
	var plain repeated
	for _, word := range words {
		_ = plain.Set(word) // it cannot fail
	}
	return plain
}

func runKernels(c console, options gen.KernelOptions, from origin) (code int, err error) {
	options.Package = cmp.Or(options.Package, from.defaultPackage(options.Out))
	if options.Binding, err = bindingFor(options.Out, options.Binding); err != nil {
		return 0, err
	}
	result, err := gen.Kernels(options)
	if err != nil {
		return 0, err
	}
	printFindings(c, result.Findings)
	for _, file := range result.Files {
		if options.Check {
			c.result("%s", describeStale(file))
		} else if result.Written && file.Action == "removed" {
			c.result("%s: removed, since the files of this run do not give it", file.Path)
		}
	}
	c.result("package %s: %s and %s from %s; %s", result.Package, text.Count(result.Kernels, "kernel", "kernels"),
		text.Count(result.Types, "type", "types"), text.Count(result.Programs, "file", "files"), describeState(result.Files, result.Written))
	return max(failIfStale(c, options.Check, result.Files), failIfStrict(c, options.Strict, result.Findings)), nil
}

// runKernelLines runs the module's lines. Of the given options, only Check and Strict may be set.
func runKernelLines(c console, flags *pflag.FlagSet, given gen.KernelOptions) (code int, err error) {
	isShaped := false
	flags.Visit(func(f *pflag.Flag) { isShaped = isShaped || f.Name != "check" && f.Name != "strict" })
	var lines []kernelLine
	if !isShaped && os.Getenv("GOFILE") == "" {
		if lines, err = checked(findNearest(kernelLinesIn)); err != nil {
			return 0, err
		}
	}
	if len(lines) == 0 {
		return 0, errors.New("usage: clbind kernels FILE.cl... [flags]\nRun 'clbind help kernels' for usage")
	}
	for _, line := range lines {
		line.options.Check, line.options.Strict = line.options.Check || given.Check, line.options.Strict || given.Strict
		lineCode, err := runKernels(c, line.options, line.origin)
		if err != nil {
			c.fail(err)
			c.note("that stopped the command at %s", line.place)
			return exitFailure, nil
		}
		code = max(code, lineCode)
	}
	return code, nil
}

// kernelLine is a //go:generate line that runs clbind kernels. Its paths start at the working directory.
type kernelLine struct {
	place   string // file:line
	origin  origin
	options gen.KernelOptions
}

func kernelLinesIn(dir string) ([]kernelLine, error) {
	lines, err := generateLines(dir)
	if err != nil {
		return nil, err
	}
	var found []kernelLine
	for _, line := range lines {
		args, ok := argumentsOf("kernels", line.words)
		if !ok {
			continue
		}
		flags := newFlagSet("kernels")
		o := kernelFlags(flags)
		if err := cmp.Or(line.err, parseFlags(flags, args)); err != nil {
			return nil, fmt.Errorf("%s: %w", line.place, err)
		}
		o.Files, o.Include, o.Out = within(dir, unquoted(flags.Args())...), within(dir, o.Include...), within(dir, o.Out)[0]
		found = append(found, kernelLine{line.place, origin{dir, packageIn(dir).Name}, *o})
	}
	return found, nil
}

func within(dir string, paths ...string) (joined []string) {
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		joined = append(joined, path)
	}
	return joined
}

// checked refuses two lines that write to one folder.
func checked(lines []kernelLine, err error) ([]kernelLine, error) {
	for i, line := range lines {
		if j := slices.IndexFunc(lines[:i], func(other kernelLine) bool { return isSamePath(other.options.Out, line.options.Out) }); j >= 0 {
			return nil, fmt.Errorf("%s: the line at %s writes kernels to the same folder, and each would remove the other's files; name all the files in one line", line.place, lines[j].place)
		}
	}
	return lines, err
}
