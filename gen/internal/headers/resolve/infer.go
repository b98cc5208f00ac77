package resolve

import (
	"maps"
	"slices"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// Search finds types for the queries that have no row.
type Search struct {
	Previous    *model.API
	Corrections *tables.Corrections
	// User has the user's rows. They shape only the package, so a query that has one still gets a type here.
	User User
}

// Inferred is a query whose type comes from no row.
type Inferred struct {
	model.Query
	Promotes string    // the query whose type it took, if it took one's
	Pos      model.Pos // otherwise its place in the specification
}

// untyped returns the indexes of the queries to search for. It leaves out those that have only
// lost their type, as a row or the previous model still says what Go programs expect.
func (s Search) untyped(api *model.API) (indexes []int) {
	hasType, old := map[string]bool{}, model.Index(s.Previous.Constants)
	for _, row := range s.Corrections.Queries {
		hasType[row.Name] = true
	}
	for _, q := range s.Previous.Queries {
		hasType[q.Name] = hasType[q.Name] || !q.Untyped() && old[q.Name].InDefaultPackage()
	}
	for i, q := range api.Queries {
		if q.Untyped() && !hasType[q.Name] {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// undecided returns the names that have no row, and are either queries with no type or constants that look like queries.
func (s Search) undecided(api *model.API) []string {
	names := map[string]bool{}
	for _, f := range s.User.Undecided(api, s.Corrections) {
		names[f.Name] = true
	}
	for _, row := range slices.Concat(s.Corrections.Queries, s.User.Tables.Queries, s.User.Types) {
		delete(names, row.Name)
	}
	return slices.Sorted(maps.Keys(names))
}

// NeedsSpecification reports whether a new name may be a query whose type only the specification has.
func (s Search) NeedsSpecification(api *model.API) bool {
	old := model.Index(s.Previous.Constants)
	return slices.ContainsFunc(s.undecided(api), func(name string) bool { return old[name] == nil })
}
