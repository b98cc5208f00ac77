package clc

import (
	"fmt"
	"go/constant"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/testenv"
)

func TestSampleFiles(t *testing.T) {
	cases := testenv.Root("test", "kernels", "testdata", "cases")
	p := agreeWithClang(t, filepath.Join(cases, "signatures.cl"), Options{})
	equal(t, "signatures.cl", signatures(p), "alone(first int) paired(first int, second int) line12(values *float, tint float4) "+
		"rows(pattern *[6]uchar, palette *float4, any *void) copy(from image, to image, how sampler, tile local float4)[8 8 1] nothing()")

	p = agreeWithClang(t, filepath.Join(cases, "layouts.cl"), Options{})
	var sizes []int
	for _, param := range p.Kernels[0].Params {
		sizes = append(sizes, param.Type.Size)
	}
	equal(t, "the sizes in layouts.cl", fmt.Sprint(sizes), "[48 12 24 384 24 16 128 32 32 25 12]")
	equal(t, "one Type for each struct", p.Kernels[0].Params[6].Type.Members[1].Type, p.Kernels[0].Params[0].Type)

	p = agreeWithClang(t, filepath.Join(cases, "refused.cl"), Options{})
	equal(t, "refused.cl", signatures(p), "f(p *packed_by_operator:5{a@0 char, b@1 int})")
	equal(t, "its findings", len(p.Findings), 5)
}

// forms are the ways in which kernels are written, each with what it declares. Their names differ, so that they make one file.
var forms = [][2]string{
	{"__kernel void a1(unsigned n, long int l, signed char c, unsigned short s, __global half *h) {}", "a1(n uint, l long, c char, s ushort, h *half)"},
	{"void kernel a2(float global const *restrict const p, volatile local int *q, private const int n) {}", "a2(p *float, q local int, n int)"},
	{"kernel void a3(global float p[], constant int q[4][2]) {}", "a3(p *float, q *[2]int)"},
	{"kernel void a4() {};", "a4()"},
	{"typedef global const float in; typedef in *ins, one; kernel void a5(const ins p, one *q) {}", "a5(p *float, q *float)"},
	{"typedef float row[4]; typedef const row crow; kernel void a6(global crow *p, global row q) {}", "a6(p *[4]float, q *float)"},
	{"typedef write_only image2d_t target; kernel void a7(target t, image3d_t i, const sampler_t s) {}", "a7(t image, i image, s sampler)"},
	{"typedef unsigned int uint; kernel void a8(uint n) {}", "a8(n uint)"},
	{"kernel void a9(global float __attribute__((aligned(16))) *p, int n __attribute__((unused))) {}", "a9(p *float, n int)"},

	{"struct b1s { int x; }; kernel void b1(struct b1s s) {}", "b1(s b1s:4{x@0 int})"},
	{"typedef struct b2s b2t; struct b2s { int x; }; kernel void b2(global struct b2s *s) {}", "b2(s *b2t:4{x@0 int})"},
	{"constant struct b3s { int x; } table[] = {{1}, {2}}; kernel void b3(global struct b3s *table) {}", "b3(table *b3s:4{x@0 int})"},
	{"typedef struct { char c; union { int i; struct { short lo, hi; }; }; struct { float f; } in[2], out; } b4t; kernel void b4(b4t s) {}",
		"b4(s b4t:20{c@0 char, @4 :4{i@0 int, @0 :4{lo@0 short, hi@2 short}}, in@8 [2]:4{f@0 float}, out@16 :4{f@0 float}})"},
	{"enum { B5 = 2 }; typedef struct { char b5t[B5 * sizeof(float3)]; } b5t, *b5p; kernel void b5(global b5t *b5p) {}", "b5(b5p *b5t:32{b5t@0 [32]char})"},
	{"enum b6e { DOWN = -1, LEVEL, UP = 'a', }; kernel void b6(enum b6e e) {}", "b6(e b6e:4{DOWN=-1, LEVEL=0, UP=97})"},
	{"typedef enum { TOP = 0x80000000 } b7e; kernel void b7(global b7e *e) {}", "b7(e *b7e:4{TOP=2147483648})"},
	{"typedef const struct { int x; } b8t; kernel void b8(global b8t *s) {}", "b8(s *b8t:4{x@0 int})"},
	{"#define PACK 2\n#pragma pack(PACK)\nstruct b9s { char c; int i; };\n#pragma pack()\nkernel void b9(struct b9s s) {}", "b9(s b9s:6{c@0 char, i@2 int})"},
	{"typedef struct { size_t n; global int *p; } unused; typedef struct { int x; } late;\n#define late float\nkernel void b10(late x) {}", "b10(x float)"},
	{"typedef struct { int width; } b11t; kernel void b11(b11t s) {}\n#define width height", "b11(s b11t:4{width@0 int})"},

	{"#define W 4\nkernel __attribute__((vec_type_hint(float4), reqd_work_group_size(2 * W, B5, 1u))) void c1(void) {}", "c1()[8 2 1]"},
	{"kernel __attribute__((reqd_work_group_size(3, 1, 1))) void c2(int); kernel void c2(int n) {}", "c2(n int)[3 1 1]"},
	{"kernel void c8(int); void c8(int n) {}", "c8(n int)"},
	{"__kernel_exec(64, float4) void c3(int n) {}", "c3(n int)"},
	{"#define HEAD(name, ...) kernel void name(__VA_ARGS__)\nHEAD(c4, int a,\n#ifdef NO\nint b\n#else\nfloat b\n#endif\n) {}", "c4(a int, b float)"},
	{"#define UPDATE(op) n op##= 2\nkernel void c5(int n) { UPDATE(+); UPDATE(<<); float θ = 1, $a = θ; }", "c5(n int)"},
	{"#if __OPENCL_C_VERSION__ < CL_VERSION_2_0 && defined(cl_khr_fp64) && !false\nkernel void c6(double d) {}\n#endif", "c6(d double)"},
	{"constant int many[] = {\n" + strings.Repeat("1, 2, 3, 4, 5, 6, 7, 8,\n", 4000) + "};\nkernel void c7(int pipe) {}", "c7(pipe int)"},
}

