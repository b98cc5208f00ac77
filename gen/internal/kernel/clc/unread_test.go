package clc

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/testenv"
)

func TestUnreadKernelsAreNoticed(t *testing.T) {
	const k = "\nkernel void k(int n) {}\n"
	const byHand = "; to bind it, make the condition hold"
	for source, want := range map[string]string{
		"#ifdef A" + k + "#endif":                                               "a.cl:2: the kernel k is not read, because it stands under a condition on A; to bind it, give -D A",
		"#if A && defined(B)" + k + "#endif":                                    "on A, B; to bind it, give -D A -D B",
		"#ifndef A\n#else" + k + "#endif":                                       "on A; to bind it, give -D A",
		"#define A\n#ifdef A\n#else" + k + "#endif":                             "on A" + byHand,
		"#define A 0\n#if A" + k + "#endif":                                     "on A" + byHand,
		"#if A == 1\n#elif B > 2" + k + "#endif":                                "on A, B" + byHand,
		"#ifndef A\n#ifdef B\n#if 1\n#if C" + k + strings.Repeat("#endif\n", 4): "on B, C; to bind it, give -D B -D C",
		"#if __OPENCL_C_VERSION__ >= 200" + k + "#endif":                        "on __OPENCL_C_VERSION__" + byHand,
		"#ifdef A\n#include \"k.h\"\n#endif":                                    "k.h:3: the kernel k is not read, because it stands under a condition on A;",
		"#include \"optional.h\"":                                               "optional.h:2: the kernel k is not read, because it stands under a condition on A;",
		"#ifdef A\nvoid kernel __attribute__((x)) k() {}\n#endif":               "the kernel k is not read",
		"#define K __kernel\n#ifdef A\nK void k() {}\n#endif":                   "the kernel k is not read",
		"#define K(n) kernel void n() {}\nK(j)\n#ifdef A\nK(k)\n#endif":         "a.cl:4: the kernel of the macro K is not read",

		"#if 0" + k + "#endif":                                                 "",
		"#ifdef A\n#if 0" + k + "#endif\n#endif":                               "",
		"#if 1\n#else" + k + "#endif":                                          "",
		"#ifdef A" + k + "#else" + k + "#endif":                                "",
		"#ifdef A\nvoid helper() {} // kernel void k() {}\n#endif":             "",
		"#ifdef A\n#include \"k.h\"\n#endif\n#include \"k.h\"":                 "",
		"#define K(n) kernel void n() {}\n#ifdef A\nK(k)\n#else\nK(k)\n#endif": "",
	} {
		findings := tree{
			"a.cl":       source + "\nkernel void other(int n) {}",
			"k.h":        "#ifndef K_H\n#define K_H" + k + "#endif",
			"optional.h": "#ifdef A" + k + "#endif",
		}.program(t, Options{}).Findings
		switch {
		case want == "" && len(findings) == 0:
		case want == "" || len(findings) != 1 || findings[0].Kind != model.Notice:
			t.Errorf("%q has the findings %v", source, findings)
		default:
			testenv.Contains(t, source, findings[0].Pos.String()+": "+findings[0].Message, want)
		}
	}
}

// The survey reads the text between two directives alone, so a bracket in it may stay open.
func TestConditionInsideAnAttribute(t *testing.T) {
	for n := range 40 {
		source := "kernel __attribute__((x(0" + strings.Repeat(" +", n) + "\n#ifdef A\n2\n#else\n1\n#endif\n))) void k(int a) {}"
		equal(t, source, signatures(tree{"a.cl": source}.program(t, Options{})), "k(a int)")
	}
}
