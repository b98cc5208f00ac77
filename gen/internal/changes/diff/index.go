package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// entry is any declaration. Just one of its pointers is set.
type entry struct {
	model.Decl
	extension *model.Extension
	constant  *model.Constant
	typ       *model.Type
	function  *model.Function
	rows      []model.Query // of a constant, by function
}

func (e *entry) kind() Kind {
	switch {
	case len(e.rows) > 0:
		return Query
	case e.constant != nil:
		return Constant
	case e.function != nil:
		return Function
	case e.typ == nil:
		return Extension
	case e.typ.Kind == model.Struct:
		return Struct
	}
	return Type
}

// definition is the entry's value, signature or type as text.
func (e *entry) definition() string {
	switch {
	case e.constant != nil && e.constant.Value32 != "":
		return string(e.constant.Value) + " (" + string(e.constant.Value32) + " on 32-bit targets)"
	case e.constant != nil:
		return string(e.constant.Value)
	case e.function != nil:
		return e.function.String()
	case e.typ != nil:
		return typeDefinition(e.typ)
	}
	return ""
}

func typeDefinition(t *model.Type) string {
	switch t.Kind {
	case model.Typedef:
		return t.Underlying.String()
	case model.Vector:
		return "vector " + t.Underlying.String()
	case model.Struct:
		var slots []string
		for _, slot := range model.Slots(t.Fields) {
			var members []string
			for _, f := range slot {
				members = append(members, f.Type.String()+" "+f.Name)
			}
			slots = append(slots, strings.Join(members, " | "))
		}
		return "struct{" + strings.Join(slots, ", ") + "}"
	}
	return string(t.Kind)
}

// index is one side, ready for look-up. It holds retired names too.
type index struct {
	Snapshot
	entries    []*entry // by name
	byName     map[string]*entry
	extensions map[string]*model.Extension // they are not among the entries of other declarations
	types      model.Types
	layouts    [len(model.Targets)]*model.Layouts

	// These are nil for the default package.
	ofPackage   *index
	userQueries map[[2]string]model.Query // by function and name
}

func newIndex(snapshot Snapshot) *index {
	api := snapshot.API
	x := &index{Snapshot: snapshot, extensions: model.Index(api.Extensions), types: model.Index(api.Types)}
	for i, c := range api.Constants {
		x.entries = append(x.entries, &entry{Decl: c.Decl, constant: &api.Constants[i]})
	}
	for i, t := range api.Types {
		x.entries = append(x.entries, &entry{Decl: t.Decl, typ: &api.Types[i]})
	}
	for i, f := range api.Functions {
		x.entries = append(x.entries, &entry{Decl: f.Decl, function: &api.Functions[i]})
	}
	slices.SortFunc(x.entries, func(a, b *entry) int { return cmp.Compare(a.Name, b.Name) })
	x.byName = make(map[string]*entry, len(x.entries))
	for _, e := range x.entries {
		x.byName[e.Name] = e
	}
	for _, q := range api.Queries {
		// A row kept for a retired function says nothing about the headers.
		if e := x.byName[q.Name]; e != nil && (x.has(q.Function) || !e.InHeaders()) {
			e.rows = append(e.rows, q)
		}
	}
	for _, e := range x.entries {
		slices.SortFunc(e.rows, func(a, b model.Query) int { return cmp.Compare(a.Function, b.Function) })
	}
	x.layouts = model.LayoutsOf(x.types)
	if snapshot.Package != nil {
		x.ofPackage, x.userQueries = newIndex(snapshot.Package.Snapshot), map[[2]string]model.Query{}
		for _, q := range snapshot.Package.Queries {
			x.userQueries[[2]string{q.Function, q.Name}] = q
		}
	}
	return x
}

// extensionIndex is a side with nothing but its extensions.
func extensionIndex(snapshot Snapshot) *index {
	x := newIndex(Snapshot{API: &model.API{}, IsManifest: snapshot.IsManifest, HasOtherOptions: snapshot.HasOtherOptions})
	if snapshot.Package != nil {
		x.ofPackage = extensionIndex(snapshot.Package.Snapshot)
	}
	for _, e := range snapshot.API.Extensions {
		x.byName[e.Name] = &entry{Decl: e.Decl, extension: &e}
		x.entries = append(x.entries, x.byName[e.Name])
	}
	return x
}

// has reports whether the side's headers have the name.
func (x *index) has(name string) bool {
	e := x.byName[name]
	return e != nil && e.InHeaders()
}

// missingFrom lists the names in x's headers that other's lack, but for those
// of other APIs, which come and go with their users.
func (x *index) missingFrom(other *index) []*entry {
	var missing []*entry
	for _, e := range x.entries {
		if e.InHeaders() && !other.has(e.Name) && e.Origin != model.External {
			missing = append(missing, e)
		}
	}
	return missing
}
