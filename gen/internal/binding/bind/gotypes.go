package bind

import (
	"go/types"
	"strconv"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

// The types of the generated package that rules speak of.
var (
	platformType, deviceType, contextType = gocode.Name("Platform"), gocode.Name("Device"), gocode.Name("Context")
	memType, programType, eventType       = gocode.Name("Mem"), gocode.Name("Program"), gocode.Name("Event")
	memFlagsType, extentsType, codeType   = gocode.Name("MemFlags"), gocode.Name("Extents"), gocode.Name("Error")
	queueType                             = gocode.Name("CommandQueue")
	pointersType                          = gocode.SliceOf(gocode.UnsafePointer)
)

// isProvided reports whether a typedef needs no declaration: a row of
// spec/names.tsv makes it one of Go's types or one of the runtime's.
func (b *binder) isProvided(c string) bool {
	name, ok := b.tables.Names[c]
	return ok && (b.runtime.Declares[name] || types.Universe.Lookup(name) != nil)
}

// isTransparent reports whether a typedef is spelled as what it stands for:
// cl_uint is uint32, and so is another API's UINT.
func (b *binder) isTransparent(t *model.Type) bool {
	_, isPrimitive := model.Primitives[t.Underlying.Base]
	return t.Kind == model.Typedef && !b.isProvided(t.Name) && b.kind(t.Underlying) == "" &&
		(t.Origin == model.External || isPrimitive && t.Header == platformHeader)
}

const platformHeader = "cl_platform.h"

// kind returns what t is once typedefs are followed, or "" for a primitive, a
// pointer or an array.
func (b *binder) kind(t model.CType) model.TypeKind {
	if t = b.types.Resolve(t); t.IsNamed() && b.types[t.Base] != nil {
		return b.types[t.Base].Kind
	}
	return ""
}

func (b *binder) isExtensionHandle(t model.CType) bool {
	return b.kind(t) == model.Handle && !b.types[b.types.Resolve(t).Base].Origin.IsVersion()
}

// valueType is the Go type of a C value in a parameter or a reply.
func (b *binder) valueType(t model.CType) gocode.Type {
	switch {
	case t.Is("cl_bool", 0):
		return gocode.Bool
	case b.isExtensionHandle(t):
		return gocode.Name(b.typeName(t.Base))
	case t.Pointers > 0 && t.Len == 0 && b.kind(t.Elem()) != model.Opaque:
		return gocode.UnsafePointer
	default:
		return b.memoryType(t)
	}
}

// memoryType is the Go type that has a C type's layout.
func (b *binder) memoryType(t model.CType) gocode.Type {
	switch {
	case t.Len > 0 && t.Elem().Is("char", 0):
		b.chars[t.Len] = true
		return gocode.Name("Chars" + strconv.Itoa(t.Len))
	case t.Len != 0:
		return gocode.ArrayOf(max(t.Len, 0), b.memoryType(t.Elem()))
	case t.Func != nil || b.isExtensionHandle(t) || t.Pointers == 1 && b.kind(t.Elem()) == model.Opaque:
		return gocode.Uintptr
	case t.Pointers > 1 || t.Pointers == 1 && b.types.Resolve(t.Elem()).Is("void", 0):
		return gocode.UnsafePointer
	case t.Is("char", 1):
		return gocode.PointerTo(gocode.Byte)
	case t.Pointers == 1:
		return gocode.PointerTo(b.memoryType(t.Elem()))
	}
	switch named := b.types[t.Base]; {
	case named == nil:
		return primitiveType(t.Base)
	case b.isTransparent(named):
		return b.underlyingType(named.Underlying)
	default:
		return gocode.Name(b.typeName(t.Base))
	}
}

func primitiveType(c string) gocode.Type {
	if c == "uintptr_t" {
		return gocode.Uintptr
	}
	return gocode.Number(model.Primitives[c])
}

// underlyingType is the Go type that a typedef of t is defined as. A pointer
// behind a typedef is a handle of some other API, never Go's memory.
func (b *binder) underlyingType(t model.CType) gocode.Type {
	if p, isNumber := b.types.Primitive(t); isNumber && !p.Float {
		return primitiveType(b.types.Resolve(t).Base)
	}
	if t.Len == 0 && !t.IsNamed() {
		return gocode.Uintptr
	}
	return b.memoryType(t)
}

// width returns the width of a value that travels in an integer register.
// Narrower values are left out: Apple's arm64 packs them differently, and OpenCL has none.
func (b *binder) width(t model.CType) (width Width, ok bool) {
	if p, isNumber := b.types.Primitive(t); isNumber {
		return Width(p.Size), !p.Float && (p.Size == 0 || p.Size >= 4)
	}
	resolved := b.types.Resolve(t)
	return Word, b.kind(t) == model.Handle || resolved.Len == 0 && !resolved.IsNamed()
}

// hasSize reports whether a value of type t can be stored.
func (b *binder) hasSize(t model.CType) bool { return b.layouts[0].Of(t).Size > 0 }
