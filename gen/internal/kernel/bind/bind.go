// Package bind decides every Go name, type and doc comment for a user's kernels.
package bind

import (
	"errors"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

type binder struct {
	Package
	gocode.Speller
	source   *kernel.Program // whose types are being bound
	goTypes  map[*kernel.Type]goType
	types    map[string][]declaredType // by Go name, one for each program that has it
	attempts map[*kernel.Type]int      // how many names each type has had to give up
	stems    claims                    // the names of the source files, without their extensions
	names    claims                    // at the level of the package
	reported map[model.Finding]bool
	errs     []error
}

// Bind maps programs to one Go package, which imports the OpenCL package at the path binding.
// Its error lists all that clashes.
func Bind(sources []*kernel.Program, speller gocode.Speller, binding string) (*Package, error) {
	// Types get their names first, then programs, then constants. Each takes what the earlier ones have left.
	// A type's new name changes the types that hold it, so they are all bound again until no name is contested.
	attempts := map[*kernel.Type]int{}
	var b *binder
	for b == nil || b.giveUpContestedNames() {
		b = &binder{
			Package: Package{Binding: binding, Programs: make([]Program, len(sources))}, Speller: speller,
			goTypes: map[*kernel.Type]goType{}, types: map[string][]declaredType{}, attempts: attempts,
			stems: claims{}, names: claims{}, reported: map[model.Finding]bool{},
		}
		b.claimStems(sources)
		for i, source := range sources {
			b.source = source
			b.report(source.Findings...)
			b.Programs[i].Methods = b.bindKernels(source)
			for _, t := range source.Types {
				b.goTypeOf(t, "")
			}
		}
	}
	b.listTypes()
	for i := range sources {
		b.bindProgram(sources, i)
	}
	b.bindFamilies(sources)
	b.bindEnumerators()
	b.bindMacros(sources)
	return &b.Package, errors.Join(b.errs...)
}

// report adds each finding once, although many programs may include the declaration that it is about.
func (b *binder) report(findings ...model.Finding) {
	for _, f := range findings {
		if !b.reported[f] {
			b.reported[f] = true
			b.Findings = append(b.Findings, f)
		}
	}
}
