// Package carry keeps the names that Khronos drops, so that a header update
// does not stop Go programs from building.
package carry

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

// Forward makes the next manifest from the previous one, the newly read headers
// and the changes between the two. Both models must pass Validate, and neither
// is modified.
//
// What was in the default package stays there, as retired. One exception is a
// constant whose value was a guess. The other is a lost declaration that can no
// longer be written down, because a type it needs lost its size, or its name to
// something that is no type.
func Forward(before, after *model.API, changes []diff.Change) *model.API {
	f := &forward{before: before, next: after.Clone(), declared: map[string]bool{}}
	declare(f.declared, after.Constants)
	declare(f.declared, after.Types)
	declare(f.declared, after.Functions)
	f.heirs = newHeirs(before, after, changes)

	f.gatherTypes()
	f.keepExtensions()
	f.next.Constants = keep(f, notWithdrawn(before.Constants, changes), f.next.Constants, func(c *model.Constant) *model.Decl { return &c.Decl })
	f.next.Functions = keep(f, f.writableFunctions(), f.next.Functions, func(fn *model.Function) *model.Decl { return &fn.Decl })
	f.keepFamilies()
	f.keepReplyTypes()
	f.keepQueries()
	f.keepTypes()
	f.next.Exceptions = exceptions(before.Exceptions, changes)
	f.next.Sort()
	return f.next
}

type forward struct {
	before, next *model.API
	declared     map[string]bool // the names of the new model, but for its extensions
	heirs        *heirs
	types        model.Types // the new types, and every lost one that could be kept
}

func declare[D model.Declared](names map[string]bool, decls []D) {
	for _, d := range decls {
		names[d.Declaration().Name] = true
	}
}

// keep returns next with each name of before's default package in its own.
func keep[D model.Declared](f *forward, before, next []D, decl func(*D) *model.Decl) []D {
	current := model.Index(next)
	var lost []D
	for _, d := range before {
		was := decl(&d)
		switch now := current[was.Name]; {
		case !was.InDefaultPackage():
		case now != nil:
			holdInDefault(decl(now))
		case !f.declared[was.Name]:
			f.retire(was)
			lost = append(lost, d)
		}
	}
	return append(next, lost...)
}

// keepExtensions is keep for extensions, whose names are apart from all others and have no heirs.
func (f *forward) keepExtensions() {
	current := model.Index(f.next.Extensions)
	var lost []model.Extension
	for _, e := range f.before.Extensions {
		switch now := current[e.Name]; {
		case !e.InDefaultPackage():
		case now != nil:
			holdInDefault(&now.Decl)
		default:
			e.Retired, e.Beta = true, false
			lost = append(lost, e)
		}
	}
	f.next.Extensions = append(f.next.Extensions, lost...)
}

func notWithdrawn(constants []model.Constant, changes []diff.Change) []model.Constant {
	withdrawn := map[string]bool{}
	for _, c := range changes {
		withdrawn[c.Name] = withdrawn[c.Name] || c.Withdrawn
	}
	return slices.DeleteFunc(slices.Clone(constants), func(c model.Constant) bool { return withdrawn[c.Name] })
}

func holdInDefault(d *model.Decl) { d.Retired = d.Retired || d.Beta }

func (f *forward) retire(d *model.Decl) {
	d.Retired, d.Beta, d.Replacement = true, false, f.heirs.of(d.Name)
}

func (f *forward) writableFunctions() []model.Function {
	var functions []model.Function
	for _, fn := range f.before.Functions {
		if f.declared[fn.Name] || f.declaresAll(fn.Bases()) {
			functions = append(functions, fn)
		}
	}
	return functions
}

// keepFamilies holds a constant to its Go type when the typedef behind that is gone.
func (f *forward) keepFamilies() {
	previous := model.Index(f.before.Constants)
	for i := range f.next.Constants {
		c := &f.next.Constants[i]
		was := previous[c.Name]
		switch {
		case was == nil || was.Family == "" || !was.InDefaultPackage():
		case !f.types.Holds(was.Family, *c):
			if !f.declared[c.Name] {
				c.Family, c.FamilyKept = "", false
			}
		case f.types.Root(was.Family) == f.types.Root(c.Family):
		case was.FamilyKept || f.isLostType(was.Family):
			c.Family, c.FamilyKept = was.Family, true
		}
	}
}

// keepReplyTypes holds a query to its type when the headers lose the one that its row names.
func (f *forward) keepReplyTypes() {
	constants := model.Index(f.before.Constants)
	previous := make(map[[2]string]model.Query, len(f.before.Queries))
	for _, q := range f.before.Queries {
		previous[[2]string{q.Function, q.Name}] = q
	}
	for i, q := range f.next.Queries {
		was, known := previous[[2]string{q.Function, q.Name}]
		if known && q.Untyped() && !was.Untyped() && constants[q.Name].InDefaultPackage() && f.declaresAll(queryBases(was)) {
			f.next.Queries[i] = was
		}
	}
}

// keepQueries restores the rows that went with a lost constant or a lost function.
func (f *forward) keepQueries() {
	constants, functions := model.Index(f.next.Constants), model.Index(f.next.Functions)
	present := make(map[[2]string]bool, len(f.next.Queries))
	for _, q := range f.next.Queries {
		present[[2]string{q.Function, q.Name}] = true
	}
	for _, q := range f.before.Queries {
		c, fn := constants[q.Name], functions[q.Function]
		if c == nil || fn == nil || present[[2]string{q.Function, q.Name}] || c.InHeaders() && fn.InHeaders() ||
			!c.InDefaultPackage() || !c.FitsQuery() || fn.QueryParam() < 0 {
			continue
		}
		if !f.declaresAll(queryBases(q)) {
			q.Type, q.Input, q.Raw = model.CType{}, model.CType{}, true
		}
		f.next.Queries = append(f.next.Queries, q)
	}
}

func queryBases(q model.Query) []string {
	var bases []string
	for _, t := range [...]model.CType{q.Type, q.Input} {
		if !t.IsZero() {
			bases = append(bases, t.Bases()...)
		}
	}
	return bases
}

// exceptions adds the changes that keeping names cannot hide. A retired name
// that comes back with another definition is one of them.
func exceptions(earlier []model.Exception, changes []diff.Change) []model.Exception {
	var all []model.Exception
	seen := map[model.Exception]bool{}
	add := func(e model.Exception) {
		if !seen[e] {
			seen[e], all = true, append(all, e)
		}
	}
	for _, e := range earlier {
		add(e)
	}
	for _, c := range changes {
		if (c.Change == diff.Changed || c.Change == diff.Added || c.Withdrawn) && c.Impact.Unshielded() {
			add(model.Exception{Name: c.Name, Go: c.Go, Old: c.Old, New: c.New})
		}
	}
	return all
}
