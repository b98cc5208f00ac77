package diff

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/clbind/clbind/gen/internal/model"
)

// label names a field or a parameter, by its place from 1 if it has no name.
func label(members []model.Field, i int) string { return cmp.Or(members[i].Name, strconv.Itoa(i+1)) }

// paramMembers lets parameters be compared as fields are.
func paramMembers(s model.Signature) (members []model.Field) {
	for _, p := range s.Params {
		members = append(members, model.Field{Name: p.Name, Type: p.Type})
	}
	return members
}

func (c *comparison) signatures(was, now model.Signature) delta {
	var d delta
	c.retyped(&d, "result", was.Result, now.Result)
	from, to := paramMembers(was), paramMembers(now)
	match := c.match(from, to)
	// Arguments go by position, so unless names swapped places, these were only renamed.
	if len(outOfOrder(match)) == 0 && c.compatibleParams(was.Params, now.Params) {
		for i := range match {
			match[i] = i
		}
	}
	c.members(&d, "parameter", from, to, match)
	d.behavior = len(outOfOrder(match)) > 0
	return d
}

func (c *comparison) retyped(d *delta, what string, was, now model.CType) {
	if from, to := was.String(), now.String(); from != to {
		d.noteIf(!c.interchangeable(was, now), became("retyped "+what, from, to))
	}
}

// members notes each member that was lost, renamed, retyped, moved or added.
func (c *comparison) members(d *delta, noun string, was, now []model.Field, match []int) {
	moved := outOfOrder(match)
	matched := make([]bool, len(now))
	for i, j := range match {
		from := was[i]
		if j < 0 {
			d.behavior = true
			d.breaks("lost " + noun + " " + label(was, i) + " (" + from.Type.String() + ")")
			continue
		}
		to := now[j]
		matched[j] = true
		if from.Name != to.Name {
			d.noteIf(noun == "field", became("renamed "+noun, from.Name, to.Name))
		}
		c.retyped(d, noun+" "+label(now, j), from.Type, to.Type)
		if moved[i] {
			d.behavior = true
			d.breaks("moved " + noun + " " + label(now, j) + " from place " + strconv.Itoa(i+1) + " to " + strconv.Itoa(j+1))
		}
	}
	for j, to := range now {
		if !matched[j] {
			// A further member of a union breaks nothing unless the size changes.
			d.behavior = d.behavior || !to.Overlaps
			d.noteIf(!to.Overlaps, "added "+noun+" "+label(now, j)+" ("+to.Type.String()+")")
		}
	}
}

// match gives each old member's new index, or -1: by name, and failing that by
// place and type.
func (c *comparison) match(was, now []model.Field) []int {
	byName := make(map[string]int, len(now))
	for j, m := range now {
		byName[m.Name] = j
	}
	match, taken := make([]int, len(was)), make([]bool, len(now))
	for i, m := range was {
		match[i] = -1
		if j, ok := byName[m.Name]; ok && m.Name != "" && !taken[j] {
			match[i], taken[j] = j, true
		}
	}
	next := 0
	for i, m := range was {
		for _, j := range [...]int{next, i} {
			if match[i] >= 0 || j < next || j >= len(now) || taken[j] {
				continue
			}
			unnamed := m.Name == "" && now[j].Name == "" && len(was) == len(now)
			if unnamed || c.compatible(m.Type, now[j].Type) {
				match[i], taken[j] = j, true
			}
		}
		if match[i] >= 0 {
			next = match[i] + 1
		}
	}
	return match
}

// outOfOrder picks the fewest old members whose moving explains the new order:
// those outside a longest increasing run of match.
func outOfOrder(match []int) map[int]bool {
	moved := map[int]bool{}
	var ends []int // ends[n] closes the best run of length n+1
	previous := make([]int, len(match))
	for i, j := range match {
		if j < 0 {
			continue
		}
		moved[i], previous[i] = true, -1
		n, _ := slices.BinarySearchFunc(ends, j, func(end, j int) int { return match[end] - j })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i >= 0; i = previous[i] {
			delete(moved, i)
		}
	}
	return moved
}
