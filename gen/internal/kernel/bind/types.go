package bind

import (
	"reflect"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// goType is the Go type that holds a C type.
type goType struct {
	gocode.Type
	// align is what the offset of a field of this type must be a multiple of, for Go and for a Buffer.
	align int
	// isSolid says that every value of its bytes is valid, and that Go copies and compares them all.
	isSolid bool
}

// declared is a struct, a union or an enum, from the first program that has it.
type declared struct {
	c      *kernel.Type
	record gocode.Struct // unless it is an enum
}

// goTypeOf declares the structs, unions and enums in t. If one has no name in C, it gets the name fallback.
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
	d, bound := declared{c: t}, goType{gocode.Name(name), t.Size, true}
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
func (b *binder) declare(name string, d declared) {
	first, isTaken := b.types[name]
	switch {
	case !isTaken:
		b.types[name] = d
	case first.c.Name == d.c.Name && first.c.Number == d.c.Number &&
		reflect.DeepEqual(first.c.Enumerators, d.c.Enumerators) && reflect.DeepEqual(first.record, d.record):
	default:
		remedy := "rename one, or generate the files into different packages"
		if first.c.Pos == d.c.Pos {
			remedy = "define the same macros before each #include, or generate the files into different packages"
		}
		b.fail(d.c.Pos.Errorf("%s differs from %s, and both would be the Go type %s; %s", describeType(d.c), at(describeType(first.c), first.c.Pos), name, remedy))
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
