package parse

import (
	"cmp"
	"slices"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/model"
)

// record returns a use of a struct or union, and enters it if it is defined here.
func (w *walker) record(specifier *cc.TypeSpecifier, fallback string) shape {
	record := specifier.StructOrUnionSpecifier
	tag, hasBody := tagOf(specifier)
	name := w.nameOf(specifier)
	if hasBody {
		name = cmp.Or(name, fallback)
	}
	switch {
	case name == "" && hasBody:
		w.unsupported("uses a struct that has no name")
		return shape{CType: model.CType{Base: "void"}}
	case name == "":
		return shape{CType: model.CType{Base: "void"}, tag: tag}
	case hasBody:
		outer := w.problem
		w.problem = ""
		w.define(w.decl(name, record.StructOrUnion.Token), record)
		w.problem = outer
	}
	return shape{CType: model.CType{Base: name}}
}

func (w *walker) define(d model.Decl, record *cc.StructOrUnionSpecifier) {
	if elements, ok := w.vector(record); ok {
		w.addType(model.Type{Decl: d, Kind: model.Vector, Underlying: elements}, record.Type())
		return
	}
	fields := w.fields(d.Name, record)
	if len(fields) == 0 {
		w.unsupported("has no members")
	}
	w.addType(model.Type{Decl: d, Kind: model.Struct, Fields: fields}, record.Type())
}

// vector recognises a union that starts with an array of numbers named s, and
// is aligned to its size. Its other members are views of that array.
func (w *walker) vector(record *cc.StructOrUnionSpecifier) (model.CType, bool) {
	union, ok := record.Type().(*cc.UnionType)
	if !ok || union.NumFields() == 0 || union.Size() != int64(union.Align()) {
		return model.CType{}, false
	}
	first, member := union.FieldByIndex(0), record.StructDeclarationList.StructDeclaration
	array, ok := first.Type().(*cc.ArrayType)
	if !ok || first.Name() != "s" || !cc.IsArithmeticType(array.Elem()) || member.StructDeclaratorList == nil {
		return model.CType{}, false
	}
	base := w.base(memberSpecifiers(member.SpecifierQualifierList), "")
	s := w.resolved(w.declarator(base, first.Declarator()))
	return s.CType, s.Len > 0
}

// fields lists a record's members, with those of anonymous members in their place.
func (w *walker) fields(outer string, record *cc.StructOrUnionSpecifier) []model.Field {
	var fields []model.Field
	isUnion := record.StructOrUnion.Case == cc.StructOrUnionUnion
	add := func(members ...model.Field) {
		if len(members) > 0 && len(fields) > 0 && isUnion {
			members[0].Overlaps = true
		}
		fields = append(fields, members...)
	}
	for l := record.StructDeclarationList; l != nil; l = l.StructDeclarationList {
		member := l.StructDeclaration
		list := memberSpecifiers(member.SpecifierQualifierList)
		if member.StructDeclaratorList == nil {
			if len(list.types) == 1 && list.types[0].StructOrUnionSpecifier != nil {
				if tag, _ := tagOf(list.types[0]); tag != "" {
					w.unsupported("has a member with a tag and no name, which only some compilers count")
				}
				add(w.fields(outer, list.types[0].StructOrUnionSpecifier)...)
			}
			continue
		}
		var base shape
		for m := member.StructDeclaratorList; m != nil; m = m.StructDeclaratorList {
			d := m.StructDeclarator
			if d.Case == cc.StructDeclaratorBitField || d.Declarator == nil {
				w.unsupported("has a bit-field")
				continue
			}
			if base.IsZero() {
				base = w.base(list, outer+"_"+d.Declarator.Name())
			}
			s := w.resolved(w.declarator(base, d.Declarator))
			if w.requireSize(s); s.Len == model.AnyLen {
				w.unsupported("has an array of no fixed length, or too long a one")
			}
			add(model.Field{Name: d.Declarator.Name(), Type: s.CType})
		}
	}
	return fields
}

// checkLayouts skips each type that C lays out otherwise than the model does,
// as it does a packed struct. It adds the anonymous structs that the rest need.
func (b *builder) checkLayouts(compiled map[string]cc.Type) {
	b.api.Types = withAnonymousStructs(b.api.Types, compiled)
	layouts := model.NewLayouts(model.Index(b.api.Types), b.target)
	for _, t := range b.api.Types {
		c, want := compiled[t.Name], layouts.Of(model.CType{Base: t.Name})
		if c == nil || want.Size == 0 || t.Underlying.Func != nil {
			continue
		}
		b.at = t.Pos
		_, offsets := members(c, 0)
		if c.Size() != int64(want.Size) || c.Align() != want.Align ||
			t.Kind == model.Struct && !slices.Equal(offsets, layouts.OfMembers(t.Fields).Offsets) {
			b.skip(t.Decl, "has a layout that its members alone do not give")
		}
	}
}

// members lists the name and the offset of each named member of a struct or union.
func members(t cc.Type, start int) (names []string, offsets []int) {
	for _, f := range compiledFields(t) {
		if offset := start + int(f.Offset()); f.Name() != "" {
			names, offsets = append(names, f.Name()), append(offsets, offset)
		} else {
			innerNames, innerOffsets := members(f.Type(), offset)
			names, offsets = append(names, innerNames...), append(offsets, innerOffsets...)
		}
	}
	return names, offsets
}

// compiledFields lists the fields of a struct or union. Other types have none.
func compiledFields(t cc.Type) (fields []*cc.Field) {
	record, ok := t.(interface {
		NumFields() int
		FieldByIndex(int) *cc.Field
	})
	for i := 0; ok && i < record.NumFields(); i++ {
		fields = append(fields, record.FieldByIndex(i))
	}
	return fields
}
