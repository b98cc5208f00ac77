// Package bind decides what a model looks like in Go: every name, type, doc
// comment and the role of every parameter. It writes no code.
package bind

import "github.com/clbind/clbind/gen/internal/model"

// Package is the generated part of a Go package. Types are spelled as in Go source.
type Package struct {
	Constants []Constant
	Errors    []Named
	Typedefs  []Typedef
	Handles   []Handle
	Structs   []Struct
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
}

// Constant is a constant, or a function where Go has no constant for the value.
type Constant struct {
	Decl
	Type           string // empty for an untyped one
	Value, Value32 model.Value
	Owner          string // of a query
}

// Named is a value with the C name that it prints as.
type Named struct {
	Value model.Value
	Name  string
}

// Typedef is a defined type or an alias.
type Typedef struct {
	Decl
	Underlying string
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

// Targets are the classes of machine that a Struct has a Layout for, in order.
var Targets = [...]model.Target{model.Target64, model.Target386, model.TargetARM}

// Struct is a struct or a union.
type Struct struct {
	Decl
	Fields    []Field
	Accessors []Accessor
	Layouts   [len(Targets)]Layout
}

// Field is a field of a Go struct. Of a union, only the first alternative has fields.
type Field struct {
	Name, Type string
	// Rest names the padding after the field if a union keeps data there. Go
	// copies and compares only what has a name.
	Rest string
}

// Accessor is a member of a union that a pair of methods reads and sets.
type Accessor struct {
	Name, Type string
	Field      string // the field that starts where it does on every target, if any
	Offsets    [len(Targets)]int
}

// Layout is where C puts a struct's fields on one target.
type Layout struct {
	Size    int
	Offsets []int
	Padding []int // bytes that Go needs after each field to match
}

// Scalar is a row of the scalar traits.
type Scalar struct {
	CName    string
	Size     int
	Category string // the runtime's constant
	Bits     string
	Max      model.Value // as bits
}

// Owner is the type that answers one info function's queries.
type Owner struct {
	Decl
	IsHandle bool
	ViewOf   string  // the handle type that it is a view of
	Fields   []Field // if it is neither
	Request  Function
	Getter   Decl // the function with the C function's name
	Queries  []Query
}

// Query is a query of one owner.
type Query struct {
	Method     Decl // with no Name for a query that has no type yet
	CName      string
	Constant   string
	IsTyped    bool // the constant is typed for this owner
	Value      model.Value
	Type       string
	CType      string
	Shape      string // the runtime's constant
	Deprecated bool
}

// Function is a Go function that calls a C function.
type Function struct {
	Decl
	Symbol  Symbol
	Lookup  Lookup
	Through Arg // the argument that leads to the platform
	Args    []Arg
	Return  Return
	Result  Arg // for the Return kinds that have one

	Blocking string // the parameter that says whether host memory is free on return
	BuildLog bool
}

// Symbol is what the runtime knows of a C function.
type Symbol struct {
	Name                         string
	Slot                         int
	Lists, StartsCompiler, Quiet bool
	QueryNames                   string
}

// Lookup is where a function's address comes from.
type Lookup int

// The lookups.
const (
	InLibrary Lookup = iota
	Globally
	OnPlatform
)

// Return is how a C function reports.
type Return int

// The ways to report.
const (
	ReturnsStatus  Return = iota
	ReturnsCreated        // an object, with errcode_ret
	ReturnsMemory         // a pointer, or NULL
	ReturnsAddress        // a function's address, or NULL
	ReturnsPlain          // a number with no known meaning
	ReturnsNothing
)

// Arg is one step of a call: mostly one Go parameter or result, and one C argument.
type Arg struct {
	Role Role
	Name string // the Go variable, or the expression that gives it
	Type string // in Go; empty where the step has no parameter or result
	Elem string // the element type that C sees
	Of   string // the Name of the argument whose length or rank counts; of HostMemory, the context
	Size int    // of a number in bytes, or 0 for a word; of Sizes, their count

	IsExtensionHandle bool   // it or its elements are
	IsComposite       bool   // an Out is a struct or an array
	Bound             *Bound // the least size of host memory
	Flags             string // of HostMemory: the memory flags
	Use               string // of a Value: the runtime's constant for what C does with it
	MayBeEmpty        bool   // a list that shares its count can be left out
	Kept              bool   // the object that is made keeps the memory
	Callback          []Arg  // a callback's arguments
}

// Bound is a call of a size function in the runtime.
type Bound struct {
	Function string
	Args     []BoundArg
}

// BoundArg is an argument, or a field of one that is a pointer to a struct.
type BoundArg struct {
	Name, Field string
	IsResult    bool
}

// Role is what an Arg does.
type Role int

// Roles of Go parameters.
const (
	Number Role = iota + 1 // or a handle
	Bool
	Pointer // unsafe.Pointer, or a pointer to a struct
	Text
	Properties
	List
	Pointers
	Texts
	Blobs
	Bytes
	HostMemory
	Value
	Origin
	Region
	Sizes
	Callback
	NativeKernel
	NativeMemory
	ExplicitPlatform
	Optional
	lastParameterRole
)

// Roles of Go results.
const (
	Out Role = iota + lastParameterRole + 1
	OutSizes
	OutEach
	OutList
	lastResultRole
)

// Roles that Go code does not see.
const (
	Count Role = iota + lastResultRole + 1
	Lengths
	ValueSize
	Rank
	Errcode
	QueryName
	QueryInput
)

// IsParameter reports whether the role is that of a Go parameter.
func (r Role) IsParameter() bool { return r < lastParameterRole }

// IsResult reports whether the role is that of a Go result.
func (r Role) IsResult() bool { return r > lastParameterRole && r < lastResultRole }
