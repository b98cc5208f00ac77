// Package clc reads OpenCL C. It finds the kernels of a source file, embeds the file's includes in it,
// and writes the checks by which a device's compiler confirms what was found.
//
// A source is read twice. The preprocessor follows the branches that the assumed device takes, and hands the
// declarations to a unit (unit.go), from which come the kernels, their types and the constants. Then the embedder
// (embed.go) copies the text of all branches, and a survey (survey.go) notes what other devices may find in them.
package clc

import (
	"maps"
	"slices"

	"github.com/clbind/clbind/gen/internal/kernel"
)

// Options say how to read a source.
type Options struct {
	Include []string // folders, as for -I
	Define  []string // NAME, NAME=VALUE or NAME(a,b)=VALUE, as for -D
	Std     string   // CL1.2, which is the default, CL2.0, CL3.0 or CL3.1

	Prelude []string // files that go before the source; as with includes, their macros get no constants
	Joined  []string // files that continue the source

	// These are patterns for path.Match.
	Params []string // of the macros that get their values when the program is built
	Export []string // of further macros, structs and enums to bind
}

// Read reads a source file and what it includes. An error in them reads "file:line: cause", and then shows that line.
// A kernel that cannot be bound with certainty is left out, with a finding.
func Read(path string, options Options) (*kernel.Program, error) {
	program, err := read(disk{}, path, options)
	return program, explain(disk{}, err)
}

func read(store storage, path string, options Options) (*kernel.Program, error) {
	u, err := preprocess(store, path, options)
	if err != nil {
		return nil, err
	}
	kernels, err := u.bindKernels()
	if err != nil {
		return nil, err
	}
	numbers, err := u.numericMacros()
	if err != nil {
		return nil, err
	}
	tunables, err := u.chooseTunables(numbers)
	if err != nil {
		return nil, err
	}
	source, err := u.embed(kernels)
	if err != nil {
		return nil, err
	}
	macros, err := u.bindMacros(numbers, source.survey)
	if err != nil {
		return nil, err
	}
	source.reportMissingKernels()
	types := u.bindExportedTypes()
	checks, err := u.checks(kernels, types, macros, source.leavesInclude)
	if err != nil {
		return nil, err
	}
	program := &kernel.Program{
		Path: path, Standard: options.Std, Source: source.out.String(), Checks: checks, Findings: u.findings,
		Tunables: tunables, Types: types, Exported: u.exported,
	}
	program.Inputs = slices.Sorted(maps.Keys(u.byPath))
	for _, k := range kernels {
		program.Kernels = append(program.Kernels, k.Kernel)
	}
	for _, m := range macros {
		program.Macros = append(program.Macros, m.Macro)
	}
	return program, nil
}
