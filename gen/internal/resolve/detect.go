package resolve

import (
	"cmp"
	"math/bits"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// Khronos hands out the values of queries from this range.
const firstQueryValue, lastQueryValue = 0x0900, 0xFFFF

// detector notices constants that look like queries and have no row.
type detector struct {
	types     model.Types
	byFamily  map[string]string // the type of a param_name to its info function
	bySubject map[string][]knownQuery
}

type knownQuery struct {
	value    uint64
	function string
}

func (r *resolver) newDetector() detector {
	d := detector{types: r.types, byFamily: map[string]string{}, bySubject: map[string][]knownQuery{}}
	for _, f := range r.api.Functions {
		if i := f.QueryParam(); i >= 0 && (d.byFamily[f.Params[i].Type.Base] == "" || f.Origin.IsVersion()) {
			d.byFamily[f.Params[i].Type.Base] = f.Name
		}
	}
	for name, q := range model.MainQueries(r.api.Queries, r.functions) {
		value, _ := r.constants[name].Value.Uint()
		d.bySubject[subject(name)] = append(d.bySubject[subject(name)], knownQuery{value, q.Function})
	}
	return d
}

// subject is the word after CL_: DEVICE for CL_DEVICE_NAME.
func subject(name string) string {
	word, _, _ := strings.Cut(strings.TrimPrefix(name, "CL_"), "_")
	return word
}

// functionOf returns the info function that a constant seems to be a query of.
// The header's comment tells; failing that, the known query of the same subject
// that is nearest in value.
func (d detector) functionOf(c model.Constant) string {
	value, _ := c.Value.Uint()
	if !c.FitsQuery() {
		return ""
	}
	if function := d.byFamily[c.Family]; function != "" {
		return function
	}
	notAFlag := d.types.DerivesFrom(c.Family, "cl_bitfield") && bits.OnesCount64(value) > 1
	if value < firstQueryValue || value > lastQueryValue || c.Family != "" && !notAFlag {
		return ""
	}
	var nearest knownQuery
	distance := func(q knownQuery) uint64 { return max(q.value, value) - min(q.value, value) }
	for _, q := range d.bySubject[subject(c.Name)] {
		if nearest.function == "" || cmp.Or(cmp.Compare(distance(q), distance(nearest)), cmp.Compare(q.function, nearest.function)) < 0 {
			nearest = q
		}
	}
	return nearest.function
}
