package bind

import (
	"errors"
	"fmt"
	"strings"

	"github.com/clbind/clbind/gen/internal/binding/goruntime"
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// Binding is a bound model.
type Binding struct {
	Package  Package
	Exports  map[string]gocode.Export // by C name
	Aliases  gocode.Aliases
	Findings []model.Finding

	// Invalid says why the package would not compile: the headers lack what
	// the runtime needs.
	Invalid error

	claims map[string]claimant // by Go name
}

// GoNames lists, by C name and in no order, the Go names that each declaration brings.
// A method or a field is spelled with its type, as in Device.Name.
func (b *Binding) GoNames() map[string][]string {
	names := make(map[string][]string, len(b.Exports))
	for name, c := range b.claims {
		names[c.declName()] = append(names[c.declName()], name)
	}
	for name := range b.Exports {
		if outer, isAnonymous := model.Outer(name); isAnonymous {
			names[name] = names[outer]
		}
	}
	return names
}

// Basis is what clbind itself brings to every binding.
type Basis struct {
	Tables  *tables.Binding // without a user's rows
	Docs    *tables.Docs
	Runtime *goruntime.Runtime
}

// binder holds the state of one attempt to bind a model.
type binder struct {
	Binding
	gocode.Speller
	api     *model.API
	tables  *tables.Binding
	builtIn *tables.Binding // the tables without a user's rows
	docs    *tables.Docs
	runtime *goruntime.Runtime
	layouts [len(model.Targets)]*model.Layouts

	// These are by C name.
	decls       map[string]*model.Decl
	types       model.Types
	constants   map[string]*model.Constant
	functions   map[string]*model.Function
	successors  map[string]string
	typeAliases map[string][]string // the Go names of a type's typedefs
	typeLinks   map[string]string   // where Khronos explains a core type
	overlaid    map[string]bool     // the structs whose padding holds a union's data
	goAligns    map[string]gocode.PerTarget
	records     map[string][]member // nested ones would otherwise take exponential time

	// These are by Go name.
	contests  map[string][]claimant // the names that not every claimant can have
	namesVars map[string]string     // the variable that has the names of a type's values

	chars map[int]bool // the lengths of the char arrays in use
}

// Bind maps a valid model to Go. A declaration that cannot have its Go name is
// left out and reported, and so is whatever uses it.
func (basis Basis) Bind(api *model.API, rows *tables.Binding) *Binding {
	var leftOut []model.Finding
	for {
		b := basis.newBinder(api, rows)
		b.bindAll()
		if len(b.contests) == 0 {
			b.checkRuntimeNeeds()
			b.Findings = append(leftOut, b.Findings...)
			return &b.Binding
		}
		var findings []model.Finding
		api, findings = without(api, b.losers())
		leftOut = append(leftOut, findings...)
	}
}

func (basis Basis) newBinder(api *model.API, rows *tables.Binding) *binder {
	b := &binder{
		Speller: gocode.Speller{Words: rows.Words, Vendors: rows.Vendors},
		api:     api, tables: rows, builtIn: basis.Tables, docs: basis.Docs, runtime: basis.Runtime,
		types: model.Index(api.Types), constants: model.Index(api.Constants), functions: model.Index(api.Functions),
		decls: map[string]*model.Decl{}, successors: api.Successors(), typeAliases: map[string][]string{},
		typeLinks: map[string]string{}, overlaid: map[string]bool{}, goAligns: map[string]gocode.PerTarget{},
		records: map[string][]member{}, contests: map[string][]claimant{}, namesVars: map[string]string{},
		chars: map[int]bool{},
	}
	b.Exports, b.Aliases, b.claims = map[string]gocode.Export{}, gocode.Aliases{}, map[string]claimant{}
	for _, e := range api.Entries() {
		b.decls[e.Name] = e.Decl
	}
	b.layouts = model.LayoutsOf(b.types)
	return b
}

func (b *binder) bindAll() {
	b.linkTypes()
	b.bindTypes()
	b.bindFunctions()
	b.bindConstants()
	b.bindChars()
	b.bindVendorSpellings()
	b.documentFlagTypes()
	b.forwardDeprecated()
}

// export claims the Go name that stands for a C name.
func (b *binder) export(e gocode.Export, d model.Decl) {
	b.claim(e.Name, d)
	b.Exports[d.Name] = e
}

func (b *binder) report(kind model.FindingKind, d model.Decl, format string, args ...any) {
	b.Findings = append(b.Findings, model.Finding{Kind: kind, Name: d.Name, Pos: d.Pos, Message: fmt.Sprintf(format, args...)})
}

// row spells a row of a table for a user to paste.
func row(cells ...string) string { return "`" + strings.Join(cells, " ") + "`" }

// Where a user's rows go.
const inNames, inFunctions = "names.tsv in a --tables folder", "functions.tsv in a --tables folder"

func (b *binder) checkRuntimeNeeds() {
	var missing []string
	for _, name := range b.runtime.Needs {
		if _, ok := b.claims[name]; !ok {
			missing = append(missing, name)
		}
	}
	if len(missing) > 0 {
		b.Invalid = errors.New("the core of OpenCL 1.0 is incomplete: nothing declares " + strings.Join(missing[:min(len(missing), 5)], ", ") +
			", which the package needs; is the input cut off?")
	}
}