func TestForms(t *testing.T) {
	var source strings.Builder
	var want []string
	for _, form := range forms {
		source.WriteString(form[0] + "\n")
		want = append(want, form[1])
	}
	f := tree{"a.cl": source.String()}
	p := f.program(t, Options{})
	if equal(t, "the kernels", signatures(p), strings.Join(want, " ")); len(p.Findings) > 0 {
		t.Errorf("got the findings %v", p.Findings)
	}
	agreeWithClang(t, filepath.Join(f.write(t), "a.cl"), Options{})
}

func TestLaterVersions(t *testing.T) {
	dir := tree{"a.cl": `
		typedef struct { atomic_uint count; } counter;
		global int total = 0;
		kernel void k(volatile global atomic_int *n, global counter *c, read_write image2d_t i) { int (^f)(void) = ^{ return 1; }; }
		kernel void piped(read_only pipe int p) {}
		kernel void queued(queue_t q) {}`}.write(t)
	for _, std := range []string{"CL2.0", "CL3.0"} {
		p := agreeWithClang(t, filepath.Join(dir, "a.cl"), Options{Std: std})
		equal(t, std, signatures(p), "k(n *int, c *counter:4{count@0 uint}, i image)")
	}
}

func TestWhatIsLeftOut(t *testing.T) {
	for source, want := range map[string]string{
		"\nkernel void k(size_t n) {}":                       "`size_t` has a size that depends on the device; use uint",
		"\nkernel void k(bool b) {}":                         "the parameter b is a bool",
		"\nkernel void k(float *p) {}":                       "add global, constant or local",
		"\nkernel void k(local int n) {}":                    "is local, but no pointer",
		"\nkernel void k(global int *global *p) {}":          "a pointer in memory has a size",
		"\nkernel void k(global image2d_t *p) {}":            "`image2d_t` can only be a parameter",
		"\nkernel void k(global struct s *p) {}":             "no definition; define it, or point at void",
		"\nkernel void k(struct { int a; } s) {}":            "defines its type in place",
		"\nkernel void k(unsigned long long n) {}":           "longer than `long`",
		"\nkernel void k(__vendor_t n) {}":                   "`__vendor_t` is used in a way",
		"\nkernel void k(float θ) {}":                        "ASCII",
		"\nkernel __attribute__((overloadable)) void k() {}": "`overloadable`",

		"typedef struct { int a : 3; } T;":                                 "a bit-field at a.cl:1",
		"typedef global int *P; typedef struct { P p; } T;":                "a pointer in memory at a.cl:1",
		"typedef struct s T; struct s { T *next; };":                       "a pointer in a struct",
		"typedef struct { int n; float rest[]; } T;":                       "has no fixed length",
		"typedef struct { } T;":                                            "has no members",
		"typedef struct { char a[sizeof(void *)]; } T;":                    "a pointer at a.cl:1",
		"typedef struct { char a[1 << 16][1 << 16]; } T;":                  "2 GiB",
		"constant int N = 4; typedef struct { char a[N]; } T;":             "`N` at a.cl:1 has a value that clbind does not know",
		"typedef struct { char a[ORDER]; } T;":                             "define it with -D",
		"typedef struct { struct inner { int a; }; int b; } T;":            "a tag and no name",
		"typedef struct { int a; _Static_assert(1, \"\"); } T;":            "`_Static_assert`",
		"typedef struct { int a; } T[2];":                                  "a type with no name",
		"typedef enum __attribute__((packed)) { A } T;":                    "an enum that is packed",
		"typedef enum : uchar { A } T;":                                    "an enum with a type of its own",
		"typedef enum { A = 1L << 40 } T;":                                 "no integer of 32 bits",
		"typedef struct { int a __attribute__((aligned(8))), b; } T;":      "one name at a time",
		"struct __attribute__((packed)) s; typedef struct s { int a; } T;": "stands apart",
		"_Pragma(\"pack(push, label, 1)\") typedef struct { int a; } T;":   "#pragma pack",
		"typedef struct { int a; _Pragma(\"pack(1)\") char b; int c; } T;": "#pragma pack",
		"typedef int I __attribute__((aligned(8))); typedef I T[2];":       "aligned to more than their size",
		"typedef int T __attribute__((aligned(8), aligned(16)));":          "given twice",
		"typedef int T __attribute__((vector_size(16)));":                  "`vector_size`",
		"typedef char T" + strings.Repeat("[1]", maxTypeDepth+1) + ";":     "nests more than 100 deep",
	} {
		if !strings.Contains(source, "kernel") {
			source += "\nkernel void k(global T *p) {}"
		}
		p := tree{"a.cl": source + "\nkernel void other(int n) {}"}.program(t, Options{})
		equal(t, source, signatures(p), "other(n int)")
		if len(p.Findings) != 1 {
			t.Errorf("%s has the findings %v", source, p.Findings)
			continue
		}
		f := p.Findings[0]
		equal(t, source, f, model.Finding{Kind: model.Skipped, Name: "k", Pos: model.Pos{File: "a.cl", Line: 2}, Message: f.Message})
		testenv.Contains(t, source, f.Message, "the kernel k is left out: ", want, "; ")
	}
}

