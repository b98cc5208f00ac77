// Package bind decides every Go name, type and doc comment for a user's kernels.
package bind

import (
	"cmp"
	"fmt"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

type binder struct {
	Package
	gocode.Speller
	goTypes  map[*kernel.Type]goType
	types    map[string]declaredType // by Go name
	names    claims                  // at the level of the package
	reported map[model.Finding]bool
	errs     []error
}

// Bind maps programs to one Go package, which imports the OpenCL package at the path binding.
// It fails if two types or two programs want one Go name. If two kernels, members or constants do, it leaves out
// both and reports them, because a name that went to the first would change its meaning when their order did.
func Bind(sources []*kernel.Program, speller gocode.Speller, binding string) (*Package, error) {
	b := &binder{
		Package: Package{Binding: binding, Programs: make([]Program, len(sources))}, Speller: speller,
		goTypes: map[*kernel.Type]goType{}, types: map[string]declaredType{},
		names: claims{}, reported: map[model.Finding]bool{},
	}
	// Types get their names first, then programs, then constants. Each takes what the earlier ones have left.
	for i, source := range sources {
		b.report(source.Findings...)
		b.Programs[i].Methods = b.bindKernels(source)
	}
	b.listTypes()
	for i := range sources {
		b.bindProgram(sources, i)
	}
	b.bindEnumerators()
	b.bindMacros(sources)
	return &b.Package, cmp.Or(b.errs...)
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

// leaveOut reports a declaration whose Go name a rival wants too.
func (b *binder) leaveOut(cName string, pos model.Pos, what, goName, rival string) {
	message := fmt.Sprintf("%s is left out, because %s would have the Go name %s too; rename one", what, rival, goName)
	b.report(model.Finding{Kind: model.Skipped, Name: cName, Pos: pos, Message: message})
}
