package bind

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

func (b *binder) bindStruct(t *model.Type) {
	if outer, isAnonymous := model.Outer(t.Name); isAnonymous {
		// Its members show on the outer type, which sorts before it.
		b.Exports[t.Name] = b.Exports[outer]
		return
	}
	s := Struct{Decl: b.decl(b.typeName(t.Name), "is", t.Decl, b.pages[t.Name])}
	b.claim(s.Name+".String", t.Decl)
	var shape []string
	var stored []member // one for each of s.Fields
	isOverlaid := b.isOverlaid(t.Name)
	members := b.members(t, memberCache{})
	for _, m := range members {
		name, goType := b.camelCase(m.Name), b.fieldType(m.Type, m.InUnion)
		if slices.ContainsFunc(members, func(twin member) bool { return twin.Name+"_" == m.Name }) {
			name += "_" // the alternatives of a union often tell their members apart in this way
		}
		decl := model.Decl{Name: t.Name + "." + m.Name, Pos: t.Pos}
		b.claim(s.Name+"."+name, decl)
		shape = append(shape, "."+name+" "+goType)
		if !m.isField() {
			b.claim(s.Name+".Set"+name, decl)
			accessor := Accessor{Name: name, Type: goType, Offsets: m.offsets}
			if i := slices.IndexFunc(stored, func(f member) bool { return f.isField() && f.offsets == m.offsets }); i >= 0 {
				accessor.Field = s.Fields[i].Name
			}
			s.Accessors = append(s.Accessors, accessor)
		}
		field := Field{Name: name, Type: goType}
		switch {
		case m.IsLater:
			continue
		case m.isHidden: // the empty array keeps the alignment, and the padding keeps the bytes
			field = Field{Name: "_", Type: "[0]" + goType, Rest: "bytesOf" + name}
		case m.InUnion || isOverlaid:
			field.Rest = "restOf" + name
		}
		s.Fields, stored = append(s.Fields, field), append(stored, m)
	}
	for target := range Targets {
		s.Layouts[target] = b.layout(t, s.Fields, stored, target)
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
func (b *binder) layout(t *model.Type, fields []Field, stored []member, target int) Layout {
	self := model.CType{Base: t.Name}
	layout := Layout{Size: b.layouts[target].Of(self).Size}
	for i, m := range stored {
		next, nextAlign := layout.Size, b.goAlign(self, target)
		if i+1 < len(stored) {
			next, nextAlign = stored[i+1].offsets[target], b.goAlign(stored[i+1].Type, target)
		}
		end, padding := m.ends[target], 0
		if m.isHidden {
			end = m.offsets[target]
		}
		// The rest of a union is data, so it is never left to implicit padding.
		if model.AlignUp(end, nextAlign) != next || fields[i].Rest != "" {
			padding = next - end
		}
		layout.Offsets, layout.Padding = append(layout.Offsets, m.offsets[target]), append(layout.Padding, padding)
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
