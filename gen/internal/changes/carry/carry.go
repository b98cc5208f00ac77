// Package carry keeps the names that Khronos drops, so that a header update
// does not stop Go programs from building.
package carry

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

// Forward makes the next manifest from the previous one, the newly read headers
// and the changes between the two. Both models must pass Validate, and neither
// is modified.
//
// What was in the default package or in a subset of it stays there, as retired, with two
// exceptions. One is a name that the changes withdraw. The other is a lost declaration that can
// no longer be written down, because a type it needs lost its size, or its name to something
// that is no type.
func Forward(before, after *model.API, changes []diff.Change) *model.API {
	f := &forward{
		before: before, next: after.Clone(),
		declared: map[string]*model.Decl{}, withdrawn: map[string]bool{}, replacements: map[string]string{},
	}
	for _, e := range after.Entries() {
		f.declared[e.Name] = e.Decl
	}
	for _, e := range before.Entries() {
		f.replacements[e.Name] = e.Replacement
	}
	for _, c := range changes {
		f.withdrawn[c.Name] = f.withdrawn[c.Name] || c.Withdrawn
		if c.Replacement != "" && c.Change != diff.Reused {
			f.replacements[c.Name] = c.Replacement
		}
	}

	f.gatherTypes()
	// The names of extensions cannot clash with other names, and have no replacements.
	f.next.Extensions = keep(before.Extensions, f.next.Extensions, func(e *model.Extension) *model.Decl { return &e.Decl },
		func(e *model.Extension) bool { e.Retired, e.Beta = true, false; return true })
	f.next.Constants = keep(before.Constants, f.next.Constants, func(c *model.Constant) *model.Decl { return &c.Decl },
		func(c *model.Constant) bool { return f.retire(&c.Decl) })
	f.next.Functions = keep(before.Functions, f.next.Functions, func(fn *model.Function) *model.Decl { return &fn.Decl },
		func(fn *model.Function) bool { return f.declaresAll(fn.Bases()) && f.retire(&fn.Decl) })
	f.keepFamilies()
	f.keepQueries()
	f.keepTypes()
	f.keepPlaces(placesOf(before))
	f.keepPlaces(placesOf(f.next)) // a type that is kept in a place brings the types that it now needs there
	f.next.Exceptions = exceptions(before.Exceptions, changes)
	f.next.Sort()
	return f.next
}

type forward struct {
	before, next *model.API
	declared     map[string]*model.Decl // the names of the new model, but for its extensions
	withdrawn    map[string]bool
	replacements map[string]string // from this update and earlier ones
	types        model.Types       // the new types, and every lost one that could be kept
}

// keep returns next with each name of before's default package in its own.
// It calls retire on each lost declaration, which says whether that one can stay.
func keep[D model.Declared](before, next []D, decl func(*D) *model.Decl, retire func(*D) bool) []D {
	current := model.Index(next)
	var lost []D
	for i := range before {
		switch was := decl(&before[i]); {
		case !was.InDefaultPackage():
		case current[was.Name] != nil:
			holdInDefault(decl(current[was.Name]))
		default:
			if d := before[i]; retire(&d) {
				lost = append(lost, d)
			}
		}
	}
	return append(next, lost...)
}

func holdInDefault(d *model.Decl) { d.Retired = d.Retired || d.Beta }

// retire marks a lost declaration, and reports whether it can stay: its name is free, and it is not withdrawn.
func (f *forward) retire(d *model.Decl) bool {
	d.Retired, d.Beta, d.Replacement = true, false, f.replacementOf(d.Name)
	outer, _ := model.Outer(d.Name)
	return f.declared[d.Name] == nil && !f.withdrawn[outer]
}

// replacementOf follows replacements to a name that the headers have. It returns "" if they lead to none.
func (f *forward) replacementOf(name string) string {
	for seen := map[string]bool{}; name != "" && !seen[name]; name = f.replacements[name] {
		if d := f.declared[name]; d != nil && d.InHeaders() {
			return name
		}
		seen[name] = true
	}
	return ""
}

// keepFamilies holds a constant to its Go type when the typedef behind that is gone.
// While the headers have the typedef, resolve decides whether the constant keeps it.
func (f *forward) keepFamilies() {
	previous := model.Index(f.before.Constants)
	for i := range f.next.Constants {
		c := &f.next.Constants[i]
		was := previous[c.Name]
		switch {
		case was == nil || was.Family == "" || !was.InDefaultPackage():
		case !f.types.Holds(was.Family, *c):
			if f.declared[c.Name] == nil {
				c.Family, c.FamilyKept = "", false
			}
		case f.types.Root(was.Family) == f.types.Root(c.Family):
		case f.isLostType(was.Family):
			c.Family, c.FamilyKept = was.Family, true
		}
	}
}

// keepQueries holds a query to its type when the headers lose the one that its row
// names, and restores the rows that went with a lost constant or a lost function.
func (f *forward) keepQueries() {
	previous, constants, functions := model.Index(f.before.Constants), model.Index(f.next.Constants), model.Index(f.next.Functions)
	places := map[[2]string]int{}
	for i, q := range f.next.Queries {
		places[[2]string{q.Function, q.Name}] = i
	}
	for _, q := range f.before.Queries {
		i, isPresent := places[[2]string{q.Function, q.Name}]
		if isPresent && f.next.Queries[i].Untyped() && !q.Untyped() && previous[q.Name].InDefaultPackage() && f.declaresAll(q.Bases()) {
			f.next.Queries[i] = q
		}
		c, fn := constants[q.Name], functions[q.Function]
		if c == nil || fn == nil || isPresent || c.InHeaders() && fn.InHeaders() ||
			!c.InDefaultPackage() || !c.FitsQuery() || fn.QueryParam() < 0 {
			continue
		}
		if !f.declaresAll(q.Bases()) {
			q.Type, q.Input, q.Raw = model.CType{}, model.CType{}, true
		}
		f.next.Queries = append(f.next.Queries, q)
	}
}

// exceptions adds the changes that keeping names cannot hide. A retired name
// that comes back with another definition is one of them.
func exceptions(earlier []model.Exception, changes []diff.Change) []model.Exception {
	all := slices.Clone(earlier)
	for _, c := range changes {
		e := model.Exception{Name: c.Name, Go: c.Go, Old: c.Old, New: c.New}
		if (c.Change == diff.Changed || c.Change == diff.Added || c.Withdrawn) && c.DefaultImpact.Unshielded() && !slices.Contains(all, e) {
			all = append(all, e)
		}
	}
	return all
}
