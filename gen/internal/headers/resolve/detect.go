package resolve

import (
	"cmp"
	"math/bits"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// Khronos hands out the values of queries from this range, and those of one
// core function from a block of this size.
const firstQueryValue, lastQueryValue, coreBlock = 0x0900, 0xFFFF, 0x100

// detector notices queries that have no row, and constants that look like them.
type detector struct {
	types     model.Types
	byFamily  map[string]string // the type of a param_name to its info function
	bySubject map[string][]knownQuery
}

type knownQuery struct {
	value    uint64
	function string
}

func newDetector(api *model.API, types model.Types) detector {
	d := detector{types: types, byFamily: map[string]string{}, bySubject: map[string][]knownQuery{}}
	for _, f := range api.Functions {
		if i := f.QueryParam(); i >= 0 && (d.byFamily[f.Params[i].Type.Base] == "" || f.Origin.IsVersion()) {
			d.byFamily[f.Params[i].Type.Base] = f.Name
		}
	}
	constants := model.Index(api.Constants)
	for name, q := range model.MainQueries(api.Queries, model.Index(api.Functions)) {
		value, _ := constants[name].Value.Uint()
		d.bySubject[subject(name)] = append(d.bySubject[subject(name)], knownQuery{value, q.Function})
	}
	return d
}

// subject is the word after CL_: DEVICE for CL_DEVICE_NAME.
func subject(name string) string {
	word, _, _ := strings.Cut(strings.TrimPrefix(name, "CL_"), "_")
	return word
}

// functionOf returns the info function that the headers show a constant to be a
// query of. A comment or a cast names the type of its param_name, or it is a
// constant of core OpenCL in the block of values that such queries have.
func (d detector) functionOf(c model.Constant) string {
	if function := d.byFamily[c.Family]; function != "" && c.FitsQuery() {
		return function
	}
	value, _ := c.Value.Uint()
	if like, ok := d.resembled(c); ok && c.Origin.IsVersion() && like.value/coreBlock == value/coreBlock {
		return like.function
	}
	return ""
}

// resembled returns the known query of the same subject that is nearest in
// value, for a constant that nothing else explains. That alone is no evidence.
func (d detector) resembled(c model.Constant) (nearest knownQuery, ok bool) {
	value, _ := c.Value.Uint()
	if !c.FitsQuery() || value < firstQueryValue || value > lastQueryValue {
		return nearest, false
	}
	if notAFlag := d.types.DerivesFrom(c.Family, "cl_bitfield") && bits.OnesCount64(value) > 1; c.Family != "" && !notAFlag {
		return nearest, false
	}
	distance := func(q knownQuery) uint64 { return max(q.value, value) - min(q.value, value) }
	for _, q := range d.bySubject[subject(c.Name)] {
		if !ok || cmp.Or(cmp.Compare(distance(q), distance(nearest)), cmp.Compare(q.function, nearest.function)) < 0 {
			nearest, ok = q, true
		}
	}
	return nearest, ok
}

// likeliest picks the function to suggest for a vendor's constant, whose value
// says little: the one that is named after its subject, if there is one.
func (d detector) likeliest(c model.Constant, nearest knownQuery) string {
	for _, q := range d.bySubject[subject(c.Name)] {
		if strings.EqualFold(q.function, "clGet"+subject(c.Name)+"Info") {
			return q.function
		}
	}
	return nearest.function
}
