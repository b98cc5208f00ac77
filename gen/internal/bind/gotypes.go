package bind

import (
	"go/types"
	"strconv"

	"github.com/clbind/clbind/gen/internal/model"
)

const unsafePointer = "unsafe.Pointer"

func primitiveName(c string) string {
	p := model.Primitives[c]
	switch {
	case c == "uintptr_t":
		return "uintptr"
	case p.Float:
		return "float" + strconv.Itoa(8*p.Size)
	case p.Size == 1 && !p.Signed:
		return "byte"
	}
	name := "int"
	if !p.Signed {
		name = "uint"
	}
	if p.Size != 0 {
		name += strconv.Itoa(8 * p.Size)
	}
	return name
}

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
func (b *binder) valueType(t model.CType) string {
	switch {
	case t.Is("cl_bool", 0):
		return "bool"
	case b.isExtensionHandle(t):
		return b.typeName(t.Base)
	case t.Pointers > 0 && t.Len == 0 && b.kind(t.Elem()) != model.Opaque:
		return unsafePointer
	default:
		return b.memoryType(t)
	}
}

// memoryType is the Go type that has a C type's layout.
func (b *binder) memoryType(t model.CType) string {
	switch {
	case t.Len > 0 && t.Elem().Is("char", 0):
		b.chars[t.Len] = true
		return "Chars" + strconv.Itoa(t.Len)
	case t.Len != 0:
		return "[" + strconv.Itoa(max(t.Len, 0)) + "]" + b.memoryType(t.Elem())
	case t.Func != nil || b.isExtensionHandle(t) || t.Pointers == 1 && b.kind(t.Elem()) == model.Opaque:
		return "uintptr"
	case t.Pointers > 1 || t.Pointers == 1 && b.types.Resolve(t.Elem()).Is("void", 0):
		return unsafePointer
	case t.Is("char", 1):
		return "*byte"
	case t.Pointers == 1:
		return "*" + b.memoryType(t.Elem())
	}
	named := b.types[t.Base]
	switch {
	case named == nil:
		return primitiveName(t.Base)
	case b.isTransparent(named):
		return b.underlyingType(named.Underlying)
	default:
		return b.typeName(t.Base)
	}
}

// underlyingType is the Go type that a typedef of t is defined as. A pointer
// behind a typedef is a handle of some other API, never Go's memory.
func (b *binder) underlyingType(t model.CType) string {
	if p, isNumber := b.types.Primitive(t); isNumber && !p.Float {
		return primitiveName(b.types.Resolve(t).Base)
	}
	if t.Len == 0 && !t.IsNamed() {
		return "uintptr"
	}
	return b.memoryType(t)
}

// wordSize returns the size in bytes of a value that travels in an integer
// register, with 0 for a machine word. Narrower values are left out: Apple's
// arm64 packs them differently, and OpenCL has none.
func (b *binder) wordSize(t model.CType) (size int, ok bool) {
	if p, isNumber := b.types.Primitive(t); isNumber {
		return p.Size, !p.Float && (p.Size == 0 || p.Size >= 4)
	}
	resolved := b.types.Resolve(t)
	return 0, b.kind(t) == model.Handle || resolved.Len == 0 && !resolved.IsNamed()
}

// hasSize reports whether a value of type t can be stored.
func (b *binder) hasSize(t model.CType) bool { return b.layouts[0].Of(t).Size > 0 }
