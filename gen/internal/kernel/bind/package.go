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
	File     string // the Go file
	Build    string // the function that builds it
	BuildDoc []string

	SourceName     string // for errors
	SourceConstant string // the Go constant that holds Source
	Source         string
	Standard       string // the value of -cl-std

	Methods   []Method
	Constants []Constant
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
	HasString bool // it gets a String method, since no member has that name
}

// Enum is an integer type with its constants.
type Enum struct {
	Name       string
	Doc        []string
	Underlying gocode.Type
	Constants  []Constant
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
