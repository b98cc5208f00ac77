package diff

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestConstants(t *testing.T) {
	const a = "constant a 0x1 ¶ "
	check(t, []example{
		{"value", "constant a 0x1", "constant a 0x0", "changed constant a behavior! 0x1 => 0x0"},
		{"32-bit value", "constant a 0x8", "constant a 0x8 / 32=0x4", "changed constant a behavior! 0x8 => 0x8 (0x4 on 32-bit targets)"},
		{"beta value", "constant a 0x1 / beta", "constant a 0x2 / beta", "changed constant a none! 0x1 => 0x2"},
		{"retired beta value", "constant a 0x1 / beta retired", "constant a 0x2 / beta", "changed constant a behavior! 0x1 => 0x2"},
		{"version", "constant X_EXTENSION_VERSION 0x9004", "constant X_EXTENSION_VERSION 0x400000",
			"changed constant X_EXTENSION_VERSION none [version: 0.9.4 -> 1.0.0]"},
		{"family", "constant a 0x1", "constant a 0x1 / family=state shape=State", "changed constant a compile [family: none -> state]"},
		{"kept family", "typedef p int / retired ¶ constant a 0x1 / family=p kept", "constant a 0x1 / family=cl_uint", ""},
		{"kept family dropped", "constant a 0x1 / family=state kept", "constant a 0x1 / shape=new", "changed constant a compile [family: state -> none]"},
		{"other kind", "constant a 0x1", "typedef a int / shape=type", "changed type a compile! [kind: constant -> type]"},
		{"new query", "", a + "query a", "added query a none [query of getInfo: no type yet]"},
		{"lost query", a + "query a cl_uint", "", "removed query a deprecated!"},
		{"first type", a + "query a", "constant a 0x1 / shape=T ¶ query a cl_uint", "changed query a none [first type: cl_uint]"},
		{"first type and value", a + "query a", "constant a 0x2 / shape=T ¶ query a cl_uint",
			"changed query a behavior! [value: 0x1 -> 0x2; first type: cl_uint]"},
		{"query type", a + "query a cl_uint", "constant a 0x1 / shape=T ¶ query a char[]", "changed query a compile! [type: cl_uint -> char[]]"},
		{"raw query typed", a + "query a ?", "constant a 0x1 / shape=T ¶ query a int", "changed query a compile! [type: raw bytes -> int]"},
		{"no query now", a + "query a int", a, "changed query a none! [no longer a query of getInfo]"},
	})
}

func TestSignatures(t *testing.T) {
	const f = "function f int(cl_uint a, cl_uint b, char* c)"
	check(t, []example{
		{"renamed", f, "function f int(cl_uint b, cl_uint z, char* c)",
			"changed function f none [renamed parameter: a -> b; renamed parameter: b -> z]"},
		{"swapped", f, "function f int(cl_uint b, cl_uint a, char* c)", "changed function f behavior! [moved parameter a from place 1 to 2]"},
		{"const added", f, "function f int(cl_uint a, cl_uint b, const char* c)", "changed function f none [retyped parameter c: char* -> const char*]"},
		{"const lost", "function f int(const char* c)", "function f int(char* c)", "changed function f none! [retyped parameter c: const char* -> char*]"},
		{"respelled", f, "function f int(state a, cl_uint b, char* c)", "changed function f none [retyped parameter a: cl_uint -> state]"},
		{"inserted", f, "function f int(cl_uint a, cl_uint n, cl_uint b, char* c) / shape=new", "changed function f compile! [added parameter n (cl_uint)]"},
		{"result and loss", f, "function f void(cl_uint a, char* c) / shape=new",
			"changed function f compile! [retyped result: int -> void; lost parameter b (cl_uint)]"},
		{"unnamed", "function f int(int, int)", "function f int(int, float)", "changed function f none! [retyped parameter 2: int -> float]"},
		{"callback", "function f int(void(*)(int x) cb)", "function f int(void(*)(cl_int y) cb)",
			"changed function f none [retyped parameter cb: void(*)(int x) -> void(*)(cl_int y)]"},
		{"typedef gone", "typedef p cl_ulong ¶ function f int(p* a)", "typedef q cl_ulong ¶ function f int(q* a)",
			"removed type p deprecated! use q ¶ changed function f none! [retyped parameter a: p* -> q*] ¶ added type q none"},
	})
}

