package bind_test

import (
	"cmp"
	"fmt"
	"go/build/constraint"
	"go/constant"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/kernel/bind"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/testenv"
)

var (
	speller = gocode.Speller{Words: map[string]string{"id": "ID"}}

	char    = &kernel.Type{Kind: kernel.Scalar, Name: "char", Size: 1, Number: model.Primitive{Size: 1, Signed: true}}
	boolean = &kernel.Type{Kind: kernel.Scalar, Name: "bool", Size: 1, Number: model.Primitive{Size: 1}}
	half    = &kernel.Type{Kind: kernel.Scalar, Name: "half", Size: 2, Number: model.Primitive{Size: 2, Float: true}}
	float   = &kernel.Type{Kind: kernel.Scalar, Name: "float", Size: 4, Number: model.Primitive{Size: 4, Float: true}}
	float3  = &kernel.Type{Kind: kernel.Vector, Name: "float3", Size: 16, Elem: float, Len: 3}
)

func member(name string, t *kernel.Type, offset int) kernel.Member {
	return kernel.Member{Name: name, Type: t, Offset: offset}
}

func record(kind kernel.Kind, name string, size int, members ...kernel.Member) *kernel.Type {
	return &kernel.Type{Kind: kind, Name: name, Size: size, Members: members}
}

func enum(name string, constants ...string) *kernel.Type {
	t := &kernel.Type{Kind: kernel.Enum, Name: name, Size: 4, Number: model.Primitive{Size: 4, Signed: true}}
	for i, c := range constants {
		t.Enumerators = append(t.Enumerators, kernel.Enumerator{Name: c, Value: int64(i - 1)})
	}
	return t
}

// using returns a program whose one kernel takes values of the types.
func using(path string, types ...*kernel.Type) *kernel.Program {
	k := kernel.Kernel{Name: "run"}
	for i, t := range types {
		k.Params = append(k.Params, kernel.Param{Name: fmt.Sprint("x", i), Type: t})
	}
	return &kernel.Program{Path: path, Kernels: []kernel.Kernel{k}}
}

