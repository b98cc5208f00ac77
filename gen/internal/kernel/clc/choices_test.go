package clc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/kernel"
)

// chosen writes a program's tunables, constants and exported types on one line.
func chosen(p *kernel.Program) string {
	var parts []string
	for _, t := range p.Tunables {
		parts = append(parts, fmt.Sprintf("%s %s=%v", t.Type, t.Name, t.Value))
	}
	for _, m := range p.Macros {
		parts = append(parts, fmt.Sprintf("const %s=%v", m.Name, m.Value))
	}
	for _, t := range p.Types {
		parts = append(parts, describe(t))
	}
	for _, f := range p.Findings {
		parts = append(parts, f.Message)
	}
	return strings.Join(parts, "; ")
}

func TestTunables(t *testing.T) {
	for _, c := range []struct{ source, params, define, want string }{
		{"#define A 1\n#define B (A+1)\n#define C 3", "A", "", "int A=1; const C=3"},
		{"#define B (A+1)\n#define A 1\n#define T float", "*", "", "int A=1"},
		{"#define A 1\n#define B (A+1)", "A B", "", "int A=1; int B=2"},
		{"#define A 1\n#if A\n#define B 2\n#endif\n#define C B", "A", "", "int A=1"},
		{"#ifndef A\n#define A 1\n#define B 2\n#endif", "A", "", "int A=1; const B=2"},
		{"#define A 1\nenum { E = A };\n#define B E", "A", "", "int A=1"},
		{"#define A 1\n#if A != 8\n#error\n#endif", "A", "A=8", "int A=8"},
		{`#include "b.h"`, "IN_*", "", "uint IN_B=7"},
		{"#define A 0x80000000\n#define B 3000000000\n#define C ((ulong)1)\n#define D 2.f\n#define E (1/4.)", "*", "",
			"uint A=2147483648; long B=3000000000; ulong C=1; float D=2; double E=0.25"},
	} {
		f := tree{"a.cl": c.source + "\nkernel void k(void) {}", "b.h": "#define IN_B 7u\n#define OTHER 1"}
		equal(t, c.source, chosen(f.program(t, Options{Params: strings.Fields(c.params), Define: strings.Fields(c.define)})), c.want)
	}
}

func TestExports(t *testing.T) {
	f := tree{"a.cl": "#include \"b.h\"\nkernel void k(void) {}", "b.h": `#ifndef B_H
#define B_H 1
#define SIZE 2
enum { LONE = 5, SIZE_TOO };
enum mode { ON = 1 };
typedef struct pair { int x[SIZE]; } pair_t;
typedef size_t index_t;
typedef float4 color_t;
struct list { global int *next; };
#define SIZE_TOO SIZE_TOO
#endif`}
	for pattern, want := range map[string]string{
		"[A-Z]*": "const SIZE=2; const SIZE_TOO=6; const LONE=5; mode:4{ON=1}",
		"mode":   "mode:4{ON=1}",
		"pair":   "pair_t:8{x@0 [2]int}",
		"*_t":    "pair_t:8{x@0 [2]int}",
		"list":   "the type list is left out: a pointer in a struct at b.h:9 " + pointerMember,
	} {
		equal(t, pattern, chosen(f.program(t, Options{Export: []string{pattern}})), want)
	}
}

func TestJoinedFiles(t *testing.T) {
	f := tree{
		"p.h":  "#define P 1\ntypedef short number;",
		"a.cl": "#define A P\n#define NAME one\n#include \"b.cl\"\n#include \"c.cl\"\n#undef NAME\n#define NAME two",
		"b.cl": "kernel void NAME(number n) {}",
		"c.cl": "#pragma once\n#define C 3\nkernel void once(void) {}",
	}
	p := f.program(t, Options{Prelude: []string{"p.h"}, Joined: []string{"b.cl", "c.cl"}})
	equal(t, "kernels", signatures(p), "one(n short) once() two(n short)")
	equal(t, "constants", chosen(p), "const A=1; const C=3")
}
