// Package gocode describes Go as data: types, names, exports and the layout of
// structs. It knows nothing of OpenCL, so any emitter can use it, and it writes no code.
package gocode

import (
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// Kind is the form of a Type.
type Kind int

// The kinds. The zero Type has none, and stands for no type.
const (
	Named Kind = iota + 1
	Pointer
	Slice
	Array
	Func
	Record // a struct type with no name
)

// Type is a Go type.
type Type struct {
	Kind    Kind
	Package string // the import path of a Named type of another package
	Name    string
	Len     int     // of an Array
	Elem    *Type   // of a Pointer, a Slice or an Array
	Args    []Type  // the type arguments of a Named type, or the parameters of a Func
	Results []Type  // of a Func
	Fields  []Field // of a Record
}

// Field is a field of a struct, or a parameter.
type Field struct {
	Name string
	Type Type
}

// Types of Go itself.
var (
	Bool          = Name("bool")
	Byte          = Name("byte")
	String        = Name("string")
	Error         = Name("error")
	Int           = Name("int")
	Uint          = Name("uint")
	Uintptr       = Name("uintptr")
	Uint32        = Name("uint32")
	Uint64        = Name("uint64")
	Float32       = Name("float32")
	Float64       = Name("float64")
	Bytes         = SliceOf(Byte)
	UnsafePointer = Imported("unsafe", "Pointer")
)

// Name returns a type of Go itself or of the package being written.
func Name(name string, args ...Type) Type { return Imported("", name, args...) }

// Imported returns a type of another package.
func Imported(path, name string, args ...Type) Type {
	return Type{Kind: Named, Package: path, Name: name, Args: args}
}

// Number returns the Go type that has the size and the kind of a C number.
func Number(p model.Primitive) Type {
	bits := strings.TrimPrefix(strconv.Itoa(8*p.Size), "0") // none for the size of a pointer
	switch {
	case p.Float:
		return Name("float" + bits)
	case p.Signed:
		return Name("int" + bits)
	case p.Size == 1:
		return Byte
	default:
		return Name("uint" + bits)
	}
}

// PointerTo returns *elem.
func PointerTo(elem Type) Type { return Type{Kind: Pointer, Elem: &elem} }

// SliceOf returns []elem.
func SliceOf(elem Type) Type { return Type{Kind: Slice, Elem: &elem} }

// ArrayOf returns [n]elem.
func ArrayOf(n int, elem Type) Type { return Type{Kind: Array, Len: n, Elem: &elem} }

// FuncOf returns func(params) results.
func FuncOf(params []Type, results ...Type) Type {
	return Type{Kind: Func, Args: params, Results: results}
}

// RecordOf returns struct{fields}.
func RecordOf(fields ...Field) Type { return Type{Kind: Record, Fields: fields} }

// IsZero reports whether t is no type at all.
func (t Type) IsZero() bool { return t.Kind == 0 }

// Equal reports whether two types are spelled alike.
func (t Type) Equal(other Type) bool { return Aliases(nil).Same(t, other) }

// IsPointer reports whether the collector follows a value of the type itself.
func (t Type) IsPointer() bool { return t.Kind == Pointer || t.Equal(UnsafePointer) }

// String spells the type for a message. Code is written from the type itself.
func (t Type) String() string {
	switch t.Kind {
	case Pointer:
		return "*" + t.Elem.String()
	case Slice:
		return "[]" + t.Elem.String()
	case Array:
		return "[" + strconv.Itoa(t.Len) + "]" + t.Elem.String()
	case Func:
		return "func(" + join(t.Args, "", "") + ")" + join(t.Results, " (", ")")
	case Record:
		fields := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			fields[i] = f.Name + " " + f.Type.String()
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	}
	if t.Package != "" {
		t.Name = t.Package[strings.LastIndexByte(t.Package, '/')+1:] + "." + t.Name
	}
	return t.Name + join(t.Args, "[", "]")
}

func join(types []Type, before, after string) string {
	if len(types) == 0 {
		return ""
	}
	spelled := make([]string, len(types))
	for i, t := range types {
		spelled[i] = t.String()
	}
	return before + strings.Join(spelled, ", ") + after
}
