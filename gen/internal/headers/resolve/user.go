package resolve

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// User holds a user's rows. Those of the types file win over those of the tables.
type User struct {
	Tables tables.Folder
	Types  []tables.QueryRow
}

// Apply returns the model as the user's rows shape it, and reports those that it has no use for.
// The rows of names.tsv and functions.tsv are only checked, against the model and the names that
// the runtime declares; they take effect when the model is bound.
func (u User) Apply(api *model.API, corrections *tables.Corrections, binding *tables.Binding, runtime map[string]bool) (*model.API, []model.Finding, error) {
	if len(u.Types) == 0 && len(u.Tables.Positions()) == 0 {
		return api, nil, nil
	}
	r := newResolver(api, corrections)
	if err := r.applyRows(u, corrections); err != nil {
		return nil, nil, err
	}
	if err := cmp.Or(r.checkFactRows(u.Tables.Facts, binding, runtime), r.checkNameRows(u.Tables.Names, runtime)); err != nil {
		return nil, nil, err
	}
	api, err := r.finish()
	return api, r.findings, err
}

// ApplyFitting applies the rows of query types and families that fit a model, and skips the others.
// Rows are written for one set of headers, so they may name what the other version in a diff lacks.
func (u User) ApplyFitting(api *model.API, corrections *tables.Corrections) (*model.API, error) {
	if len(u.Types)+len(u.Tables.Queries)+len(u.Tables.Families) == 0 {
		return api, nil
	}
	r := newResolver(api, corrections)
	r.skipsWrongRows = true
	if err := r.applyRows(u, corrections); err != nil {
		return nil, err
	}
	return r.finish()
}

func (r *resolver) applyRows(u User, corrections *tables.Corrections) error {
	if err := r.applyFamilyRows(u.Tables.Families); err != nil {
		return err
	}
	if err := r.applyQueryRows(u.tableQueries(), corrections); err != nil {
		return err
	}
	return r.applyQueryRows(u.Types, corrections)
}

// tableQueries leaves out the rows of the tables for a name that the types file gives another value.
func (u User) tableQueries() []tables.QueryRow {
	values := map[string]model.Value{}
	for _, row := range u.Types {
		values[row.Name] = cmp.Or(values[row.Name], row.Value)
	}
	return slices.DeleteFunc(slices.Clone(u.Tables.Queries), func(row tables.QueryRow) bool {
		return row.Value != "" && values[row.Name] != "" && values[row.Name] != row.Value
	})
}

func (r *resolver) reportUnused(name string, row tables.Source, reason string) {
	r.findings = append(r.findings, model.Finding{Kind: model.UnusedRow, Name: name, Pos: row.Pos, Message: "the row for " + name + " is unused: " + reason})
}

func (r *resolver) whyNoMatch(p tables.Pattern, what string, known iter.Seq[string]) string {
	if p.IsName() {
		return "the headers lack that name" + r.hints.Suggest(string(p), known)
	}
	return "the pattern fits no " + what
}

// Undecided reports each query that has no type, and each constant that looks
// like a query and has no row, with the row that would settle it.
func (u User) Undecided(api *model.API, corrections *tables.Corrections) []model.Finding {
	const noQuery = "If the constant is not a query, give it the type - instead"
	var findings []model.Finding
	constants := model.Index(api.Constants)
	for _, q := range api.Queries {
		if c := constants[q.Name]; q.Untyped() && !c.Retired {
			findings = append(findings, model.Finding{
				Kind: model.UntypedQuery, Name: q.Name, Pos: c.Pos,
				Message: fmt.Sprintf("query %s has no type, so it gives raw bytes. Add the row \"%s %[1]s TYPE\" to a --types file, "+
					"where TYPE is the C type of the reply. %[3]s", q.Name, q.Function, noQuery),
			})
		}
	}
	decided, detector := queryNames(api), newDetector(api, model.Index(api.Types))
	for _, row := range slices.Concat(corrections.Queries, u.Tables.Queries, u.Types) {
		decided[row.Name] = true
	}
	for _, c := range api.Constants {
		if decided[c.Name] || c.Retired || c.FamilyKept && c.Family != "" {
			continue
		}
		like, looksLikeQuery := detector.resembled(c)
		_, hasBuiltInRow := corrections.Families.Of(c.Name)
		if _, hasRow := u.Tables.Families.Of(c.Name); looksLikeQuery && !hasBuiltInRow && !hasRow {
			findings = append(findings, model.Finding{
				Kind: model.Notice, Name: c.Name, Pos: c.Pos,
				Message: fmt.Sprintf("%s is named like a query, but the headers do not say that it is one, so it stays a plain constant. "+
					"To make it one, add the row \"%s %[1]s TYPE\" to a --types file, where TYPE is the C type of the reply. %[3]s", c.Name, detector.likeliest(c, like), noQuery),
			})
		}
	}
	return findings
}
