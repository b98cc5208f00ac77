package carry

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// WithoutHistory returns a manifest's API without what it keeps of earlier headers.
func WithoutHistory(api *model.API) *model.API {
	next := api.Clone()
	gone := map[string]bool{}
	next.Extensions = dropRetired(next.Extensions, gone, func(e *model.Extension) *model.Decl { return &e.Decl })
	next.Constants = dropRetired(next.Constants, gone, func(c *model.Constant) *model.Decl { return &c.Decl })
	next.Types = dropRetired(next.Types, gone, func(t *model.Type) *model.Decl { return &t.Decl })
	next.Functions = dropRetired(next.Functions, gone, func(f *model.Function) *model.Decl { return &f.Decl })
	next.Queries = slices.DeleteFunc(next.Queries, func(q model.Query) bool { return gone[q.Name] || gone[q.Function] })
	next.Exceptions = nil

	// A name that stays may have been held to a type that is now gone.
	for i, q := range next.Queries {
		if gone[q.Type.Base] || gone[q.Input.Base] {
			next.Queries[i] = model.Query{Function: q.Function, Name: q.Name}
		}
	}
	types := model.Index(api.Types)
	for i := range next.Constants {
		if c := &next.Constants[i]; gone[c.Family] {
			if c.Family, c.FamilyKept = types[c.Family].Alias, false; gone[c.Family] {
				c.Family = ""
			}
		}
	}
	return next
}

// dropRetired removes the names that the headers lack, and adds them to gone.
// A name that moved behind beta stays, as an ordinary beta name.
func dropRetired[D model.Declared](decls []D, gone map[string]bool, decl func(*D) *model.Decl) (kept []D) {
	for _, d := range decls {
		if common := decl(&d); common.InHeaders() {
			common.Retired, common.Replacement, common.Formerly = false, "", nil
			kept = append(kept, d)
		} else {
			gone[common.Name] = true
		}
	}
	return kept
}
