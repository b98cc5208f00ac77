package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/tables"
	"github.com/clbind/clbind/internal/text"
)

// query turns a row into a query. On an error the query has no type.
func (r *resolver) query(row tables.QueryRow) (model.Query, error) {
	q := model.Query{Function: row.Function, Name: row.Name, Raw: row.Type == tables.RawType}
	if row.Input != "" {
		q.Input, _ = model.ParseCType(row.Input) // the table's reader allows only two
	}
	if q.Raw {
		return q, nil
	}
	t, err := tables.ParseQueryType(row.Type, func(name string) (uint64, bool) {
		if c := r.constants[name]; c != nil {
			return c.Value.Uint()
		}
		return 0, false
	})
	switch {
	case err != nil:
		return q, err
	case t.Func != nil:
		return q, fmt.Errorf("%s is a function pointer; use void*", t)
	case !r.declare(t.Base):
		return q, fmt.Errorf("the headers have no type %s%s", t.Base, text.Suggest(t.Base, slices.Collect(maps.Keys(r.types))))
	case model.NewLayouts(r.types, model.Target64).Of(model.CType{Base: t.Base, Pointers: t.Pointers}).Size == 0:
		return q, fmt.Errorf("a reply cannot be %s, which has no size", t)
	}
	q.Type = t
	return q, nil
}

// TypesFile applies a user's rows to a model: they add or override query types,
// and declare queries that the headers lack. A row that fits no name is reported.
func TypesFile(api *model.API, rows []tables.QueryRow, corrections *tables.Corrections) (*model.API, []model.Finding, error) {
	r := newResolver(api, corrections)
	var findings []model.Finding
	var declared []*model.Constant
	queries := map[[2]string]model.Query{}
	for _, row := range rows {
		unused, err := r.checkRow(row, corrections)
		if err != nil {
			return nil, nil, row.Pos.Errorf("%w", err)
		}
		if unused != "" {
			findings = append(findings, model.Finding{Kind: model.UnusedRow, Name: row.Name, Pos: row.Pos, Message: unused})
			continue
		}
		if row.Type == tables.NoQuery {
			r.dropQuery(row)
			continue
		}
		if r.constants[row.Name] == nil {
			decl := model.Decl{Name: row.Name, Origin: cmp.Or(row.Origin, model.External), Pos: row.Pos}
			r.constants[row.Name] = &model.Constant{Decl: decl, Value: row.Value}
			declared = append(declared, r.constants[row.Name])
		}
		if queries[[2]string{row.Function, row.Name}], err = r.query(row); err != nil {
			return nil, nil, row.Pos.Errorf("%s: %w", row.Name, err)
		}
	}
	typed := map[string]bool{}
	for key := range queries {
		typed[key[1]] = true
	}
	// A row also overrules the guess at an untyped query's function.
	r.api.Queries = slices.DeleteFunc(r.api.Queries, func(q model.Query) bool {
		_, overridden := queries[[2]string{q.Function, q.Name}]
		return overridden || q.Untyped() && typed[q.Name]
	})
	r.api.Queries = slices.AppendSeq(r.api.Queries, maps.Values(queries))
	r.typeQueryConstants()
	for _, c := range declared {
		r.api.Constants = append(r.api.Constants, *c)
	}
	api, err := r.finish()
	return api, findings, err
}

// dropQuery makes a plain constant of one that was taken for a query.
func (r *resolver) dropQuery(row tables.QueryRow) {
	count := len(r.api.Queries)
	r.api.Queries = slices.DeleteFunc(r.api.Queries, func(q model.Query) bool { return q.Name == row.Name && q.Function == row.Function })
	if len(r.api.Queries) < count {
		r.constants[row.Name].Family = ""
	}
}

// checkRow returns an error for a row that is wrong, and a reason for one that
// these headers merely have no use for.
func (r *resolver) checkRow(row tables.QueryRow, corrections *tables.Corrections) (unused string, err error) {
	c, f := r.constants[row.Name], r.functions[row.Function]
	switch {
	case f == nil && slices.ContainsFunc(corrections.Queries, func(known tables.QueryRow) bool { return known.Function == row.Function }):
		return fmt.Sprintf("the row for %s is unused: these headers lack %s", row.Name, row.Function), nil
	case f == nil || f.QueryParam() < 0:
		var known []string
		for _, f := range r.api.Functions {
			if f.QueryParam() >= 0 {
				known = append(known, f.Name)
			}
		}
		return "", fmt.Errorf("%s is no info function%s", row.Function, text.Suggest(row.Function, known))
	case c == nil && row.Value == "":
		return fmt.Sprintf("the row for %s is unused: the headers lack that name, and the row has no value to declare it with%s",
			row.Name, text.Suggest(row.Name, slices.Collect(maps.Keys(r.constants)))), nil
	case c != nil && row.Value != "" && row.Value != c.Value:
		return "", fmt.Errorf("%s is %s here, but %s at %s", row.Name, row.Value, c.Value, c.Pos)
	case c != nil && !c.FitsQuery():
		return "", fmt.Errorf("%s is %s, which cannot be a query", row.Name, c.Value)
	}
	return "", nil
}

// Untyped reports each query that has no type, with the row that would give it one.
func Untyped(api *model.API) []model.Finding {
	var findings []model.Finding
	constants := model.Index(api.Constants)
	for _, q := range api.Queries {
		if c := constants[q.Name]; q.Untyped() && !c.Retired {
			findings = append(findings, model.Finding{
				Kind: model.UntypedQuery, Name: q.Name, Pos: c.Pos,
				Message: fmt.Sprintf("query %s has no type, so it gives raw bytes; add the row \"%s %[1]s TYPE\" to a --types file, "+
					"with - as the type if it is no query (in clbind itself: spec/query-types.tsv or spec/families.tsv, then regenerate from the headers)", q.Name, q.Function),
			})
		}
	}
	return findings
}
