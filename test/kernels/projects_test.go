package kernels_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

func TestJoinedFilesVariantsAndParameters(t *testing.T) {
	sh := withOwnCache(newModule(t, testdata(t, "rig", "projects")))
	sh.Write("generate.go", withLines("gpu",
		"tuned.cl --variant Float:REAL=float --variant Double:REAL=double --param GROUP --param UNROLL",
		"numbers.cl --param P_*",
		"second.cl first.cl --name Joined --prelude common.h --export BASE --export F* --export header"))
	sh.Run("go", "generate")
	runTests(sh, testenv.PoCL, testenv.Intel, testenv.PoCL7, testenv.Oclgrind) // rusticl has no double
}

const typed = "#define N 2\nkernel void run(global A *a, B b) {}\n"

func TestBadChoicesChangeNothing(t *testing.T) {
	sh := newShell(t, testuser.Tree{
		"a.cl": typed, "t2.h": "",
		"b.cl": "#define N 1\n#undef N\n#define N 2\n" + plain,
		"c.cl": "#define N 2\n#define TEXT(x) #x\n#define PASTE(a, b) a##b\n" +
			"#define QUOTED(x) TEXT(x)\n#define NAME(n) QUOTED(PASTE(t, n).h)\n#include NAME(N)\n" + plain,
	})
	kernels(sh, "a.cl", "-DA=int", "-DB=int").Exits(0)
	before := sh.Tree(".")
	for args, want := range map[string]string{
		"a.cl --param M":                    `--param "M" matches no macro of a.cl`,
		"a.cl --param A":                    "use --variant for a type",
		"a.cl --param [":                    `"[" is no pattern`,
		"a.cl --export N --export point":    `--export "point" matches no`,
		"a.cl --variant X: --variant x:":    "two variants have the name x",
		"a.cl --variant X: --variant Y:A=z": "(in the variant Y)",
		"a.cl --variant ../x:":              `--variant "../x" is no name`,
		"a.cl --name a/b":                   `--name "a/b" is no name`,
		"a.cl --prelude a.cl":               "every file is a prelude",
		"a.cl --prelude none.h":             "none.h",
		"b.cl --param N":                    "b.cl:3: the parameter N has several values",
		"c.cl --param N":                    "N cannot be a parameter, because it names an included file",

		"a.cl --param N --variant X:N=1 --variant Y:N=1.5": "N of a.cl is an integer in one variant and not in another",
	} {
		outcome := kernels(sh, append(strings.Fields(args), "-DA=int", "-DB=int")...).Says(want)
		if !maps.Equal(sh.Tree("."), before) {
			t.Fatalf("%s has changed files: %v", args, outcome)
		}
	}
}

func TestWhenVariantsAreGeneric(t *testing.T) {
	sh := newShell(t, testuser.Tree{"a.cl": typed + "#ifdef MORE\nkernel void more(void) {}\n#endif\n"})
	generate := func(variants string) testuser.Outcome {
		flags := strings.ReplaceAll(" "+variants, " ", " --variant ")
		return kernels(sh, strings.Fields("a.cl --strict --param N"+flags)...).Exits(0)
	}
	for variants, why := range map[string]string{
		"X:A=int,B=int":                               "there is only one variant",
		"X:A=int,B=int Y:A=int,B=int":                 "the kernels have the same Go types",
		"X:A=float3,B=int Y:A=float4,B=int":           "the kernels have the same Go types",
		"X:A=int,B=int Y:A=long,B=int,MORE":           "AX and AY differ in their kernels",
		"X:A=int,B=int Y:A=long,B=char":               "the variants differ in more than one type: the parameter b of run has int32 or int8",
		"X:A=int,B=int Y:A=long,B=long Z:A=int,B=int": "both AX and AZ would have int32 for T",
	} {
		generate(variants).Says("there is no generic A[T], because " + why)
	}
	generate("X:A=int,B=int Y:A=float4,B=int,N=8")
	testuser.Contains(t, "the first variant's file", sh.Read("a_x_cl.go"),
		"type A[T int32 | cl.Float4] ", "a *cl.Buffer[T], b int32) error",
		"func DefaultAXParams()", "func DefaultAYParams()", "N: 8,")
}