func TestTypes(t *testing.T) {
	const outer = " ¶ typedef via s ¶ struct outer via[2] v ¶ struct pointer s* p"
	check(t, []example{
		{"respelled", "typedef t cl_uint", "typedef t unsigned int", "changed type t none [same meaning: cl_uint -> unsigned int]"},
		{"widened", "typedef t cl_uint", "typedef t cl_ulong / shape=new", "changed type t compile! cl_uint => cl_ulong"},

		{"lost field", "struct s int a, int b", "struct s int b / shape=new", "changed struct s compile! [lost field a (int); size: 8 -> 4 bytes]"},
		{"renamed field", "struct s int a, int b", "struct s int a, int c / shape=new", "changed struct s compile! [renamed field: b -> c]"},
		{"union grows a name", "struct s int a", "struct s int a, |float b", "changed struct s none [added field b (float)]"},
		{"member widened", "typedef t cl_uint ¶ struct s t a", "typedef t cl_ulong ¶ struct s t a",
			"changed struct s behavior! [field a: its type t changed; size: 4 -> 8 bytes] ¶ changed type t behavior! cl_uint => cl_ulong"},
		{"member reordered", "struct s int a, int b, int c" + outer, "struct s int b, int c, int a" + outer,
			"changed struct outer behavior! [field v: its type via changed] ¶ changed struct s behavior! [moved field a from place 1 to 3]"},
		{"external", "typedef a int / in=external ¶ typedef b int / in=external ¶ typedef c int / in=external",
			"typedef b int / in=external header=y.h beta ¶ typedef c char / in=external ¶ typedef d int / in=external",
			"changed type c behavior! int => char"},
	})
}

func TestStatus(t *testing.T) {
	check(t, []example{
		{"to beta and changed", "function f int()", "function f void() / beta shape=new",
			"changed function f compile! [retyped result: int -> void] ¶ to-beta function f deprecated!"},
		{"from beta", "constant a 0x1 / beta retired", "constant a 0x1", "from-beta constant a none"},
		{"still beta", "constant a 0x1 / beta retired", "constant a 0x1 / beta", ""},
		{"still retired", "constant a 0x1 / retired", "", ""},
		{"retired", "constant a 0x1", "constant a 0x1 / retired", "removed constant a deprecated!"},
		{"retired in another shape", "constant a 0x1", "constant a 0x1 / retired shape=new", "removed constant a compile!"},
		{"beta lost", "constant a 0x1 / beta", "", "removed constant a none!"},
		{"back", "constant a 0x1 / retired", "constant a 0x1", "added constant a none [was retired]"},
		{"back changed", "constant a 0x1 / retired", "constant a 0x2", "added constant a behavior [was retired as 0x1]"},
		{"deprecated", "constant a 0x1", "constant a 0x1 / deprecated=1.2", "deprecated constant a deprecated [last current in OpenCL 1.2]"},
		{"current again", "constant a 0x1 / deprecated=yes", "constant a 0x1", "changed constant a none [deprecated: yes -> none]"},
		{"promoted", "constant a 0x1", "constant a 0x1 / in=3.1 header=cl.h", "moved constant a none cl_x => 3.1 [header: x.h -> cl.h]"},
		{"extension moved", "extension cl_x ¶ constant a 0x1 ¶ constant b 0x2",
			"extension cl_x / header=y.h ¶ constant a 0x1 / header=y.h ¶ constant b 0x2 / header=z.h",
			"moved constant b none x.h => z.h ¶ moved extension cl_x none x.h => y.h"},
	})
}

