package bind

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

// member is a member of a record, with its place on each target.
type member struct {
	model.Member
	offsets, ends gocode.PerTarget
	storage       gocode.Storage
}

func (b *binder) members(t *model.Type) []member {
	if members, known := b.records[t.Name]; known {
		return members
	}
	var members []member
	for _, m := range b.types.Members(t.Fields) {
		members = append(members, member{Member: m})
		if m.IsLater {
			members[len(members)-1].storage = gocode.Overlaid
		}
	}
	for target, layouts := range b.layouts {
		for i, offset := range layouts.OfMembers(t.Fields).Offsets {
			members[i].offsets[target], members[i].ends[target] = offset, offset+layouts.Of(members[i].Type).Size
		}
	}
	for i, m := range members {
		for target := 0; target < len(model.Targets) && m.InUnion && !m.IsLater; target++ {
			// The collector must not follow a pointer that another member lies over.
			if pointer, ok := b.firstPointer(m, target); ok && slices.ContainsFunc(members, func(other member) bool {
				return other.IsLater && other.offsets[target] < m.ends[target] && other.ends[target] > pointer
			}) {
				members[i].storage = gocode.AsBytes
			}
		}
	}
	b.records[t.Name] = members
	return members
}

// firstPointer returns where in its record a field has the first word that the collector follows.
func (b *binder) firstPointer(m member, target int) (offset int, ok bool) {
	t := m.Type
	if m.InUnion && t.Pointers > 0 {
		return 0, false // fieldType makes it a number
	}
	for t.Len != 0 || t.IsNamed() && b.types[t.Base] != nil && b.types[t.Base].Kind == model.Typedef {
		if t.Len != 0 {
			t = t.Elem()
		} else if t = b.types[t.Base].Underlying; t.Len == 0 && !t.IsNamed() {
			return 0, false // underlyingType makes it a number
		}
	}
	if b.kind(t) != model.Struct {
		return m.offsets[target], !t.IsNamed() && b.memoryType(t).IsPointer()
	}
	for _, inner := range b.members(b.types[t.Base]) {
		if inner.storage != gocode.AsField {
			continue
		}
		if offset, ok := b.firstPointer(inner, target); ok {
			return m.offsets[target] + offset, true
		}
	}
	return 0, false
}

// markOverlaid takes the type of a union's first alternative, and marks the structs that it holds by value.
// The other alternatives keep data in the padding of those.
func (b *binder) markOverlaid(t model.CType) {
	switch t = b.types.Resolve(t); {
	case t.Len != 0:
		b.markOverlaid(t.Elem())
	case b.kind(t) == model.Struct && !b.overlaid[t.Base]:
		b.overlaid[t.Base] = true
		for _, slot := range model.Slots(b.types[t.Base].Fields) {
			b.markOverlaid(slot[0].Type)
		}
	}
}
