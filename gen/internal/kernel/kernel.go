// Package kernel is the model of an OpenCL C source: what a host must know to launch its kernels.
// It holds only what the reader is certain of, and knows nothing of Go.
package kernel

import (
	"go/constant"

	"github.com/clbind/clbind/gen/internal/model"
)

// Program is one source file, or several that are joined, with what they include.
type Program struct {
	Path     string // of its first file, apart from preludes
	Name     string // the name that the user has given it, if any
	Variant  string // the name of the variant that it is, if any
	Standard string // the version of OpenCL C, as -cl-std takes it
	Kernels  []Kernel
	Macros   []Macro

	Tunables []Tunable
	Types    []*Type  // those that the user has asked to export
	Exported []string // every name that was asked for and found

	// Source is the text that a driver builds. It needs no file, and has #line directives for the user's files.
	Source string
	// Checks is OpenCL C to put after Source. It compiles only if the device agrees on every signature and layout.
	Checks string

	Findings []model.Finding

	Inputs []string // each path that was read, or at which an included file was looked for
	Scope  Scope
}

// Scope says which builds of the host's package have a program. The zero Scope is all of them.
type Scope struct {
	Tags   string // a valid build constraint, or empty
	IsTest bool
}

// Kernel is the definition of a kernel.
type Kernel struct {
	Name      string
	Pos       model.Pos
	Comment   []string // its lines, without the marks of a comment
	Params    []Param
	WorkGroup [3]int // from reqd_work_group_size, or zero
}

// Param is a parameter of a kernel.
type Param struct {
	Name    string
	Passing Passing
	Type    *Type // of the value, or of the elements that it points at; nil for void, an image and a sampler
	Image   Image // if it is passed AsImage
}

// Image says which images a parameter takes.
type Image struct {
	Dims                 int
	Array, Buffer, Depth bool // the type's name has this word, as in image2d_array_depth_t
	Read, Write          bool // what the kernel may do
}

// Passing says what a host gives for a parameter.
type Passing int

// The ways to pass a parameter.
const (
	ByValue Passing = iota
	InBuffer
	InLocalMemory
	AsImage
	AsSampler
)

// Type is a type of OpenCL C with its layout, which is the same on every device. Typedefs are resolved.
// Within a Program, each struct, union and enum has one Type.
type Type struct {
	Kind        Kind
	Name        string // "uint", "float3", a typedef, or else a tag; empty if the type has no name
	Pos         model.Pos
	Size, Align int

	Number      model.Primitive // of a Scalar or an Enum; a bool is an unsigned byte
	Elem        *Type           // of a Vector or an Array
	Len         int
	Members     []Member
	Enumerators []Enumerator
}

// Kind is the form of a Type.
type Kind int

// The kinds.
const (
	Scalar Kind = iota + 1
	Vector
	Array
	Struct
	Union
	Enum
)

// Member is a member of a struct or a union. An anonymous struct or union has no name.
type Member struct {
	Name   string
	Type   *Type
	Offset int
}

// Enumerator is a constant of an enum.
type Enumerator struct {
	Name  string
	Value int64
}

// Macro is a numeric macro of the source itself or of a -D flag, or a macro or an enumerator that is exported.
type Macro struct {
	Name  string
	Pos   model.Pos      // its file is "-D" for a flag
	Value constant.Value // an Int or a Float
}

// Tunable is a macro that gets its value when the program is built. The manual calls it a parameter.
// Source takes the value from the macro __clbind_param_NAME, which the runtime defines.
type Tunable struct {
	Macro        // with the default value
	Type  string // "int", "uint", "long", "ulong", "float" or "double"
}
