package resolve

import (
	"maps"
	"slices"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// settleFamilies gives a family to each constant that no row makes a query.
func (r *resolver) settleFamilies(previous, pinned map[string]*model.Constant, rows tables.Families) {
	isQuery, detector := queryNames(r.api), newDetector(r.api, r.types)
	for i := range r.api.Constants {
		c := &r.api.Constants[i]
		if isQuery[c.Name] {
			continue
		}
		if row, ok := rows.Of(c.Name); ok {
			if c.Family = ""; r.canBeFamily(row.Family, *c) {
				c.Family = row.Family
			}
			continue
		}
		old, function := previous[c.Name], detector.functionOf(*c)
		_, looksLikeQuery := detector.resembled(*c)
		if old != nil && old.Family == c.Family && function == "" && !looksLikeQuery {
			continue
		}
		old = precedent(*c, old, pinned[c.Name])
		if old != nil && (old.Family == "" || r.canBeFamily(old.Family, *c)) {
			isKnownNoQuery := looksLikeQuery && pinned[c.Name] != nil && pinned[c.Name].Family == old.Family && !isNamesake(*c, pinned[c.Name])
			c.Family, c.FamilyKept = old.Family, old.Family != c.Family || function != "" || isKnownNoQuery
		} else if function != "" {
			r.api.Queries = append(r.api.Queries, model.Query{Function: function, Name: c.Name})
		}
	}
}

// precedents returns the constants whose family a later model keeps. That leaves out the queries that
// have no type: no row confirms that those are queries, so the new headers must show it.
func precedents(api *model.API) map[string]*model.Constant {
	constants := model.Index(api.Constants)
	for _, q := range api.Queries {
		if q.Untyped() {
			delete(constants, q.Name)
		}
	}
	return constants
}

// precedent returns the declaration whose family a constant keeps, if there is
// one: its own in the previous model, or else the same one in the pinned release.
func precedent(c model.Constant, old, pinned *model.Constant) *model.Constant {
	switch {
	case pinned == nil:
		return old
	case old == nil && pinned.Value == c.Value:
		return pinned
	case old != nil && old.Family == pinned.Family && isNamesake(c, pinned):
		return nil // every manifest starts from the embedded one, so that is where the family came from
	default:
		return old
	}
}

// isNamesake reports whether two constants share nothing but their name. A
// constant whose extension gives it a new value is still the same one.
func isNamesake(c model.Constant, other *model.Constant) bool {
	return c.Value != other.Value && c.Origin != other.Origin
}

func (r *resolver) canBeFamily(family string, c model.Constant) bool {
	return (family == model.ErrorFamily || r.declare(family)) && r.types.Holds(family, c)
}

// applyFamilyRows applies a user's rows. A constant that one of them fits stops being a query.
func (r *resolver) applyFamilyRows(rows tables.Families) error {
	isTyped := map[string]bool{}
	for _, q := range r.api.Queries {
		isTyped[q.Name] = isTyped[q.Name] || !q.Untyped()
	}
	used, settled := map[tables.Pattern]bool{}, map[string]bool{}
	for i := range r.api.Constants {
		c := &r.api.Constants[i]
		row, ok := rows.Of(c.Name)
		if !ok {
			continue
		}
		used[row.Constant] = true
		switch fits := row.Family == "" || r.canBeFamily(row.Family, *c); {
		case row.BuiltIn && (!fits || isTyped[c.Name] || c.FamilyKept): // as when the row was first applied
		case fits:
			c.Family, c.FamilyKept, settled[c.Name] = row.Family, false, true
		case r.skipsWrongRows:
		case row.Family != model.ErrorFamily && !r.types.Declares(row.Family):
			return row.Pos.Errorf("the headers have no type %s%s", row.Family, text.Suggest(row.Family, append(slices.Collect(maps.Keys(r.types)), model.ErrorFamily)))
		default:
			return row.Pos.Errorf("%s is no integer typedef that holds %s, which is %.40s; the row \"%[2]s -\" leaves that constant untyped", row.Family, c.Name, c.Value)
		}
	}
	r.api.Queries = slices.DeleteFunc(r.api.Queries, func(q model.Query) bool { return settled[q.Name] })
	for _, row := range rows {
		if !used[row.Constant] && !row.BuiltIn {
			r.reportUnused(string(row.Constant), row.Source, r.whyNoMatch(row.Constant, "constant without an earlier or a more exact row", maps.Keys(r.constants)))
		}
	}
	return nil
}
