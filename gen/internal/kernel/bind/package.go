package bind

import (
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// Package is all that is generated for some source files. The types are sorted by name.
type Package struct {
	Binding  string // the import path of the OpenCL package; empty if that is this package
	Programs []Program
	Structs  []Struct
	Enums    []Enum
	Findings []model.Finding // those of the sources too
}

// Program is the Go type of one source file.
type Program struct {
	Name     string
	Doc      []string
	File     string // the Go file, without the suffix of a test file
	Scope    kernel.Scope
	Build    string // the function that builds it
	BuildDoc []string

	SourceName     string // for errors
	SourceConstant string // the Go constant that holds Source
	Source         string
	Standard       string // the value of -cl-std

	Methods   []Method
	Constants []Constant

	Tuning *Tuning // nil unless it, or another variant of its source, has parameters
	// The file of a source's first variant also holds what all of them share.
	Params  *ParamsStruct
	Generic *Generic
}

// Tuning is how a program is built with chosen values.
type Tuning struct {
	Params   string // the name of the ParamsStruct
	Build    string // the function that takes one
	BuildDoc []string
	Defaults string // the function that returns the program's default values
	Values   []Tunable
}

// Tunable is a parameter of one program.
type Tunable struct {
	Field   string
	C       kernel.Tunable
	Default model.Value
}

// ParamsStruct has a field for each parameter of a source, in any of its variants.
type ParamsStruct struct {
	Name     string
	Doc      []string
	Fields   []ParamsField
	Defaults []Defaults // one, or one for each variant if they differ
}

// ParamsField is an int or a float64.
type ParamsField struct {
	gocode.Field
	Macro string
}

// Defaults is a function that returns a ParamsStruct.
type Defaults struct {
	Name   string
	Doc    []string
	Values []Tunable
}

// Generic is one type for variants whose kernels differ in one Go type. Its Program has no source of its own.
type Generic struct {
	Program
	TypeParam string
	Variants  []*Program
	Types     []gocode.Type // what the type parameter is in each variant
}

// Method launches a kernel.
type Method struct {
	Name   string
	Doc    []string
	Kernel string // its name in C
	Params []Param
}

// Param is a parameter of a Method, after the queue and the launch.
type Param struct {
	gocode.Field
	C kernel.Param
	// Wrapper is the binding's function that makes it an argument of a launch.
	Wrapper string
}

// Struct is a struct or a union.
type Struct struct {
	gocode.Struct
	HasString bool           // it gets a String method, since no member has that name
	Scopes    []kernel.Scope // it is declared once for each, and no build has two of them
}

// Enum is an integer type with its constants.
type Enum struct {
	Name       string
	Doc        []string
	Underlying gocode.Type
	Constants  []Constant
	Scopes     []kernel.Scope // as in Struct
}

// Constant is an enum's constant, or a macro, which has no Type.
type Constant struct {
	Name  string
	Doc   []string
	Type  gocode.Type
	Value model.Value
}

// The names that the emitter uses, and that the binder therefore keeps free.
var (
	ownMethods = []string{"Release", "Program", "NewKernel"}
	bodyNames  = []string{"p", "queue", "launch", "cl"}
)

// ParamsMethod is one more method of a program that has a Tuning.
const ParamsMethod = "Params"