func TestKernelOfAnExtension(t *testing.T) {
	f := tree{"a.cl": "#ifdef cl_acme_turbo\nkernel __attribute__((unused)) void k(int n) {} void helper() {}\n#endif\n#if 0\nkernel void old(int n) {}\n#endif"}
	p := f.program(t, Options{})
	if len(p.Kernels) != 0 || len(p.Findings) != 1 || p.Findings[0].Kind != model.Notice || p.Findings[0].Pos.Line != 2 {
		t.Errorf("got %v and %v", p.Kernels, p.Findings)
	}
	p = f.program(t, Options{Define: []string{"cl_acme_turbo"}})
	equal(t, "with -D", signatures(p), "k(n int)")
	equal(t, "on a device that lacks the extension", preprocessed(t, Options{}, "", p.Source), preprocessed(t, Options{}, "", ""))
}

func TestComments(t *testing.T) {
	for above, want := range map[string]string{
		"// One.\n//\n//   Two.\n":                  "One.||  Two.",
		"// A licence.\n\n/// One.\n":               "One.",
		"// A section.\n\n":                         "",
		"int f(void); // Of f.\n":                   "",
		"// Of N.\n#define N 1\n":                   "",
		"/**\n * One.\n *\n * * Two.\n */\n":        "One.||* Two.",
		"/* One,\n   two. */ ":                      "One,|two.",
		"/*******\n * One.\n *******/\n// ------\n": "One.",
		"/**/\n":                             "",
		"#if 0\n// Old.\n#endif\n":           "",
		"// One.\n__attribute__((unused))\n": "One.",
		"// One.\nkernel void k(void);\n\n":  "One.",
		"void f(void) {\n// Inside.\n}\n":    "",
	} {
		p := tree{"a.cl": above + "kernel void k(void) {}"}.program(t, Options{})
		equal(t, above, strings.Join(p.Kernels[0].Comment, "|"), want)
	}
}

