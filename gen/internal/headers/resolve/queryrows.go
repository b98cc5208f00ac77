package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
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
		return q, fmt.Errorf("the headers have no type %s%s", t.Base, r.suggest(t.Base, maps.Keys(r.types)))
	case model.NewLayouts(r.types, model.Target64).Of(model.CType{Base: t.Base, Pointers: t.Pointers}).Size == 0:
		return q, fmt.Errorf("a reply cannot be %s, which has no size", t)
	}
	q.Type = t
	return q, nil
}

// applyQueryRows applies a user's rows: they add or override query types, and
// declare queries that the headers lack. A row that fits no name is reported.
func (r *resolver) applyQueryRows(rows []tables.QueryRow, corrections *tables.Corrections) error {
	var declared []*model.Constant
	queries, typed, dropped := map[[2]string]model.Query{}, map[string]bool{}, map[[2]string]bool{}
	for _, row := range rows {
		if row.BuiltIn && !r.canType(row) {
			continue
		}
		q, unused, err := r.readUserRow(row, corrections)
		switch key := [2]string{row.Function, row.Name}; {
		case err != nil && r.skipsWrongRows:
		case err != nil:
			return row.Pos.Errorf("%w", err)
		case unused != "":
			r.reportUnused(row.Name, row.Source, unused)
		case row.Type == tables.NoQuery:
			dropped[key] = true
		default:
			queries[key], typed[row.Name] = q, true
			if r.constants[row.Name] == nil {
				decl := model.Decl{Name: row.Name, Origin: cmp.Or(row.Origin, model.External), Pos: row.Pos}
				r.constants[row.Name] = &model.Constant{Decl: decl, Value: row.Value}
				declared = append(declared, r.constants[row.Name])
			}
		}
	}
	// A row also overrules what the headers say of an untyped query's function.
	r.api.Queries = slices.DeleteFunc(r.api.Queries, func(q model.Query) bool {
		key := [2]string{q.Function, q.Name}
		if dropped[key] {
			r.constants[q.Name].Family = ""
		}
		_, overridden := queries[key]
		return dropped[key] || overridden || q.Untyped() && typed[q.Name]
	})
	r.api.Queries = slices.AppendSeq(r.api.Queries, maps.Values(queries))
	r.typeQueryConstants()
	for _, c := range declared {
		r.api.Constants = append(r.api.Constants, *c)
	}
	r.constants = model.Index(r.api.Constants)
	return nil
}

// canType reports whether the model has the function, the constant and the type of a row.
func (r *resolver) canType(row tables.QueryRow) bool {
	if !r.accepts(row.Function, row.Name) {
		return false
	}
	_, err := r.query(row)
	return err == nil
}

// readUserRow returns the query of a row, or else what checkRow has against the row.
func (r *resolver) readUserRow(row tables.QueryRow, corrections *tables.Corrections) (q model.Query, unused string, err error) {
	if unused, err = r.checkRow(row, corrections); err != nil || unused != "" || row.Type == tables.NoQuery {
		return q, unused, err
	}
	if q, err = r.query(row); err != nil {
		err = fmt.Errorf("%s: %w", row.Name, err)
	}
	return q, "", err
}

// checkRow returns an error for a row that is wrong, and a reason for one that
// these headers merely have no use for.
func (r *resolver) checkRow(row tables.QueryRow, corrections *tables.Corrections) (unused string, err error) {
	c, f := r.constants[row.Name], r.functions[row.Function]
	switch {
	case f == nil && slices.ContainsFunc(corrections.Queries, func(known tables.QueryRow) bool { return known.Function == row.Function }):
		return "these headers lack " + row.Function, nil
	case f == nil || f.QueryParam() < 0:
		return "", fmt.Errorf("%s is no info function%s", row.Function, r.suggest(row.Function, r.infoFunctions))
	case c == nil && row.Value == "":
		return "the headers lack that name, and the row has no value to declare it with" + r.hints.Suggest(row.Name, maps.Keys(r.constants)), nil
	case c != nil && row.Value != "" && row.Value != c.Value:
		return "", fmt.Errorf("%s is %s here, but %s at %s", row.Name, row.Value, c.Value, c.Pos)
	case c != nil && !c.FitsQuery():
		return "", fmt.Errorf("%s is %s, which cannot be a query", row.Name, c.Value)
	}
	return "", nil
}

func (r *resolver) infoFunctions(yield func(name string) bool) {
	for _, f := range r.api.Functions {
		if f.QueryParam() >= 0 && !yield(f.Name) {
			return
		}
	}
}
