package clc

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/c/ccrun"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/text"
)

// doubling defines M0 as a body, and each further macro as two of the one before.
func doubling(body string, levels int) string {
	s := "#define M0 " + body + "\n"
	for i := range levels {
		s += fmt.Sprintf("#define M%d M%d M%[2]d\n", i+1, i)
	}
	return s
}

// broken maps sources to the start of their errors.
var broken = map[string]string{
	"\nkernel void k(flaot x) {}":                                       "a.cl:2: `flaot` is no known type; correct it, declare it, or define it with -D",
	"typedef struct {\nflaot x; } T;\nkernel void k(T t) {}":            "a.cl:2: `flaot` is no known type",
	"kernel void k(global atomic_int *n) {}":                            "a.cl:1: `atomic_int` is no known type in OpenCL C 1.2; give a later version",
	"KERNEL void k(int n) {}":                                           "a.cl:1: `KERNEL` is unknown",
	"kernel int k(int n) {}":                                            "a.cl:1: the kernel k must return void",
	"kernel void k(int) {}":                                             "a.cl:1: the kernel k needs a type and a name",
	"kernel void k(int n, ...) {}":                                      "a.cl:1: the kernel k must list",
	"kernel void k(int n,\nint a b) {}":                                 "a.cl:2: `a` is no known type",
	"\nkernel void k(int int n, float + m) {}":                          "a.cl:2: this is not valid OpenCL C",
	"kernel ALIGN(4) void k(int n) {}":                                  "a.cl:1: the kernel does not read",
	"kernel void k(int n) {}\nkernel void k(int n) {}":                  "a.cl:2: the kernel k is already defined at a.cl:1",
	"constant int n = 1\nkernel void k(int n) {}\n;":                    "a.cl:2: `kernel` cannot stand",
	"typedef struct { int a; } T\nkernel void k(T t) {}":                "a.cl:2: unexpected `{`",
	"\nkernel void k(int n) {\nif (n) {\n}":                             "a.cl:2: the declaration that starts with `kernel` never ends",
	"kernel void k(int n) {\nf(n]; }":                                   "a.cl:2: unexpected `]`",
	"__attribute__((reqd_work_group_size(0, 1, 1))) kernel void k() {}": "a.cl:1: reqd_work_group_size needs three positive",
	"\n#include \"absent.h\"":                                           "a.cl:2: cannot find absent.h to include",
	"#include <g.h>":                                                    "a.cl:1: cannot find g.h",
	"#include \"broken.h\"":                                             "broken.h:1: the comment is never closed",
	"#include \"a.cl\"":                                                 "a.cl:1: a.cl includes itself without end",
	"#ifndef N\n#error give N\n#endif":                                  "a.cl:2: #error give N",
	"\n#if 1\n":                                                         "a.cl:2: this #if has no #endif",
	"#define HAS(x) __has_include(x)\n#if HAS(\"g.h\")\n#endif":         "a.cl:2: a macro hides",
	"<!DOCTYPE html>":                                                   "a.cl:1: this is an HTML",
	"a;\n<<<<<<< HEAD":                                                  "a.cl:2: a merge conflict",
	"abc\x00":                                                           "a.cl:1: this is a binary file",
	"void f() " + strings.Repeat("{", 100):                              "a.cl:1: brackets nest more than 64 deep",
	doubling("x", 40) + "void f() { M40 }":                              "a.cl:42: a macro takes more than",
}