func TestSuccessors(t *testing.T) {
	const a, b, c = "constant a 0x2 / family=state", "constant b 0x2 / family=state", "constant c 0x2 / family=state"
	check(t, []example{
		{"renamed", a, b, "renamed constant a deprecated! a => b use b [value 0x2]"},
		{"reused", a, b + " in=cl_y", "reused constant a behavior! a => b [value 0x2 now belongs to cl_y]"},
		{"own extension first", a, b + " in=cl_y ¶ " + c, "renamed constant a deprecated! a => c use c [value 0x2] ¶ added constant b none"},
		{"other family", a, "constant b 0x2 / family=cl_uint", "removed constant a deprecated! ¶ added constant b none"},
		{"retired value", a + " retired", b, "reused constant a behavior! a => b [value 0x2 now belongs to cl_x]"},
		{"retired value in use", a + " retired use=b ¶ " + b, b + " ¶ " + c, "added constant c none"},
		{"synonym", a + " ¶ " + b, b, "removed constant a deprecated! use b"},
		{"value taken over", a + " ¶ constant b 0x3 / family=state", b,
			"changed constant b behavior! 0x3 => 0x2 ¶ removed constant a deprecated! [its value 0x2 now means b]"},
		{"family renamed too", "typedef p int ¶ constant a 0x2 / family=p ¶ constant k 0x3 / family=p",
			"typedef q int ¶ constant b 0x2 / family=q ¶ constant k 0x3 / family=q",
			"renamed constant a deprecated! a => b use b [value 0x2] ¶ removed type p deprecated! use q ¶ changed constant k none [family: p -> q] ¶ added type q none"},
		{"unrelated typedef", "typedef p int", "typedef q int", "removed type p deprecated! ¶ added type q none"},
		{"nested structs", "struct s int a, s* next ¶ struct u s in", "struct t int a, t* next ¶ struct v t in",
			"renamed struct s deprecated! s => t use t ¶ renamed struct u deprecated! u => v use v"},
		{"field of a renamed struct", "struct s int a ¶ struct u s in", "struct t int a ¶ struct u t in",
			"renamed struct s deprecated! s => t use t ¶ changed struct u none! [retyped field in: s -> t]"},
		{"no family", "constant a 0x2", "constant b 0x2", "renamed constant a deprecated! a => b use b [value 0x2]"},
		{"no family elsewhere", "constant a 0x2", "constant b 0x2 / in=cl_y", "removed constant a deprecated! ¶ added constant b none"},
		{"no family twice", "constant a 0x2", "constant b 0x2 ¶ constant c 0x2",
			"removed constant a deprecated! ¶ added constant b none ¶ added constant c none"},
		{"version macros", "constant A_EXTENSION_VERSION 0x2", "constant B_EXTENSION_VERSION 0x2",
			"removed constant A_EXTENSION_VERSION deprecated! ¶ added constant B_EXTENSION_VERSION none"},
		{"renamed to an untyped query", a + " ¶ query a int", b + " ¶ query b",
			"renamed query a deprecated! a => b use b [value 0x2; the new name is a query of getInfo: no type yet]"},
		{"function", "function f int(int a)", "function g int(int b)", "renamed function f deprecated! f => g use g"},
		{"two functions", "function f int() ¶ function g int()", "function h int()",
			"removed function f deprecated! ¶ removed function g deprecated! ¶ added function h none"},
		{"struct", "struct s int a", "struct t int a", "renamed struct s deprecated! s => t use t"},
		{"two typedefs", "typedef p int", "typedef q int ¶ typedef r int", "removed type p deprecated! ¶ added type q none ¶ added type r none"},
	})
}

func TestRowOfARetiredFunctionIsNoChange(t *testing.T) {
	headers, manifest := build(t, "constant a 0x1"), build(t, "constant a 0x1\nquery a int")
	headers.API.Functions, manifest.API.Functions[0].Retired = nil, true
	if changes := append(Compare(headers, manifest), Compare(manifest, headers)...); len(changes) > 0 {
		t.Errorf("got %s", brief(changes))
	}
}

func TestPositions(t *testing.T) {
	before := build(t, "constant gone 0x1\nconstant kept 0x2\nconstant old 0x3\nconstant value 0x4")
	after := build(t, "constant value 0x5\nconstant kept 0x2 / retired\nconstant new 0x3")
	got := map[string]string{}
	for _, c := range Compare(before, after) {
		got[c.Name] = c.Pos.String()
	}
	if want := "map[gone: kept:kept:7 old:new:8 value:value:6]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestJSONKeys(t *testing.T) {
	got, err := json.Marshal(Compare(build(t, "constant x 0x1"), build(t, "constant x 0x0")))
	want := `[{"name":"x","go":"X","kind":"constant","change":"changed","old":"0x1","new":"0x0","origin":"cl_x","breaking":true,"impact":"behavior","goNames":[]}]`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

// Each level doubles the paths to the innermost type, so this ends only if no path is walked twice.
func TestDeepNesting(t *testing.T) {
	nest := func(callback string) Snapshot {
		var b strings.Builder
		fmt.Fprintf(&b, "typedef %s0 int\ntypedef s0 int\nfunction f int(%[1]s80 cb)\n", callback)
		for i := range 80 {
			fmt.Fprintf(&b, "typedef %s%d void(*)(%[1]s%[3]d a, %[1]s%[3]d b) / in=external\n", callback, i+1, i)
			fmt.Fprintf(&b, "struct s%d s%d a, |s%[2]d b\n", i+1, i)
		}
		return build(t, b.String())
	}
	want := "removed type p0 deprecated!\nchanged function f none! [retyped parameter cb: p80 -> q80]\nadded type q0 none"
	if got := brief(Compare(nest("p"), nest("q"))); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
