// Package clc reads OpenCL C. It finds the kernels of a source file, embeds the file's includes in it,
// and writes the checks by which a device's compiler confirms what was found.
package clc

import (
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// Options are what a compiler would get as flags.
type Options struct {
	Include []string // folders, as for -I
	Define  []string // NAME, NAME=VALUE or NAME(a,b)=VALUE, as for -D
	Std     string   // CL1.2, which is the default, CL2.0 or CL3.0
}

// Read reads a source file and what it includes. An error in them reads "file:line: cause".
// A kernel that cannot be bound with certainty is left out, with a finding.
func Read(path string, options Options) (*kernel.Program, error) {
	return read(disk{}, path, options)
}

func read(store storage, path string, options Options) (*kernel.Program, error) {
	u, err := preprocess(store, path, options)
	if err != nil {
		return nil, err
	}
	bound, err := u.bindKernels()
	if err != nil {
		return nil, err
	}
	source, err := u.embed(bound)
	if err != nil {
		return nil, err
	}
	macros, err := u.bindMacros(source.device)
	if err != nil {
		return nil, err
	}
	if !source.unread.notice() && len(u.heads) == 0 {
		u.report(model.Notice, path, model.Pos{File: path, Line: 1}, "the file has no kernel; if it should, check that it is whole and has the -D flags that it needs")
	}
	checks, err := u.checks(bound, macros, source)
	if err != nil {
		return nil, err
	}
	program := &kernel.Program{Path: path, Standard: options.Std, Source: source.text, Checks: checks, Findings: u.findings}
	for _, k := range bound {
		program.Kernels = append(program.Kernels, k.Kernel)
	}
	for _, m := range macros {
		program.Macros = append(program.Macros, m.Macro)
	}
	return program, nil
}
