package bind

import (
	"fmt"
	"maps"
	"slices"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// Settings are what all the programs of a package have in common.
type Settings struct {
	Speller  gocode.Speller
	Binding  string // see Package
	Standard string // see Program
}

type binder struct {
	Package
	gocode.Speller
	goTypes  map[*kernel.Type]goType
	types    map[string]declared // by Go name
	names    claims              // of the package
	findings []model.Finding
	err      error // the first
}

// Bind maps programs to one Go package. It fails if two types or two programs want one Go name.
// If two kernels, members or constants do, it leaves out both and reports them: a name
// that went to the first would change its meaning when their order did.
func Bind(sources []*kernel.Program, settings Settings) (*Package, []model.Finding, error) {
	b := &binder{
		Package: Package{Binding: settings.Binding}, Speller: settings.Speller,
		goTypes: map[*kernel.Type]goType{}, types: map[string]declared{}, names: claims{},
	}
	// Each step can only have the names that the steps before it have left.
	for _, source := range sources {
		b.Programs = append(b.Programs, Program{Source: source.Source + source.Checks, Standard: settings.Standard, Methods: b.bindKernels(source)})
	}
	b.listTypes()
	for i := range sources {
		b.nameProgram(sources, i)
	}
	b.bindEnumerators()
	b.bindMacros(sources)
	return &b.Package, b.findings, b.err
}

func (b *binder) listTypes() {
	for _, name := range slices.Sorted(maps.Keys(b.types)) {
		d := b.types[name]
		b.names.add(name, at(describeType(d.c), d.c.Pos))
		if d.c.Kind == kernel.Enum {
			b.Enums = append(b.Enums, Enum{Name: name, Doc: typeDoc(name, d.c), Underlying: gocode.Number(d.c.Number)})
		} else {
			b.Structs = append(b.Structs, Struct{d.record, hasString(d.record)})
		}
	}
}

func (b *binder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// leaveOut reports a declaration whose Go name a rival wants too.
func (b *binder) leaveOut(c string, pos model.Pos, what, goName, rival string) {
	message := fmt.Sprintf("%s is left out, because %s would have the Go name %s too; rename one", what, rival, goName)
	b.findings = append(b.findings, model.Finding{Kind: model.Skipped, Name: c, Pos: pos, Message: message})
}