func TestMacros(t *testing.T) {
	f := tree{"a.h": "#define OF_HEADER 3\n#define LATE EPSILON", "a.cl": `
		#ifndef GUARD
		#define GUARD 1
		#include "a.h"
		#ifndef TILE
		#define TILE 64
		#endif
		typedef struct { float3 p; } body;
		enum { SEVEN = 7 };
		#define AREA (TILE * TILE + OF_HEADER)
		#define SIZE sizeof(body) + SEVEN
		#define MASK (~0u)
		#define ALL ULONG_MAX
		#define LEAST LONG_MIN
		#define BYTE ((uchar)300)
		#define LETTER 'a'
		#define TENTH 0.1f
		#define THIRD (1.0f / 3)
		#define TWO 2.0
		#define TAU (2 * M_PI)
		#define CUT ((int)-2.5f)
		#define WIDE (1UL << 40)

		#define EMPTY
		#define NAME "text"
		#define REAL float
		#define TWICE(x) 2
		#define PAIR (float2)(1, 2)
		#define SPLAT ((float2)(1))
		#define ID get_global_id(0)
		#define HUGE (1.0f / 0)
		#define WORD sizeof(size_t)
		#define HERE __LINE__
		#define WRAPPED (1 << (33))
		#ifndef INFINITY
		#define INFINITY 1e30f
		#endif
		#define GONE 1
		#undef GONE

		#define STEP 1
		#undef STEP
		#define STEP 2
		#ifdef cl_khr_fp64
		#define HAS_DOUBLE
		#define ONLY 5
		#endif
		#ifdef HAS_DOUBLE
		#define EPSILON 1e-15
		typedef double real;
		#else
		#define EPSILON 1e-6f
		#endif
		#define SMALL (LATE * 2)
		typedef struct { real r; } holder;
		#define HOLDER_BYTES sizeof(holder)
		kernel void k(void) {}
		#endif`}
	options := Options{Define: []string{"TILE=4", "TILE=8", "FLAG", "F(x)=x", "TEXT=abc"}}
	p := f.program(t, options)
	var got, noticed []string
	for _, m := range p.Macros {
		got = append(got, fmt.Sprintf("%s=%v", m.Name, m.Value))
		if isFloat := slices.Contains([]string{"TENTH", "THIRD", "TWO", "TAU"}, m.Name); isFloat != (m.Value.Kind() == constant.Float) {
			t.Errorf("%s is a %v", m.Name, m.Value.Kind())
		}
	}
	equal(t, "the macros", strings.Join(got, " "), "TILE=8 FLAG=1 AREA=67 SIZE=23 MASK=4294967295 ALL=18446744073709551615 "+
		"LEAST=-9223372036854775808 BYTE=44 LETTER=97 TENTH=0.1 THIRD=0.333333 TWO=2 TAU=6.28319 CUT=-2 WIDE=1099511627776 ONLY=5")
	for _, f := range p.Findings {
		noticed = append(noticed, f.Name)
	}
	equal(t, "the notices", strings.Join(noticed, " "), "STEP EPSILON SMALL HOLDER_BYTES")
	agreeWithClang(t, filepath.Join(f.write(t), "a.cl"), options)
}

func TestWholeFloatIsExact(t *testing.T) {
	p := tree{"a.cl": "#define LIMIT 2147483648.0f"}.program(t, Options{})
	equal(t, "LIMIT", p.Macros[0].Value.ExactString(), "2147483648")
}

func TestDefinitionWithAValueIsNoFeature(t *testing.T) {
	agreeWithClang(t, filepath.Join(tree{"a.cl": "kernel void k(cl_real x) {}"}.write(t), "a.cl"), Options{Define: []string{"cl_real=float"}})
}

func TestManyMacros(t *testing.T) {
	const count = 10_000
	var source strings.Builder
	for i := range count {
		fmt.Fprintf(&source, "#define M%d (BASE + (%[1]du << 2))\n", i)
	}
	p := tree{"a.cl": "enum { BASE = 1 };\n" + source.String()}.program(t, Options{})
	equal(t, "the number of constants", len(p.Macros), count)
	for i, m := range p.Macros {
		equal(t, m.Name, m.Value.String(), fmt.Sprint(1+4*i))
	}
}
