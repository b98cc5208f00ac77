package main

import (
	"context"
	"errors"
	"slices"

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

A package may have any number of //go:generate lines, each with its own flags.
A run generates the programs of them all, and removes what it wrote for any
other. A FILE may be a pattern such as *.cl.

If you name no file, all the module's //go:generate lines for kernels are run.

Examples:

    //go:generate go tool clbind kernels *.cl
    clbind kernels blur.cl sort.cl -I include -D TILE=16 --out internal/gpu
    clbind kernels --check --strict
`,
	setup: func(flags *pflag.FlagSet) action {
		kernelFlags(flags)
		return func(_ context.Context, c console, files []string) (int, error) {
			command := directive.Line{Origin: directive.Running(), Dir: ".", Flags: flags}
			if len(files) == 0 {
				return runModuleKernels(c, command)
			}
			return runPackageKernels(c, command)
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
	flags.StringVar(&o.Name, "name", "", "join the files, in order, into one program of this `NAME`")
	flags.Var((*repeated)(&o.Prelude), "prelude", "put this `FILE` before each program's source")
	flags.Var((*variants)(&o.Variants), "variant", "bind each program once for each `NAME:MACRO=VALUE[,MACRO=VALUE]`")
	flags.Var((*repeated)(&o.Params), "param", "let the macros that match `GLOB` get their values when a program is built")
	flags.Var((*repeated)(&o.Export), "export", "also give Go names to the macros, enums and structs that match `GLOB`")
	flags.StringVar(&o.Tags, "tags", "", "give the generated files a //go:build line with this `EXPRESSION`")
	flags.BoolVar(&o.Check, "check", false, "write nothing, show what is stale, and exit 1 if anything is")
	flags.BoolVar(&o.Strict, "strict", false, "write nothing and exit 1 if anything is left out")
	return o
}

// runPackageKernels generates the package that a command with files writes to.
func runPackageKernels(c console, command directive.Line) (int, error) {
	if isUnderGoGenerate() && command.UseReceipt() {
		return exitFine, nil
	}
	lines, err := directive.KernelLines(kernelLines, directive.KernelFolders(command.Out())...)
	if err != nil {
		return 0, err
	}
	lines = slices.DeleteFunc(lines, func(l directive.Line) bool { return !l.WritesTo(command.Out()) })
	options, err := packageOptions(command, withCommand(c, lines, command))
	if err != nil {
		return 0, err
	}
	result, err := gen.Kernels(options)
	if err != nil {
		return 0, err
	}
	if result.Written && isUnderGoGenerate() {
		directive.LeaveReceipts(lines, result.Paths)
	}
	return reportKernels(c, options, result), nil
}

// runModuleKernels runs the module's lines. Of the command's flags, only --check and --strict may be set.
func runModuleKernels(c console, command directive.Line) (code int, err error) {
	usage := errors.New("usage: clbind kernels FILE.cl... [flags]\nRun 'clbind help kernels' for usage")
	needsFiles := isUnderGoGenerate()
	command.Flags.Visit(func(f *pflag.Flag) { needsFiles = needsFiles || f.Name != "check" && f.Name != "strict" })
	if needsFiles {
		return 0, usage
	}
	dirs := directive.KernelFolders(".")
	lines, err := directive.KernelLines(kernelLines, dirs...)
	if err != nil {
		return 0, err
	}
	packages := directive.ByPackage(lines)
	orphans := directive.Orphans(packages, dirs)
	if isCheck, _ := command.Flags.GetBool("check"); isCheck && len(orphans) > 0 {
		code = exitFindings
	} else if len(lines) == 0 {
		return 0, usage
	}
	packagesCode, err := runPackages(c, command, packages)
	for _, path := range orphans {
		c.note("%s: no //go:generate line gives this file; delete it, or add a line", path)
	}
	return max(code, packagesCode), err
}

// runPackages checks all packages before it writes to any, so that it reports every error and then changes nothing.
func runPackages(c console, command directive.Line, packages [][]directive.Line) (code int, err error) {
	options, results := make([]gen.KernelOptions, len(packages)), make([]*gen.KernelResult, len(packages))
	for i, lines := range packages {
		if options[i], err = packageOptions(command, asWritten(lines)); err == nil {
			trial := options[i]
			trial.Check = trial.Check || len(packages) > 1
			results[i], err = gen.Kernels(trial)
		}
		if err != nil {
			c.fail(err)
			c.note("that stopped the package of %s", lines[0].Place)
			code = exitFailure
		}
	}
	if code != exitFine {
		return code, nil
	}
	for i, result := range results {
		if len(packages) > 1 && !options[i].Check && len(result.Files) > 0 {
			if result, err = gen.Kernels(options[i]); err != nil {
				return 0, err
			}
		}
		code = max(code, reportKernels(c, options[i], result))
	}
	return code, nil
}

func reportKernels(c console, options gen.KernelOptions, result *gen.KernelResult) (code int) {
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
	isStrict := options.Strict || slices.ContainsFunc(options.More, func(o gen.KernelOptions) bool { return o.Strict })
	return max(failIfStale(c, options.Check, result.Files), failIfStrict(c, isStrict, result.Findings))
}
