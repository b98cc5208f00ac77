package carry

import (
	"testing"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

func TestWhatDiffersBetweenSystemsIsWithdrawn(t *testing.T) {
	inner, field := model.NewAnonymous(decl("record"), 0, []model.Field{{Name: "a", Type: named("handle")}})
	retiredUser := function("retiredUser", "record")
	retiredUser.Retired = true
	before := &model.API{
		Types: []model.Type{
			typedef("cl_int", "int"), typedef("handle", "int"), inner,
			{Decl: decl("record"), Kind: model.Struct, Fields: []model.Field{field}},
		},
		Functions: []model.Function{infoFunction("info"), function("open", "int64_t"), retiredUser, function("unrelated", "int")},
		Constants: []model.Constant{constant("lostMember", 1, "handle"), constant("query", 2, "")},
		Queries:   []model.Query{{Function: "info", Name: "query", Type: named("handle")}},
	}
	after := &model.API{
		Types: []model.Type{typedef("cl_int", "int")},
		// lookalike has the signature that open had, and is still no new name for it.
		Functions: []model.Function{infoFunction("info"), function("lookalike", "int64_t")},
		Constants: []model.Constant{constant("query", 2, "")},
		Queries:   []model.Query{{Function: "info", Name: "query"}},
	}
	newer := diff.Snapshot{API: after, DiffersBySystem: map[string]bool{"handle": true, "open": true}}
	changes := diff.Compare(diff.Snapshot{API: before}, newer)
	got := map[string]string{}
	for _, c := range changes {
		got[c.Name] = string(c.Change) + " " + string(c.PackageImpact)
		if c.Name == "query" {
			got[c.Name] = c.Detail
		}
	}
	equal(t, "the changes", got, map[string]string{
		"handle": "removed compile", "open": "removed compile", "record": "removed compile",
		"retiredUser": "removed compile", "lostMember": "removed compile", "query": "type: handle -> no type yet",
		"unrelated": "removed deprecated", "lookalike": "added none",
	})

	next := Forward(before, after, changes)
	var names []string
	for _, e := range next.Entries() {
		names = append(names, e.Name)
	}
	equal(t, "the names", names, []string{"query", "cl_int", "info", "lookalike", "unrelated"})
	equal(t, "the queries", next.Queries, after.Queries)
	equal(t, "the fault", next.Validate(), nil)
	equal(t, "the changes of a second run", len(diff.Compare(diff.Snapshot{API: next}, newer)), 0)
}
