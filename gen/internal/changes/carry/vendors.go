package carry

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// Vendors returns the new model with what some header files declared in the previous one, as if they had
// been read again. It leaves out a declaration that needs a name which the new headers lack, so that
// Forward retires it.
func Vendors(before, after *model.API, keeps func(header string) bool) *model.API {
	v := vendors{next: after.Clone(), keeps: keeps, declared: map[string]bool{}}
	v.oldTypes, v.types = model.Index(before.Types), model.Index(after.Types)
	for _, e := range after.Entries() {
		v.declared[e.Name] = true
	}
	extensions := model.Index(after.Extensions)
	for _, e := range before.Extensions {
		if keeps(e.Header) && e.InHeaders() && extensions[e.Name] == nil {
			v.next.Extensions = append(v.next.Extensions, e)
		}
	}
	for _, t := range before.Types {
		if v.isKept(t.Decl) {
			v.addTypes(t.Name)
		}
	}
	for _, f := range before.Functions {
		if v.isKept(f.Decl) && v.addTypes(f.Bases()...) {
			v.next.Functions = append(v.next.Functions, f)
		}
	}
	v.addConstants(before)
	v.next.Sort()
	return v.next
}

type vendors struct {
	next            *model.API
	keeps           func(header string) bool
	declared        map[string]bool // the names of the new headers
	oldTypes, types model.Types
}

func (v vendors) isKept(d model.Decl) bool {
	return v.keeps(d.Header) && d.InHeaders() && !v.declared[d.Name]
}

// addTypes adds the named types and those that they need. If one cannot be added, it adds none.
func (v vendors) addTypes(names ...string) (ok bool) {
	missing := model.Types{}
	for i := 0; i < len(names); i++ {
		if v.types.Declares(names[i]) || missing[names[i]] != nil {
			continue
		}
		// A type with no header is one that headers use but do not declare.
		t := v.oldTypes[names[i]]
		if t == nil || !v.isKept(t.Decl) && (t.Header != "" || !t.InHeaders() || v.declared[t.Name]) {
			return false
		}
		missing[t.Name], names = t, append(names, t.Bases()...)
	}
	for name, t := range missing {
		v.types[name], v.next.Types = t, append(v.next.Types, *t)
	}
	return true
}

func (v vendors) addConstants(before *model.API) {
	functions, rows := model.Index(v.next.Functions), map[string][]model.Query{}
	for _, q := range before.Queries {
		rows[q.Name] = append(rows[q.Name], q)
	}
	isLost := func(q model.Query) bool {
		f := functions[q.Function]
		return f == nil || f.QueryParam() < 0 || !v.addTypes(q.Bases()...)
	}
	for _, c := range before.Constants {
		if !v.isKept(c.Decl) || slices.ContainsFunc(rows[c.Name], isLost) {
			continue
		}
		if c.Family == "" || (c.Family == model.ErrorFamily || v.addTypes(c.Family)) && v.types.Holds(c.Family, c) {
			v.next.Constants, v.next.Queries = append(v.next.Constants, c), append(v.next.Queries, rows[c.Name]...)
		}
	}
}