func mustBind(t *testing.T, programs ...*kernel.Program) *bind.Package {
	t.Helper()
	pkg, err := bind.Bind(programs, speller, "cl")
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

// expect compares a list, with each item as show writes it.
func expect[T any](t *testing.T, items []T, show func(T) string, want string) {
	t.Helper()
	var shown []string
	for _, item := range items {
		shown = append(shown, show(item))
	}
	if got := strings.Join(shown, "; "); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func findingName(f model.Finding) string  { return f.Name }
func showConstant(c bind.Constant) string { return c.Name + "=" + string(c.Value) }

// showStruct writes the fields with their offsets and padding, and then the accessors.
func showStruct(s bind.Struct) string {
	var parts []string
	for _, f := range s.Fields {
		parts = append(parts, fmt.Sprintf("%s %s@%d", f.Name, f.Type, f.Offset[0]))
		if f.Padding[0] > 0 {
			parts = append(parts, fmt.Sprintf("%s+%d", f.PaddingName, f.Padding[0]))
		}
	}
	for _, a := range s.Accessors {
		parts = append(parts, fmt.Sprintf("%s() %s@%d", a.Name, a.Type, a.Offset[0]))
	}
	return s.Name + "{" + strings.Join(parts, ", ") + "}"
}

func TestProgramNames(t *testing.T) {
	pkg := mustBind(t, using("cl/body_id.cl"), using("2d-blur.cl"), using("_a.b_test.cl"), using("add_one.cl"), using("addOne.cl"),
		using("body.cl", record(kernel.Struct, "body", 4, member("x", float, 0))))
	expect(t, pkg.Programs, func(p bind.Program) string { return p.Name + " " + p.Build + " " + p.File },
		"BodyID BuildBodyID body_id_cl.go; X2dBlur BuildX2dBlur 2d-blur_cl.go; ABTest BuildABTest a_b_test_cl.go; "+
			"X_add_one BuildX_add_one add_one_cl.go; X_addOne BuildX_addOne addOne_cl.go; "+
			"BodyProgram BuildBodyProgram body_cl.go")
}

func TestMethodNames(t *testing.T) {
	program := &kernel.Program{Path: "a.cl"}
	for _, name := range strings.Fields("find_id release read_byte add_one addOne") {
		program.Kernels = append(program.Kernels, kernel.Kernel{Name: name})
	}
	pkg := mustBind(t, program)
	expect(t, pkg.Programs[0].Methods, func(m bind.Method) string { return m.Name },
		"FindID; ReleaseKernel; ReadByteKernel; X_add_one; X_addOne")
	expect(t, pkg.Findings, findingName, "")
}

func TestParameters(t *testing.T) {
	params := []kernel.Param{
		{Name: "queue", Type: half},
		{Name: "range", Passing: kernel.InBuffer, Type: &kernel.Type{Kind: kernel.Array, Size: 32, Elem: float3, Len: 2}},
		{Name: "a_b", Passing: kernel.InBuffer},
		{Name: "aB", Passing: kernel.InLocalMemory},
		{Name: "tile", Passing: kernel.InLocalMemory, Type: float},
		{Name: "picture", Passing: kernel.AsImage},
		{Name: "how", Passing: kernel.AsSampler},
	}
	pkg := mustBind(t, &kernel.Program{Path: "a.cl", Kernels: []kernel.Kernel{{Name: "run", Params: params}}})
	expect(t, pkg.Programs[0].Methods[0].Params,
		func(p bind.Param) string { return fmt.Sprintf("%s %s %s", p.Name, p.Type, p.Wrapper) },
		"queueArg cl.Half ValueArg; rangeArg *cl.Buffer[[2]cl.Float3] BufferArg; aB cl.Mem HandleArg; "+
			"aB_ cl.Local[byte] LocalArg; tile cl.Local[float32] LocalArg; picture cl.Image HandleArg; how cl.Sampler HandleArg")
}

func TestLayouts(t *testing.T) {
	const Struct, Union = kernel.Struct, kernel.Union
	c, f := member("c", char, 0), member("f", float, 0)
	padded := record(Struct, "padded", 8, c, member("f", float, 4))
	for want, typ := range map[string]*kernel.Type{
		"S{C int8@0, _+15, V cl.Float3@16}":                                       record(Struct, "s", 32, c, member("v", float3, 16)),
		"S{C int8@0, bytesOfF [4]byte@1, F() float32@1}":                          record(Struct, "s", 5, c, member("f", float, 1)),
		"S{bytesOfF [4]byte@0, C int8@4, F() float32@0}":                          record(Struct, "s", 5, f, member("c", char, 4)),
		"U{C int8@0, restOfC+3, F() float32@0}":                                   record(Union, "u", 4, c, f),
		"U{bytesOfB [1]byte@0, B() bool@0, C() int8@0}":                           record(Union, "u", 1, member("b", boolean, 0), c),
		"S{Inner SInner@0}; SInner{F float32@0}":                                  record(Struct, "s", 4, member("inner", record(Struct, "", 4, f), 0)),
		"S{X_c int8@0, X_C int8@1}":                                               record(Struct, "s", 2, c, member("C", char, 1)),
		"S{X float32@0, F float32@4, C() int8@4}":                                 record(Struct, "s", 8, member("x", float, 0), member("", record(Union, "", 4, f, c), 4)),
		"U{X_set_f float32@0, X_f() float32@0}":                                   record(Union, "u", 4, member("set_f", float, 0), f),
		"Padded{C int8@0, _+3, F float32@4}; U{bytesOfP [8]byte@0, P() Padded@0}": record(Union, "u", 8, member("p", padded, 0)),
	} {
		expect(t, mustBind(t, using("a.cl", typ)).Structs, showStruct, want)
	}
}

func TestMemberNamedStringLeavesNoRoomForTheMethod(t *testing.T) {
	pkg := mustBind(t, using("x.cl",
		record(kernel.Struct, "a", 1, member("text", char, 0)),
		record(kernel.Struct, "b", 1, member("string", char, 0)),
		record(kernel.Union, "c", 1, member("text", char, 0), member("string", char, 0))))
	expect(t, pkg.Structs, func(s bind.Struct) string { return fmt.Sprint(s.HasString) }, "true; false; false")
}

func TestMemberAvoidsAMethodThatVetChecks(t *testing.T) {
	pkg := mustBind(t, using("x.cl",
		record(kernel.Union, "u", 1, member("write_byte", char, 0), member("read_byte", char, 0))))
	expect(t, pkg.Structs, func(s bind.Struct) string { return s.Fields[0].Name + " " + s.Accessors[0].Name },
		"WriteByte X_read_byte")
}

func TestProgramsShareATypeAndItsFindings(t *testing.T) {
	state := func() *kernel.Type {
		return record(kernel.Struct, "state", 2, member("t", char, 0), member("T", char, 1))
	}
	a, b := using("a.cl", state()), using("b.cl", state())
	a.Findings, b.Findings = []model.Finding{{Name: "shared"}}, []model.Finding{{Name: "shared"}}
	pkg := mustBind(t, a, b)
	expect(t, pkg.Structs, func(s bind.Struct) string { return s.Name }, "State")
	expect(t, pkg.Findings, findingName, "shared")
}

func TestDifferentTypesOfOneName(t *testing.T) {
	holding := func(name string, of *kernel.Type) *kernel.Type {
		return record(kernel.Struct, name, of.Size, member("x", of, 0))
	}
	variant := func(name string, types ...*kernel.Type) *kernel.Program {
		program := using("a.cl", types...)
		program.Variant = name
		return program
	}
	for want, programs := range map[string][]*kernel.Program{
		"AP{X float32@0}; BP{X int8@0}; CP{X int8@0}": {
			using("a.cl", holding("p", float)), using("b.cl", holding("p", char)), using("c.cl", holding("p", char))},
		"AP{X float32@0}; AQ{X AP@0}; BP{X int8@0}; BQ{X BP@0}": {
			using("a.cl", holding("q", holding("p", float))), using("b.cl", holding("q", holding("p", char)))},
		"AP{X APX@0}; APX{X float32@0}; BP{X BPX@0}; BPX{X int8@0}": {
			using("a.cl", holding("p", holding("", float))), using("b.cl", holding("p", holding("", char)))},
		"A_P{X int8@0}; A_p{X float32@0}":  {using("a.cl", holding("p", float), holding("P", char))},
		"A_p{X float32@0}; A_p_{X int8@0}": {using("a.cl", holding("p", float), holding("p", char))},
		"AP{X int8@0}; A_p{X float32@0}; BP{X int8@0}": {
			using("a.cl", holding("p", float)), using("b.cl", holding("p", char), holding("a_p", char))},
		"AOneP{X float32@0}; ATwoP{X int8@0}": {variant("One", holding("p", float)), variant("Two", holding("p", char))},
		"AP{X float32@0}; BP{X int8@0}": {
			variant("One", holding("p", float)), variant("Two", holding("p", float)), using("b.cl", holding("p", char))},
	} {
		expect(t, mustBind(t, programs...).Structs, showStruct, want)
		slices.Reverse(programs)
		expect(t, mustBind(t, programs...).Structs, showStruct, want)
	}
	pkg := mustBind(t, using("a.cl", enum("mode", "ON")), using("b.cl", enum("mode", "ON", "OFF")))
	expect(t, slices.Concat(pkg.Enums[0].Constants, pkg.Enums[1].Constants), showConstant, "AModeOn=-1; BModeOn=-1; Off=0")
}

// Every set of up to three scopes is tried under every set of tags, with and without tests.
func TestATypeIsOnceInEachBuildThatNeedsIt(t *testing.T) {
	var all []kernel.Scope
	for _, tags := range []string{"", "a", "!a", "b", "a && !b", "a || b"} {
		all = append(all, kernel.Scope{Tags: tags}, kernel.Scope{Tags: tags, IsTest: true})
	}
	count := func(scopes []kernel.Scope, build int) (n int) {
		for _, s := range scopes {
			expression, err := constraint.Parse("//go:build " + cmp.Or(s.Tags, "a || !a"))
			if err != nil {
				t.Fatal(s.Tags, err)
			}
			if expression.Eval(func(tag string) bool { return build&(1<<(tag[0]-'a')) != 0 }) && (!s.IsTest || build >= 4) {
				n++
			}
		}
		return n
	}
	for i, n := 0, len(all); i < n*n*n; i++ {
		scopes := []kernel.Scope{all[i%n], all[i/n%n], all[i/n/n]}
		var programs []*kernel.Program
		for j, scope := range scopes {
			programs = append(programs, using(fmt.Sprint("p", j, ".cl"), enum("mode")))
			programs[j].Scope = scope
		}
		declared := mustBind(t, programs...).Enums[0].Scopes
		for build := range 8 {
			if got, want := count(declared, build), min(count(scopes, build), 1); got != want {
				t.Fatalf("for %v, build %d has %d of %v", scopes, build, got, declared)
			}
		}
	}
}

func TestClashesThatFail(t *testing.T) {
	first := using("a.cl")
	for want, second := range map[string]*kernel.Program{
		"needs the Go name A, and so does the program a.cl": using("sub/a.cl"),
		"needs the Go name BuildA":                          using("build_a.cl"),
	} {
		_, err := bind.Bind([]*kernel.Program{first, second}, speller, "cl")
		testenv.Contains(t, "the error", fmt.Sprint(err), want)
	}
	_, err := bind.Bind([]*kernel.Program{using("addone.cl"), using("addOne.cl")}, speller, "cl")
	testenv.Contains(t, "the error", fmt.Sprint(err), "its Go file would be addOne_cl.go")
}

func TestEnumConstants(t *testing.T) {
	pkg := mustBind(t, using("a.cl", record(kernel.Struct, "sphere", 4, member("r", float, 0)),
		enum("shape", "NONE", "SPHERE", "UNIT_CUBE", "flat", "FLAT"), enum("wrap", "none")))
	expect(t, pkg.Enums[0].Constants, showConstant, "ShapeNone=-1; ShapeSphere=0; UnitCube=1; Shape_flat=2; Shape_FLAT=3")
	expect(t, pkg.Enums[1].Constants, showConstant, "WrapNone=-1")
	expect(t, pkg.Findings, findingName, "")
}

func TestMacroConstants(t *testing.T) {
	program := using("a.cl", record(kernel.Struct, "a_tile", 4, member("x", float, 0)))
	program.Macros = []kernel.Macro{
		{Name: "ALL", Value: constant.MakeUint64(1<<64 - 1)},
		{Name: "TWO", Value: constant.ToFloat(constant.MakeInt64(2))},
		{Name: "VAST", Value: constant.MakeFloat64(-1e300)},
		{Name: "TILE", Value: constant.MakeInt64(8)},
	}
	pkg := mustBind(t, program)
	expect(t, pkg.Programs[0].Constants, showConstant, "AAll=18446744073709551615; ATwo=2.0; AVast=-1e+300; A_TILE=8")
	expect(t, pkg.Findings, findingName, "")
}
