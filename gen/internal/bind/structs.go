package bind

import (
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

func (b *binder) bindStruct(t *model.Type) {
	s := Struct{Decl: b.decl(b.typeName(t.Name), "is", t.Decl, b.pages[t.Name])}
	b.claim(s.Name+".String", t.Decl)
	var shape []string
	for _, slot := range model.Slots(t.Fields) {
		members := make([]Field, len(slot))
		for i, f := range slot {
			members[i] = Field{Name: b.camelCase(f.Name), Type: b.fieldType(f.Type, len(slot) > 1)}
			member := model.Decl{Name: t.Name + "." + f.Name, Pos: t.Pos}
			b.claim(s.Name+"."+members[i].Name, member)
			if i > 0 {
				b.claim(s.Name+".Set"+members[i].Name, member)
			}
			shape = append(shape, "."+members[i].Name+" "+members[i].Type)
		}
		members[0].Overlaps = members[1:]
		s.Fields = append(s.Fields, members[0])
	}
	for target := range Targets {
		s.Layouts[target] = b.layout(t, target)
	}
	b.export(s.Name, strings.Join(shape, "; "), t.Decl)
	b.Package.Structs = append(b.Package.Structs, s)
}

// fieldType hides a union's pointers from the collector, which must never find
// another member's bits in one.
func (b *binder) fieldType(t model.CType, inUnion bool) string {
	switch {
	case !inUnion || t.Pointers == 0:
		return b.memoryType(t)
	case t.Len > 0:
		return "[" + strconv.Itoa(t.Len) + "]uintptr"
	default:
		return "uintptr"
	}
}

// layout pads wherever Go would put the next field, or end the struct, before C does.
func (b *binder) layout(t *model.Type, target int) Layout {
	c := b.layouts[target].Of(model.CType{Base: t.Name})
	layout := Layout{Size: c.Size}
	slots, field := model.Slots(t.Fields), 0
	for i, slot := range slots {
		offset := c.Offsets[field]
		field += len(slot)
		next, nextAlign := c.Size, b.goAlign(model.CType{Base: t.Name}, target)
		if i+1 < len(slots) {
			next, nextAlign = c.Offsets[field], b.goAlign(slots[i+1][0].Type, target)
		}
		end, padding := offset+b.layouts[target].Of(slot[0].Type).Size, 0
		// The rest of a union is data, so it is never left to implicit padding.
		if model.AlignUp(end, nextAlign) != next || len(slot) > 1 {
			padding = next - end
		}
		layout.Offsets, layout.Padding = append(layout.Offsets, offset), append(layout.Padding, padding)
	}
	return layout
}

// goAlign is Go's alignment of a type: at most a word, and for a vector its element's.
func (b *binder) goAlign(t model.CType, target int) int {
	switch t = b.types.Resolve(t); {
	case t.Len != 0:
		return b.goAlign(t.Elem(), target)
	case b.kind(t) == model.Vector:
		return b.goAlign(b.types[t.Base].Underlying, target)
	case b.kind(t) != model.Struct:
		return min(b.layouts[target].Of(t).Size, Targets[target].WordSize)
	}
	align, known := b.goAligns[target][t.Base]
	if !known {
		for _, slot := range model.Slots(b.types[t.Base].Fields) {
			align = max(align, b.goAlign(slot[0].Type, target))
		}
		b.goAligns[target][t.Base] = align
	}
	return align
}
