package resolve

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// Promote gives each query that has no type that of a query it promotes: one of
// the same function and value, in this model or the previous one.
func (s Search) Promote(api *model.API) (*model.API, []Inferred, error) {
	untyped := s.untyped(api)
	r := newResolver(api, s.Corrections)
	var inferred []Inferred
	// A promoted query can be promoted again. If that were left to the next run, the manifest would be stale.
	for known := -1; known < len(inferred); {
		known = len(inferred)
		typed := typedByValue(r.api, s.Previous)
		for _, i := range untyped {
			q := &r.api.Queries[i]
			c := r.constants[q.Name]
			if found, ok := r.promoted(*c, typed[queryValue{q.Function, c.Value}]); ok && q.Untyped() {
				*q, inferred = found.Query, append(inferred, found)
			}
		}
	}
	api, err := r.finish()
	return api, inferred, err
}

// queryValue is all that a driver sees of a query.
type queryValue struct {
	function string
	value    model.Value
}

// typedByValue indexes the typed queries. Of two with one name, that of the earlier argument counts.
func typedByValue(models ...*model.API) map[queryValue][]model.Query {
	typed := map[queryValue][]model.Query{}
	for _, api := range models {
		constants := model.Index(api.Constants)
		for _, q := range api.Queries {
			key := queryValue{q.Function, constants[q.Name].Value}
			if !q.Type.IsZero() && !slices.ContainsFunc(typed[key], func(other model.Query) bool { return other.Name == q.Name }) {
				typed[key] = append(typed[key], q)
			}
		}
	}
	return typed
}

// promoted types a constant like the queries of its value, if they agree. Vendors have
// reused each other's values, so a vendor's name must also match but for its suffix.
func (r *resolver) promoted(c model.Constant, sameValue []model.Query) (found Inferred, ok bool) {
	isKhronos := c.Origin.IsVersion() || strings.HasSuffix(c.Name, "_KHR")
	for _, old := range sameValue {
		if !isKhronos && withoutSuffix(old.Name) != withoutSuffix(c.Name) && old.Name != withoutSuffix(c.Name) {
			continue
		}
		q := old
		q.Name, q.Type = c.Name, r.promotedType(old, c)
		switch {
		case !r.declareAll(q.Bases()):
		case !ok:
			found, ok = Inferred{Query: q, Promotes: old.Name}, true
		case !sameTypes(found.Query, q):
			return Inferred{}, false
		}
	}
	return found, ok
}

// promotedType follows a type that was promoted with its query, as cl_version_khr was to cl_version.
func (r *resolver) promotedType(old model.Query, c model.Constant) model.CType {
	t := old.Type
	stem, hasSuffix := strings.CutSuffix(t.Base, suffix(old.Name))
	if t.Base = stem; !c.Origin.IsVersion() {
		t.Base += suffix(c.Name)
	}
	layouts := model.NewLayouts(r.types, model.Target64)
	if !hasSuffix || r.types[t.Base] == nil || r.types[old.Type.Base] != nil && layouts.Of(t.Elem()).Size != layouts.Of(old.Type.Elem()).Size {
		return old.Type
	}
	return t
}

func withoutSuffix(name string) string { return name[:max(strings.LastIndexByte(name, '_'), 0)] }

// suffix is the last word of a constant as a type would have it: _khr for CL_DEVICE_UUID_KHR.
func suffix(name string) string { return strings.ToLower(name[len(withoutSuffix(name)):]) }

func sameTypes(a, b model.Query) bool {
	return a.Type.String() == b.Type.String() && a.Input.String() == b.Input.String()
}
