package bind

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

func (b *binder) bindStruct(t *model.Type) {
	if outer, isAnonymous := model.Outer(t.Name); isAnonymous {
		// Its members show on the outer type, which sorts before it.
		b.Exports[t.Name] = b.Exports[outer]
		return
	}
	d := b.decl(b.typeName(t.Name), "is", t.Decl)
	s := gocode.Struct{Name: d.Name, Doc: d.Doc}
	for target, layouts := range b.layouts {
		s.Size[target] = layouts.Of(model.CType{Base: t.Name}).Size
	}
	b.claim(s.Name+".String", t.Decl)
	var placed []gocode.Member
	var fields []gocode.Field
	members := b.members(t)
	for _, m := range members {
		field := gocode.Field{Name: b.CamelCase(m.Name), Type: b.fieldType(m.Type, m.InUnion)}
		if slices.ContainsFunc(members, func(twin member) bool { return twin.Name+"_" == m.Name }) {
			field.Name += "_" // the alternatives of a union often tell their members apart in this way
		}
		decl := model.Decl{Name: t.Name + "." + m.Name, Pos: t.Pos}
		if b.claim(s.Name+"."+field.Name, decl); m.storage != gocode.AsField {
			b.claim(s.Name+".Set"+field.Name, decl)
		}
		fields, placed = append(fields, field), append(placed, gocode.Member{
			Field: field, Offset: m.offsets, End: m.ends, Align: b.goAlign(m.Type),
			Storage: m.storage, KeepsPadding: m.InUnion || b.overlaid[t.Name],
		})
	}
	s.LayOut(placed)
	b.export(gocode.Export{Name: s.Name, Type: gocode.RecordOf(fields...)}, t.Decl)
	b.Package.Structs = append(b.Package.Structs, s)
}

// fieldType hides a union's pointers from the collector, which must never find
// another member's bits in one.
func (b *binder) fieldType(t model.CType, inUnion bool) gocode.Type {
	switch {
	case !inUnion || t.Pointers == 0:
		return b.memoryType(t)
	case t.Len > 0:
		return gocode.ArrayOf(t.Len, gocode.Uintptr)
	default:
		return gocode.Uintptr
	}
}

// goAlign is Go's alignment of a type: at most a word, and for a vector its element's.
func (b *binder) goAlign(t model.CType) gocode.PerTarget {
	switch t = b.types.Resolve(t); {
	case t.Len != 0:
		return b.goAlign(t.Elem())
	case b.kind(t) == model.Vector:
		return b.goAlign(b.types[t.Base].Underlying)
	case b.kind(t) != model.Struct:
		var align gocode.PerTarget
		for i, target := range model.Targets {
			align[i] = min(b.layouts[i].Of(t).Size, target.WordSize)
		}
		return align
	}
	align, known := b.goAligns[t.Base]
	if !known {
		for _, slot := range model.Slots(b.types[t.Base].Fields) {
			for i, n := range b.goAlign(slot[0].Type) {
				align[i] = max(align[i], n)
			}
		}
		b.goAligns[t.Base] = align
	}
	return align
}
