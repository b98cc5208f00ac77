package bind

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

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

// declaredType is a struct, a union or an enum of one program.
type declaredType struct {
	c      *kernel.Type
	owner  *kernel.Program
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
	name := b.typeName(t, fallback)
	d, bound := declaredType{c: t, owner: b.source}, goType{gocode.Name(name), t.Size, true}
	if t.Kind != kernel.Enum {
		d.record, bound = b.bindRecord(t, name)
	}
	b.types[name] = append(b.types[name], d)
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

// The names that a type tries, in this order. After the last it adds underscores.
const (
	ownName        = iota // Point
	afterFamily           // BlurPoint
	afterProgram          // BlurFloatPoint, if the variants differ too
	spelledOutName        // BlurFloat_point
)

func (b *binder) typeName(t *kernel.Type, fallback string) string {
	name, prefix, attempt := fallback, "", b.attempts[t]
	if t.Name != "" {
		name = b.exportedName(t.Name)
	}
	switch attempt {
	case ownName:
	case afterFamily:
		prefix = b.familyName(b.source)
	case afterProgram:
		prefix = b.programName(b.source)
	default:
		return spelledOut(b.programName(b.source), cmp.Or(t.Name, name)) + strings.Repeat("_", attempt-spelledOutName)
	}
	if t.Name == "" { // the type around it may have the prefix already
		name = strings.TrimPrefix(name, prefix)
	}
	return prefix + name
}

// giveUpContestedNames reports whether different types have one Go name. Those of them that have
// tried the most names must then try another. Programs share a type that is the same in each.
func (b *binder) giveUpContestedNames() (isContested bool) {
	for _, rivals := range b.types {
		if !slices.ContainsFunc(rivals, func(d declaredType) bool { return !d.equals(rivals[0]) }) {
			continue
		}
		isContested = true
		most := 0
		for _, d := range rivals {
			most = max(most, b.attempts[d.c])
		}
		if most >= spelledOutName { // only their order can tell them apart
			rivals, most = rivals[1:], spelledOutName
		}
		for _, d := range rivals {
			if b.attempts[d.c] >= most {
				b.attempts[d.c]++
			}
		}
	}
	return isContested
}

func (d declaredType) equals(other declaredType) bool {
	return d.c.Name == other.c.Name && d.c.Number == other.c.Number &&
		slices.Equal(d.c.Enumerators, other.c.Enumerators) && reflect.DeepEqual(d.record, other.record)
}

// listTypes puts the declared types into the package, and claims their names.
func (b *binder) listTypes() {
	for _, name := range slices.Sorted(maps.Keys(b.types)) {
		d := b.types[name][0]
		b.names.add(name, at(describeType(d.c), d.c.Pos))
		var scopes []kernel.Scope
		for _, user := range b.types[name] {
			scopes = append(scopes, user.owner.Scope)
		}
		if scopes = disjointScopes(scopes); d.c.Kind == kernel.Enum {
			underlying := gocode.Number(d.c.Number)
			b.Enums = append(b.Enums, Enum{Name: name, Doc: typeDoc(name, d.c), Underlying: underlying, Scopes: scopes})
		} else {
			b.Structs = append(b.Structs, Struct{d.record, !hasMember(d.record, "String"), scopes})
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
