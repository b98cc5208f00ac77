package bind

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
)

// member is a named member of a record, or of an anonymous struct or union in it.
type member struct {
	kernel.Member      // its Offset is from the start of the record
	inUnion       bool // other members may keep data in its bytes and in the padding after it
	isOverlaid    bool // it is in a later alternative of a union than the first
}

// flatten lists the members of t, with those of its anonymous members. Their places are relative to that of outer.
func flatten(t *kernel.Type, outer member) (members []member) {
	isUnion := t.Kind == kernel.Union
	for _, c := range t.Members {
		m := member{c, outer.inUnion || isUnion, outer.isOverlaid || isUnion && len(members) > 0}
		m.Offset += outer.Offset
		if c.Name == "" {
			members = append(members, flatten(c.Type, m)...)
		} else {
			members = append(members, m)
		}
	}
	return members
}

// bindRecord lays out a struct or a union. All padding is explicit, so one declaration serves every GOARCH.
func (b *binder) bindRecord(t *kernel.Type, name string) (gocode.Struct, goType) {
	s := gocode.Struct{Name: name, Doc: typeDoc(name, t), Size: onAllTargets(t.Size)}
	whole := goType{gocode.Name(name), 1, true}
	members := flatten(t, member{})
	placed, names := make([]gocode.Member, len(members)), claims{}
	for i, m := range members {
		field := b.exportedName(m.Name)
		held := b.goTypeOf(m.Type, name+field)
		placed[i] = gocode.Member{
			Field: gocode.Field{Name: field, Type: held.Type}, KeepsPadding: m.inUnion,
			Offset: onAllTargets(m.Offset), End: onAllTargets(m.Offset + m.Type.Size), Align: onAllTargets(1),
		}
		switch {
		case m.isOverlaid:
			placed[i].Storage = gocode.Overlaid
		case m.Offset%held.align != 0 || t.Size%held.align != 0 || m.inUnion && !held.keepsAllBytes:
			placed[i].Storage = gocode.Unaligned
		default:
			whole.align, whole.keepsAllBytes = max(whole.align, held.align), whole.keepsAllBytes && held.keepsAllBytes
		}
		for _, name := range namesOf(placed[i]) {
			names.add(name, m.Name)
		}
	}
	for i, m := range placed {
		failsVet := m.Storage != gocode.AsField && slices.Contains(vettedMethods, m.Name)
		if failsVet || slices.ContainsFunc(namesOf(m), names.isContested) {
			placed[i].Name = names.take(spelledOut(memberPrefix, members[i].Name), members[i].Name)
		}
	}
	s.LayOut(placed)
	isPadded := func(f gocode.PlacedField) bool { return f.Padding[0] > 0 && f.PaddingName == "_" }
	whole.keepsAllBytes = whole.keepsAllBytes && !slices.ContainsFunc(s.Fields, isPadded)
	return s, whole
}

// namesOf returns the name of a member's field, or those of its two methods.
func namesOf(m gocode.Member) []string {
	if m.Storage == gocode.AsField {
		return []string{m.Name}
	}
	return []string{m.Name, "Set" + m.Name}
}

func hasMember(s gocode.Struct, name string) bool {
	return slices.ContainsFunc(s.Fields, func(f gocode.PlacedField) bool { return f.Name == name }) ||
		slices.ContainsFunc(s.Accessors, func(a gocode.Accessor) bool { return a.Name == name })
}

func onAllTargets(bytes int) (each gocode.PerTarget) {
	for i := range each {
		each[i] = bytes
	}
	return each
}
