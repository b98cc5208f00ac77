package main

import (
	"cmp"
	"context"
	"os"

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

If you name no file, all the module's //go:generate lines for kernels are run.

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
				if _, err := withOwnFolders(kernelLinesIn(".")); err != nil {
					return 0, err
				}
			} else if err := inheritKernelFlags(c, flags, options); err != nil {
				return 0, err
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
