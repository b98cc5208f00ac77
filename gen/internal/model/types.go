package model

// TypeKind says what a named type is.
type TypeKind string

const (
	// Typedef is another name for Underlying: a number, a pointer, a function
	// pointer, an array or another named type. An enum is a typedef of int.
	Typedef TypeKind = "typedef"
	// Handle is a pointer to an undefined struct whose tag starts with _cl_.
	// Pointers to other undefined structs are typedefs of void*.
	Handle TypeKind = "handle"
	// Struct is a struct or a union, with Fields.
	Struct TypeKind = "struct"
	// Vector is an OpenCL vector; Underlying is an array such as cl_float[4].
	Vector TypeKind = "vector"
	// Opaque is a struct that is only ever pointed to.
	Opaque TypeKind = "opaque"
)

// Type is a named C type.
type Type struct {
	Decl
	Kind       TypeKind `fact:"kind" check:"kind" required:"yes" change:"custom"`
	Underlying CType    `fact:"is" change:"custom"` // of a Typedef or a Vector
	Fields     []Field

	// Aligned says that a typedef of a 64-bit number is aligned to 8 bytes on
	// 386 too, as the headers before 2019 have it.
	Aligned bool `fact:"aligned" since:"2"`
	// Alias names a typedef whose Go type this one shares.
	Alias string `fact:"alias" check:"name" change:"history"`
}

// Field is a member of a struct, or holds an anonymous struct: see NewAnonymous.
type Field struct {
	Name string `fact:"name" check:"name" required:"yes" change:"custom"`
	Type CType  `fact:"type" required:"yes" change:"custom"`
	// Overlaps says that the field starts where the one before it does: it is a
	// later member of a union, named or anonymous.
	Overlaps bool `fact:"overlaps" change:"custom"`
}

// Primitive is a C type that needs no declaration.
type Primitive struct {
	Size   int // in bytes; 0 for the size of a pointer
	Signed bool
	Float  bool
}

// Primitives are the base types that a CType can name besides "void" and the
// model's own types. Plain long is absent: its size differs between systems.
var Primitives = map[string]Primitive{
	"char": {Size: 1, Signed: true}, "signed char": {Size: 1, Signed: true}, "unsigned char": {Size: 1},
	"short": {Size: 2, Signed: true}, "unsigned short": {Size: 2},
	"int": {Size: 4, Signed: true}, "unsigned int": {Size: 4},
	"long long": {Size: 8, Signed: true}, "unsigned long long": {Size: 8},
	"int8_t": {Size: 1, Signed: true}, "uint8_t": {Size: 1},
	"int16_t": {Size: 2, Signed: true}, "uint16_t": {Size: 2},
	"int32_t": {Size: 4, Signed: true}, "uint32_t": {Size: 4},
	"int64_t": {Size: 8, Signed: true}, "uint64_t": {Size: 8},
	"size_t": {}, "ptrdiff_t": {Signed: true}, "intptr_t": {Signed: true}, "uintptr_t": {},
	"float": {Size: 4, Signed: true, Float: true}, "double": {Size: 8, Signed: true, Float: true},
}

// Types finds named types.
type Types map[string]*Type

// Resolve follows typedefs until t is a primitive, a pointer, an array, a
// function pointer, or a named type that is no typedef. The types must be free
// of cycles, as Validate ensures.
func (ts Types) Resolve(t CType) CType {
	for t.IsNamed() {
		named := ts[t.Base]
		if named == nil || named.Kind != Typedef {
			break
		}
		t = named.Underlying
	}
	return t
}

// Primitive returns the number type that t stands for.
func (ts Types) Primitive(t CType) (Primitive, bool) {
	t = ts.Resolve(t)
	p, ok := Primitives[t.Base]
	return p, ok && t.IsNamed()
}

// Root follows aliases to the typedef whose Go type name has.
func (ts Types) Root(name string) string {
	for ts[name] != nil && ts[name].Alias != "" {
		name = ts[name].Alias
	}
	return name
}

// DerivesFrom reports whether name is ancestor or a chain of typedefs leads there.
func (ts Types) DerivesFrom(name, ancestor string) bool {
	for name != ancestor {
		named := ts[name]
		if named == nil || named.Kind != Typedef || !named.Underlying.IsNamed() {
			return false
		}
		name = named.Underlying.Base
	}
	return true
}

// Bases lists the named types that t's definition mentions.
func (t Type) Bases() []string {
	bases := append(t.Underlying.Bases(), CType{Base: t.Alias}.Bases()...)
	for _, f := range t.Fields {
		bases = append(bases, f.Type.Bases()...)
	}
	return bases
}
