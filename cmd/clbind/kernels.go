package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/directive"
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
			if err := inheritKernelFlags(c, flags, options.Out); err != nil {
				return 0, err
			}
			for _, file := range files {
				options.Files = append(options.Files, unquote(file))
			}
			options.Package = cmp.Or(options.Package, directive.PackageFor(options.Out, ".", os.Getenv("GOPACKAGE")))
			return runKernels(c, *options)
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

// inheritKernelFlags fills in the flags that the user left out from the line that writes to the same folder.
func inheritKernelFlags(c console, flags *pflag.FlagSet, out string) error {
	if isUnderGoGenerate() { // there is nothing to inherit, but another line must not write to the same folder
		_, err := directive.KernelLines(kernelLines, ".")
		return err
	}
	lines, err := kernelLines.Nearest(out, func(line directive.Line) bool { return line.WritesTo(out) })
	if len(lines) == 0 {
		return err
	}
	c.note("using the flags of %s", lines[0].Place)
	return lines[0].CopyTo(flags)
}

// runKernelLines runs the module's lines. Of the given options, only Check and Strict may be set.
func runKernelLines(c console, flags *pflag.FlagSet, given gen.KernelOptions) (code int, err error) {
	usage := errors.New("usage: clbind kernels FILE.cl... [flags]\nRun 'clbind help kernels' for usage")
	needsFiles := isUnderGoGenerate()
	flags.Visit(func(f *pflag.Flag) { needsFiles = needsFiles || f.Name != "check" && f.Name != "strict" })
	if needsFiles {
		return 0, usage
	}
	dirs := []string{"."}
	if root, inModule := directive.ModuleRoot("."); inModule {
		dirs = directive.Folders(root)
	}
	lines, err := directive.KernelLines(kernelLines, dirs...)
	if err != nil {
		return 0, err
	}
	orphans := directive.Orphans(lines, dirs)
	if given.Check && len(orphans) > 0 {
		code = exitFindings
	} else if len(lines) == 0 {
		return 0, usage
	}
	for _, line := range lines {
		lineCode, err := runKernelLine(c, line, given)
		if err != nil {
			c.fail(err)
			c.note("that stopped the command at %s", line.Place)
			return exitFailure, nil
		}
		code = max(code, lineCode)
	}
	for _, path := range orphans {
		c.note("%s: no //go:generate line gives this file; delete it, or add a line", path)
	}
	return code, nil
}

func runKernelLine(c console, line directive.Line, given gen.KernelOptions) (code int, err error) {
	flags := newFlagSet("kernels")
	options := kernelFlags(flags)
	if err := line.CopyTo(flags); err != nil {
		return 0, err
	}
	for _, file := range line.Flags.Args() {
		options.Files = append(options.Files, line.Path(unquote(file)))
	}
	options.Package = cmp.Or(options.Package, directive.PackageFor(options.Out, line.Dir, line.Package()))
	options.Check, options.Strict = options.Check || given.Check, options.Strict || given.Strict
	return runKernels(c, *options)
}

func runKernels(c console, options gen.KernelOptions) (code int, err error) {
	if options.Binding, err = directive.BindingFor(generateLines, options.Out, options.Binding); err != nil {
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
		text.Count(result.Types, "type", "types"), text.Count(result.Programs, "file", "files"),
		describeState(result.Files, result.Written))
	return max(failIfStale(c, options.Check, result.Files), failIfStrict(c, options.Strict, result.Findings)), nil
}
