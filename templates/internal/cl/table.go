package cl

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Type is a Go type as a comparable value. The zero value is no type.
type Type struct {
	nilPointer any // a (*T)(nil), which unlike a reflect.Type can be static data
}

// TypeOf returns the type T.
func TypeOf[T any]() Type { return Type{(*T)(nil)} }

func typeFrom(t reflect.Type) Type { return Type{reflect.Zero(reflect.PointerTo(t)).Interface()} }

// Reflect returns the type for package reflect, or nil for no type.
func (t Type) Reflect() reflect.Type {
	if t.nilPointer == nil {
		return nil
	}
	return reflect.TypeOf(t.nilPointer).Elem()
}

func (t Type) kind() reflect.Kind {
	if t.nilPointer == nil {
		return reflect.Invalid
	}
	return t.Reflect().Kind()
}

func (t Type) category() Category {
	if t.nilPointer == nil {
		return NotANumber
	}
	return categoryOf(t.Reflect())
}

// String returns the type as this package's source writes it, such as "[]Device".
func (t Type) String() string {
	own := reflect.TypeFor[Type]().String()
	return strings.ReplaceAll(fmt.Sprint(t.Reflect()), strings.TrimSuffix(own, "Type"), "")
}

// IsIntegral reports whether t is an integer, an enum, a bitfield or bool.
func (t Type) IsIntegral() bool {
	return t.category() == Signed || t.category() == Unsigned || t.kind() == reflect.Bool
}

// IsFloating reports whether t is a floating-point type.
func (t Type) IsFloating() bool { return t.category() == FloatingPoint }

// IsPointer reports whether t is a pointer or a handle.
func (t Type) IsPointer() bool {
	switch t.kind() {
	case reflect.Uintptr, reflect.UnsafePointer, reflect.Pointer:
		return true
	case reflect.Struct:
		return isExtensionHandle(t.Reflect())
	default:
		return false
	}
}

// IsArray reports whether t is an array or a slice.
func (t Type) IsArray() bool { return t.kind() == reflect.Array || t.kind() == reflect.Slice }

// Elem returns the element of an array or a slice, and otherwise no type.
func (t Type) Elem() Type {
	if !t.IsArray() {
		return Type{}
	}
	return typeFrom(t.Reflect().Elem())
}

// Shape is the form of a query's reply.
type Shape string

// The shapes.
const (
	ShapeScalar  Shape = "scalar"  // one number, bool, handle or pointer
	ShapeString  Shape = "string"  // text
	ShapeStruct  Shape = "struct"  // one struct
	ShapeArray   Shape = "array"   // a fixed number of elements
	ShapeSlice   Shape = "slice"   // any number of elements
	ShapeExtents Shape = "extents" // [Extents]
	ShapeRaw     Shape = "raw"     // bytes of no known type
)

// Query describes a query at run time. It holds the facts that a [Param] constant
// gives to the compiler.
type Query struct {
	Name       string // C name
	Value      uint32
	Owner      Type
	CType      string // empty for ShapeRaw
	Type       Type
	Shape      Shape
	Origin     string // the OpenCL version ("1.2") or the extension that brings it
	Deprecated bool
}

// Queries returns every query, ordered by owner and then by value.
func Queries() []Query { return slices.Clone(queryTable) }

// QueriesOf returns the queries that an O answers.
func QueriesOf[O Owner]() []Query {
	return slices.DeleteFunc(Queries(), func(q Query) bool { return q.Owner != TypeOf[O]() })
}

// Query returns the query's row of the table that [Queries] lists, and reports whether it has one.
//
// Constants with the same value and type cannot be told apart. They all get the row from
// the earliest version of OpenCL, if there is one.
func (p Param[O, T]) Query() (Query, bool) {
	rows := slices.DeleteFunc(QueriesOf[O](), func(q Query) bool { return q.Value != uint32(p) })
	if len(rows) == 0 {
		return Query{}, false
	}
	if typed := slices.DeleteFunc(slices.Clone(rows), func(q Query) bool { return q.Type != TypeOf[T]() }); len(typed) > 0 {
		rows = typed
	}
	// A version starts with a digit, and so sorts before any extension.
	return slices.MinFunc(rows, func(a, b Query) int { return strings.Compare(a.Origin, b.Origin) }), true
}

// Get asks the owner the query. The result has the query's Type.
func (q Query) Get(owner Owner) (any, error) {
	if owner == nil || reflect.TypeOf(owner) != q.Owner.Reflect() || q.Type == (Type{}) {
		return nil, fmt.Errorf("cl: %s is a query of %v, not of %T", q.Name, q.Owner, owner)
	}
	c := owner.request(q.Value)
	defer c.end()
	value := reflect.New(q.Type.Reflect())
	if err := c.decode(q.Type.Reflect(), value.UnsafePointer()); err != nil {
		return nil, err
	}
	return value.Elem().Interface(), nil
}
