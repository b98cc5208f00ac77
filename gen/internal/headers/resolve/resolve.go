// Package resolve completes a model with what its headers do not say: which
// constants are queries, of what type, and each constant's family.
package resolve

import (
	"iter"
	"slices"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// resolver edits one model. Its indexes point into the model's lists, apart
// from types that it adds.
type resolver struct {
	api        *model.API
	constants  map[string]*model.Constant
	functions  map[string]*model.Function
	types      model.Types
	undeclared model.Types
	added      []model.Type
	hints      text.Hints
	findings   []model.Finding

	skipsWrongRows bool
}

func newResolver(api *model.API, corrections *tables.Corrections) *resolver {
	api = api.Clone()
	return &resolver{
		api: api, constants: model.Index(api.Constants), functions: model.Index(api.Functions),
		types: model.Index(api.Types), undeclared: model.Index(corrections.Undeclared),
	}
}

func (r *resolver) finish() (*model.API, error) {
	r.api.Types = append(r.api.Types, r.added...)
	r.api.Sort()
	return r.api, r.api.Validate()
}

// Headers completes a freshly parsed model. Where no table decides, a constant
// stays what it was in the previous model, so that its Go type never changes
// with a comment.
func Headers(parsed, previous, pinned *model.API, corrections *tables.Corrections) (*model.API, error) {
	r := newResolver(parsed, corrections)
	for i, t := range r.api.Types {
		if target := corrections.Aliases[t.Name]; target != "" && r.declare(target) {
			r.api.Types[i].Alias = target
		}
	}
	for _, row := range corrections.Queries {
		if r.accepts(row.Function, row.Name) {
			q, _ := r.query(row) // with a type that this release lacks it stays untyped, and is reported
			r.api.Queries = append(r.api.Queries, q)
		}
	}
	isQuery := queryNames(r.api)
	for _, q := range previous.Queries {
		_, hasRow := corrections.Families.Of(q.Name)
		if !q.Untyped() && !isQuery[q.Name] && !hasRow && r.accepts(q.Function, q.Name) && r.declareAll(q.Type.Bases()) {
			r.api.Queries = append(r.api.Queries, q)
		}
	}
	r.settleFamilies(precedents(previous), precedents(pinned), corrections.Families)
	r.typeQueryConstants()
	return r.finish()
}

// typeQueryConstants gives each query the family of its function's param_name.
func (r *resolver) typeQueryConstants() {
	for name, q := range model.MainQueries(r.api.Queries, r.functions) {
		c, f := r.constants[name], r.functions[q.Function]
		if c.Family, c.FamilyKept = f.Params[f.QueryParam()].Type.Base, false; !r.types.Holds(c.Family, *c) {
			c.Family = ""
		}
	}
}

func queryNames(api *model.API) map[string]bool {
	names := make(map[string]bool, len(api.Queries))
	for _, q := range api.Queries {
		names[q.Name] = true
	}
	return names
}

// accepts reports whether the model has both halves of a query.
func (r *resolver) accepts(function, name string) bool {
	c, f := r.constants[name], r.functions[function]
	return c != nil && f != nil && f.QueryParam() >= 0 && c.FitsQuery()
}

// declare reports whether a type exists, and adds it if it is one that no header declares.
func (r *resolver) declare(name string) bool {
	if r.types.Declares(name) {
		return true
	}
	t := r.undeclared[name]
	if t == nil || !r.declareAll(t.Bases()) {
		return false
	}
	r.types[name], r.added = t, append(r.added, *t)
	return true
}

func (r *resolver) declareAll(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !r.declare(name) })
}

// suggest names the known words that are near a wrong one, unless nobody will see the error.
func (r *resolver) suggest(word string, known iter.Seq[string]) string {
	if r.skipsWrongRows {
		return ""
	}
	return text.Suggest(word, slices.Collect(known))
}