func TestBrokenSources(t *testing.T) {
	for source, want := range broken {
		f := maps.Clone(includes)
		f["a.cl"] = source
		if _, err := read(f, "a.cl", Options{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.200q gives %v; want %s", source, err, want)
		}
	}
}

func TestIncludesThatMultiply(t *testing.T) {
	f := tree{"a.cl": "#if 0\n#include \"0.h\"\n#endif", "40.h": ""}
	for i := range 40 {
		f[strconv.Itoa(i)+".h"] = strings.Repeat(fmt.Sprintf("#include \"%d.h\"\n", i+1), 2) + "//" + strings.Repeat(" a", 500)
	}
	_, err := read(f, "a.cl", Options{})
	testenv.Contains(t, "the error", fmt.Sprint(err), ".h:", "more than 32 MiB")
}

func TestLimits(t *testing.T) {
	for want, source := range map[string]string{
		"a.cl:65: conditions nest more than 64 deep":                                strings.Repeat("#if 0\n", 100),
		"a.cl:200001: the source and its includes have more than 200000 directives": strings.Repeat("#undef A\n", maxDirectives+1),
		"a.cl:50001: the source and its includes declare more than 50000 kernels":   strings.Repeat("typedef int T;\n", maxDeclarations+1),
	} {
		_, err := read(tree{"a.cl": source}, "a.cl", Options{})
		testenv.Contains(t, "the error", fmt.Sprint(err), want)
	}
}

func TestBadArguments(t *testing.T) {
	dir := tree{"a.cl": ""}.write(t)
	for want, options := range map[string]Options{
		"CL2.0, CL3.0 or CL3.1":     {Std: "CLC++"},
		"is not NAME or NAME=VALUE": {Define: []string{"A=1\n#error"}},
		"ends in a backslash":       {Define: []string{`A=\`}},
		"parameters of F":           {Define: []string{"F(1)=2"}},
	} {
		_, err := Read(filepath.Join(dir, "a.cl"), options)
		testenv.Contains(t, "the error", fmt.Sprint(err), want)
	}
	if _, err := Read(filepath.Join(dir, "b.cl"), Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

var errorForm = regexp.MustCompile(`^a\.(cl|h):\d+: \S`)

// checkAnyInput requires a proper error, or types that hold their members.
func checkAnyInput(t *testing.T, f tree) {
	t.Helper()
	p, err := read(f, "a.cl", Options{Std: "CL2.0"})
	if err != nil {
		if message := err.Error(); !errorForm.MatchString(message) || text.Printable(message) != message || strings.Contains(message, ccrun.ErrPatience.Error()) {
			t.Errorf("%q gives the error %q", f, err)
		}
		return
	}
	seen := map[*kernel.Type]bool{nil: true}
	var check func(typ *kernel.Type)
	check = func(typ *kernel.Type) {
		if seen[typ] {
			return
		}
		seen[typ] = true
		if check(typ.Elem); typ.Size <= 0 || typ.Align <= 0 || typ.Size%typ.Align != 0 {
			t.Errorf("%q has a type of size %d and alignment %d", f, typ.Size, typ.Align)
		}
		for _, m := range typ.Members {
			if check(m.Type); m.Offset < 0 || m.Offset+m.Type.Size > typ.Size {
				t.Errorf("%q has the member %s outside its struct", f, m.Name)
			}
		}
	}
	for _, k := range p.Kernels {
		for _, param := range k.Params {
			check(param.Type)
		}
	}
}

// sample has a space between every two tokens.
const sample = "#define N ( 2 * sizeof ( int ) ) \n #if defined ( N ) \n typedef enum e { A , B = A + 1 } E ; \n #endif \n #pragma pack ( 2 ) \n " +
	"typedef struct __attribute__ ( ( packed ) ) s { union { E a ; const char c [ N ] ; } ; float3 __attribute__ ( ( aligned ( 32 ) ) ) v ; } T ; " +
	"typedef global T * P ; /* Doc. */ __attribute__ ( ( reqd_work_group_size ( N , 1 , B ) ) ) " +
	"kernel void k ( P p , local struct s ( * q ) [ 2 ] , read_only image2d_t i ) { }"

// Edits of whole tokens reach errors in the syntax that edits of bytes seldom do.
func TestTokenEdits(t *testing.T) {
	equal(t, "the sample's kernels", len(tree{"a.cl": sample}.program(t, Options{}).Kernels), 1)
	random, pool := rand.New(rand.NewPCG(1, 2)), strings.Split(sample, " ")
	for range 2000 {
		tokens := slices.Clone(pool)
		for range 1 + random.IntN(2) {
			at := random.IntN(len(tokens))
			tokens = slices.Replace(tokens, at, at+random.IntN(2), pool[random.IntN(len(pool)):][:random.IntN(2)]...)
		}
		checkAnyInput(t, tree{"a.cl": strings.Join(tokens, " ")})
	}
}

func FuzzKernels(f *testing.F) {
	f.Add(sample, "")
	f.Add("#define H \"a.h\"\n#if __has_include(\"a.h\")\n#include H\n#else\n#include \"a.h\"\n#endif", "#pragma once\n"+sample)
	for _, form := range forms[:len(forms)-1] {
		f.Add("#include \"a.h\"\n"+form[0], "#ifndef H\n#define H\nenum { B5 = 2 };\n#endif")
	}
	for source := range broken {
		f.Add(source, "")
	}
	f.Fuzz(func(t *testing.T, source, header string) { checkAnyInput(t, tree{"a.cl": source, "a.h": header}) })
}
