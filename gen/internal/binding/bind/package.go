// Package bind decides what a model looks like in Go: every name, type, doc
// comment and the role of every parameter. It writes no code.
package bind

import (
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

// Package is the generated part of a Go package.
type Package struct {
	Constants []Constant
	Errors    []Named
	Typedefs  []Typedef
	Handles   []Handle
	Structs   []gocode.Struct
	Vectors   []Typedef
	Chars     []Typedef // the char arrays that structs use
	Scalars   []Scalar
	Owners    []Owner
	Functions []Function
}

// Decl is what all Go declarations have in common.
type Decl struct {
	Name   string
	Doc    []string // lines, without the slashes
	Origin model.Origin
	// Inline is the Go name that exactly replaces this one, if there is one.
	Inline string
	cName  string
}

// Declaration gives generic code the common part of any declaration.
func (d Decl) Declaration() Decl { return d }

// Constant is a constant, or a function where Go has no constant for the value.
type Constant struct {
	Decl
	Kind           ConstantKind
	Type           gocode.Type // zero for an untyped one
	Value, Value32 model.Value
	IsDecimal      bool   // an integer is written in decimal, not in hex
	group          string // equal for constants that belong side by side
}

// ConstantKind says what a constant is for.
type ConstantKind int

// The kinds of constant.
const (
	PlainConstant ConstantKind = iota
	QueryConstant
	ErrorConstant
)

// Named is a value with the C name that it prints as.
type Named struct {
	Value model.Value
	Name  string
}

// Typedef is a defined type or an alias.
type Typedef struct {
	Decl
	Underlying gocode.Type
	IsAlias    bool
	IsBitfield bool
	Names      []Named
	NamesVar   string // empty for a type with no String method
}

// Handle is the type of an OpenCL object.
type Handle struct {
	Decl
	HasPlatform bool // it is a struct that also holds the platform
	Methods     []Forwarder
}

// Forwarder is a method that calls a function with its receiver.
type Forwarder struct {
	Decl
	Function string
}

// Scalar is a row of the scalar traits.
type Scalar struct {
	CName    string
	Size     int
	Category Category
	Bits     gocode.Type // the unsigned type of its size
	Max      model.Value // as bits
}

// Category is the runtime's constant for a kind of scalar.
type Category string

// Owner is the type that answers one info function's queries.
type Owner struct {
	Decl
	// Underlying is the handle that it is a view of, or a struct. It is zero if the owner is a handle itself.
	Underlying gocode.Type
	Request    Function
	Getter     Decl // the function with the C function's name
	Queries    []Query
}

// Query is a query of one owner. Its Decl is that of its method, which has no
// name while the query has no type.
type Query struct {
	Decl
	CName       string
	Constant    string
	IsTyped     bool // the constant is typed for this owner
	Value       model.Value
	Owner, Type gocode.Type
	CType       model.CType
	Shape       Shape
	Deprecated  bool
}

// Shape is the runtime's constant for the form of a reply.
type Shape string

// Param is the type of the query's constant.
func (q Query) Param() gocode.Type { return gocode.Name("Param", q.Owner, q.Type) }
