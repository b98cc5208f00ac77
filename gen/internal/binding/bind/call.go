package bind

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/gocode"
)

// Function is a Go function that calls a C function.
type Function struct {
	Decl
	Symbol   Symbol
	Lookup   Lookup
	Through  Arg // the argument that leads to the platform
	Args     []Arg
	Return   Return
	Result   Arg // for the Return kinds that have one
	BuildLog *BuildLog
	// Formerly has the C functions that this one replaced. An older driver has only those.
	Formerly []Symbol
}

// BuildLog names the parameters that say whose logs a failed build has.
type BuildLog struct {
	Program string // empty if it is the one that the function makes
	Devices string
}

// Symbol is what the runtime knows of a C function.
type Symbol struct {
	Name, Variable               string // in C and in Go
	Slot                         int
	Lists, StartsCompiler, Quiet bool
	Finishes, ReadsBack          bool
	ReleasesQueue, Waits         bool
	QueryNames                   string
	// QueryOrigins pairs the value of each query that OpenCL 1.0 lacks with an origin that brings it.
	QueryOrigins []Named
}

// Lookup is where a function's address comes from.
type Lookup int

// The lookups.
const (
	InLibrary  Lookup = iota // the library exports it
	Globally                 // the library gives it on request
	OnPlatform               // each platform gives its own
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
	Name string      // of the Go variable
	Type gocode.Type // zero where the step has no parameter or result
	Elem gocode.Type // the element type that C sees
	Of   string      // the variable whose length or rank counts

	// In an owner's request, the variable is the owner.
	Field  string // the argument is this field of it
	IsView bool   // the argument is the owner, converted to Type

	Width          Width         // of a Number, a Count, or the count of an OutList
	Rank           int           // of FixedSizes
	SizeFormula    *SizeFormula  // the least size of host memory
	Context, Flags string        // of HostMemory: the variables that say how it is used
	Properties     string        // of HostMemory: the list that may hold more flags, if there is one
	Command        *Command      // of the event of a command that may block, or outlive its call
	Use            string        // of a Value: the runtime's constant for what C does with it
	Callback       *CallbackType // of a Callback

	IsExtensionHandle bool // it or its elements are
	IsComposite       bool // a result is a struct or an array
	IsCounted         bool // Of is a number, not a list
	MayBeEmpty        bool // a list that shares its count can be left out
	Kept              bool // the object that is made keeps the memory
	Lent              bool // the driver reads the list of Pointers when the command ends
	IsStatuses        bool // a result holds status codes, and is returned beside an error too
}

// Command names the parameters that say when a command ends.
type Command struct {
	Queue    string // empty if the function takes none
	Blocking string // empty if it never blocks
}

// Width is the size of an integer as C takes it, in bytes.
type Width int

// The widths.
const (
	Word   Width = 0 // that of a pointer
	Bits32 Width = 4
	Bits64 Width = 8
)

// ValueType is the type parameter of a function that takes a Value.
var ValueType = gocode.Name("T")

// CallbackType is the Go function that a C callback leads to.
type CallbackType struct {
	Params []Arg
	Words  []int // for each of Params, the index of its first C argument
	Arity  int   // the number of C arguments before user_data
	// LivesWithResult says that the function makes a context, which calls back for as long as it lives.
	LivesWithResult bool
}

// SizeFormula is a call of a size function in the runtime.
type SizeFormula struct {
	Function string
	Args     []FormulaArg
}

// FormulaArg is an argument, or a field of one that is a pointer to a struct.
type FormulaArg struct {
	Name, Field string
	IsResult    bool
}

// Role is what an Arg does.
type Role int

// The roles. Go parameters come first, then Go results, then what Go code does not see.
const (
	Number           Role = iota + 1 // an integer or a handle
	Bool                             // a cl_bool
	Pointer                          // an unsafe.Pointer or a typed pointer, passed as it is
	Text                             // a string, copied with a NUL
	Properties                       // keys and values, copied with a closing 0
	List                             // a slice, copied
	Pointers                         // a slice of pointers, each pinned
	Texts                            // a slice of strings
	Blobs                            // a slice of byte slices
	Bytes                            // host memory, passed without a copy
	HostMemory                       // the same, which a new memory object may go on using
	Value                            // a value of any plain type, copied
	Origin                           // three offsets, with 0 for those left out
	Region                           // three sizes, with 1 for those left out
	Sizes                            // work sizes with the rank of Of, or NULL
	FixedSizes                       // Rank sizes, or NULL
	Callback                         // a Go function, for a C function pointer and its user_data
	NativeKernel                     // a Go function that the device runs on the memory objects Of
	NativeMemory                     // those memory objects
	ExplicitPlatform                 // the platform to ask, where no other argument leads to one
	Optional                         // a pointer to a result that is made only if it is not nil

	Returned // what the C function returns
	Out      // one value that C writes
	OutSizes // work sizes that C writes, with the rank of Of
	OutEach  // a value that C writes for each of Of
	OutList  // a list whose length a first call asks for

	Count      // the length of the list Of
	Lengths    // the length of each element of the list Of
	ValueSize  // the size of the value Of
	Rank       // the number of dimensions of the sizes Of
	Errcode    // room for the status of a function that returns an object
	QueryName  // the param_name of an info function
	QueryInput // the size and the address of a sub-group query's input
)

// IsParameter reports whether the role is that of a Go parameter.
func (r Role) IsParameter() bool { return r < Returned }

// IsResult reports whether the role is that of a Go result.
func (r Role) IsResult() bool { return r >= Returned && r < Count }

// IsList reports whether the role is that of a slice which has a count in C.
func (r Role) IsList() bool { return r >= List && r <= Blobs }

// HasRole reports whether any argument has one of the roles.
func (f Function) HasRole(roles ...Role) bool {
	return slices.ContainsFunc(f.Args, func(a Arg) bool { return slices.Contains(roles, a.Role) })
}

// Parameters lists the Go parameters.
func (f Function) Parameters() []Arg {
	return slices.DeleteFunc(slices.Clone(f.Args), func(a Arg) bool { return !a.Role.IsParameter() })
}

// Results lists the Go results before the error.
func (f Function) Results() []Arg {
	return slices.DeleteFunc(append([]Arg{f.Result}, f.Args...), func(a Arg) bool { return !a.Role.IsResult() || a.Type.IsZero() })
}

func (f Function) goType() gocode.Type {
	return gocode.FuncOf(typesOf(f.Parameters()), append(typesOf(f.Results()), gocode.Error)...)
}

func typesOf(args []Arg) (types []gocode.Type) {
	for _, a := range args {
		types = append(types, a.Type)
	}
	return types
}
