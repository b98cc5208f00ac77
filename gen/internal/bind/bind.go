package bind

import (
	"errors"
	"fmt"
	"go/token"
	"strings"

	"github.com/clbind/clbind/gen/internal/goruntime"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/tables"
)

// Export is how a C name shows in Go.
type Export struct {
	Name string
	// Shape is its type, signature or fields: what a program's build depends on.
	Shape string
}

// Binding is a bound model.
type Binding struct {
	Package  Package
	Exports  map[string]Export // by C name
	Findings []model.Finding

	// Invalid says why the package would not compile: two declarations map to
	// one name, or the headers lack what the runtime needs.
	Invalid error
}

type binder struct {
	Binding
	api       *model.API
	tables    *tables.Binding
	runtime   *goruntime.Runtime
	types     model.Types
	constants map[string]*model.Constant
	functions map[string]*model.Function
	layouts   [len(Targets)]*model.Layouts
	goAligns  [len(Targets)]map[string]int

	claims    map[string]claimant // by Go name
	typeNames map[string]string
	pages     map[string]string // a type to the function whose page explains it
	chars     map[int]bool
}

// claimant is the C declaration that has a Go name.
type claimant struct {
	name string
	pos  model.Pos
}

// Bind maps a valid model to Go.
func Bind(api *model.API, rows *tables.Binding) (*Binding, error) {
	runtime, err := goruntime.Load()
	if err != nil {
		return nil, err
	}
	size := len(api.Constants) + len(api.Types) + len(api.Functions)
	b := &binder{
		Binding: Binding{Exports: make(map[string]Export, size)}, api: api, tables: rows, runtime: runtime,
		types: model.Index(api.Types), constants: model.Index(api.Constants), functions: model.Index(api.Functions),
		claims: make(map[string]claimant, size+len(api.Queries)), typeNames: map[string]string{}, chars: map[int]bool{},
	}
	for i, target := range Targets {
		b.layouts[i], b.goAligns[i] = model.NewLayouts(b.types, target), map[string]int{}
	}
	b.indexPages()
	b.bindTypes()
	b.bindFunctions()
	b.bindConstants()
	b.bindChars()
	b.checkRuntimeNeeds()
	return &b.Binding, nil
}

// claim gives a Go name, or a method as "Type.Method", to a declaration.
func (b *binder) claim(name string, d model.Decl) {
	var clash error
	other, taken := b.claims[name]
	switch {
	case taken:
		clash = d.Pos.Errorf("%s and %s (%s) both map to the Go name %s", d.Name, other.name, other.pos, name)
	case b.runtime.Declares[name]:
		clash = d.Pos.Errorf("%s maps to the Go name %s, which the runtime declares", d.Name, name)
	case !token.IsExported(name[strings.LastIndexByte(name, '.')+1:]):
		clash = d.Pos.Errorf("%s maps to %q, which is no exported Go name", d.Name, name)
	}
	if clash != nil && b.Invalid == nil {
		b.Invalid = fmt.Errorf("%w; rename it, or add a row to spec/names.tsv", clash)
	}
	b.claims[name] = claimant{d.Name, d.Pos}
}

// export claims the Go name that stands for a C name.
func (b *binder) export(name, shape string, d model.Decl) {
	b.claim(name, d)
	b.Exports[d.Name] = Export{Name: name, Shape: shape}
}

func (b *binder) report(kind model.FindingKind, d model.Decl, format string, args ...any) {
	b.Findings = append(b.Findings, model.Finding{Kind: kind, Name: d.Name, Pos: d.Pos, Message: fmt.Sprintf(format, args...)})
}

func (b *binder) checkRuntimeNeeds() {
	var missing []string
	for _, name := range b.runtime.Needs {
		if _, ok := b.claims[name]; !ok {
			missing = append(missing, name)
		}
	}
	if len(missing) > 0 && b.Invalid == nil {
		b.Invalid = errors.New("the core of OpenCL 1.0 is incomplete: nothing declares " + strings.Join(missing[:min(len(missing), 5)], ", ") +
			", which the package needs; is the input cut off?")
	}
}
