package bind

import (
	"maps"
	"reflect"
	"slices"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// goType is the Go type that holds a C type.
type goType struct {
	gocode.Type
	// align is what the offset of a field of this type must be a multiple of, for Go and for a Buffer.
	align int
	// keepsAllBytes is false for a bool and for a struct with padding, so a union cannot store its data in those.
	keepsAllBytes bool
}

// declaredType is a struct, a union or an enum, from the first program that has it.
type declaredType struct {
	c      *kernel.Type
	record gocode.Struct // unless it is an enum
}

// goTypeOf also declares the structs, unions and enums in t. If t has no name in C, it gets the name fallback.
func (b *binder) goTypeOf(t *kernel.Type, fallback string) goType {
	switch t.Kind {
	case kernel.Scalar:
		return goType{b.scalarType(t), t.Size, t.Name != "bool"}
	case kernel.Vector:
		return goType{b.bindingType(gocode.UpperFirst(t.Name)), t.Size, true}
	case kernel.Array:
		array := b.goTypeOf(t.Elem, fallback)
		array.Type = gocode.ArrayOf(t.Len, array.Type)
		return array
	}
	if known, ok := b.goTypes[t]; ok {
		return known
	}
	name := fallback
	if t.Name != "" {
		name = b.exportedName(t.Name)
	}
	d, bound := declaredType{c: t}, goType{gocode.Name(name), t.Size, true}
	if t.Kind != kernel.Enum {
		d.record, bound = b.bindRecord(t, name)
	}
	b.declare(name, d)
	b.goTypes[t] = bound
	return bound
}

func (b *binder) scalarType(t *kernel.Type) gocode.Type {
	switch t.Name {
	case "bool":
		return gocode.Bool
	case "half":
		return b.bindingType("Half")
	default:
		return gocode.Number(t.Number)
	}
}

func (b *binder) bindingType(name string, args ...gocode.Type) gocode.Type {
	return gocode.Imported(b.Binding, name, args...)
}

// declare gives a Go name to a type. Programs share a type that is the same in each.
func (b *binder) declare(name string, d declaredType) {
	first, isTaken := b.types[name]
	if !isTaken {
		b.types[name] = d
	} else if !first.equals(d) {
		remedy := "rename one"
		if first.c.Pos == d.c.Pos {
			remedy = "define the same macros before each #include"
		}
		b.errs = append(b.errs, d.c.Pos.Errorf(
			"%s differs from %s, and both would be the Go type %s; %s, or generate the files into different packages",
			describeType(d.c), at(describeType(first.c), first.c.Pos), name, remedy))
	}
}

func (d declaredType) equals(other declaredType) bool {
	return d.c.Name == other.c.Name && d.c.Number == other.c.Number &&
		slices.Equal(d.c.Enumerators, other.c.Enumerators) && reflect.DeepEqual(d.record, other.record)
}

// listTypes puts the declared types into the package, and claims their names.
func (b *binder) listTypes() {
	for _, name := range slices.Sorted(maps.Keys(b.types)) {
		d := b.types[name]
		b.names.add(name, at(describeType(d.c), d.c.Pos))
		if d.c.Kind == kernel.Enum {
			b.Enums = append(b.Enums, Enum{Name: name, Doc: typeDoc(name, d.c), Underlying: gocode.Number(d.c.Number)})
		} else {
			b.Structs = append(b.Structs, Struct{d.record, !hasMember(d.record, "String")})
		}
	}
}

var kindNames = map[kernel.Kind]string{kernel.Struct: "struct", kernel.Union: "union", kernel.Enum: "enum"}

// describeType gives "the struct body" or "an unnamed enum".
func describeType(t *kernel.Type) string {
	if t.Name == "" {
		return "an unnamed " + kindNames[t.Kind]
	}
	return "the " + kindNames[t.Kind] + " " + t.Name
}

// at adds its place to the description of a declaration.
func at(what string, pos model.Pos) string { return what + " at " + pos.String() }
