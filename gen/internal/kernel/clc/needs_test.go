package clc

import (
	"fmt"
	"strings"
	"testing"
)

func TestNeeds(t *testing.T) {
	const enable = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
	for source, want := range map[string]string{
		"kernel void k(global float *p) { /* double */ int doubled; printf(\"double\"); }": "",
		"void f() {\n float x = convert_double2_rte(y).x;\n}":                              "2 convert_double2_rte cl_khr_fp64",
		"#define REAL double\nvoid f() {\n\n REAL x;\n}":                                   "4 double cl_khr_fp64",
		"#define UNUSED double\n#if 0\ndouble x;\n#endif":                                  "",
		"#include \"real.h\"": "1 double cl_khr_fp64",

		enable: "1 #pragma cl_khr_fp64",
		`_Pragma("OPENCL EXTENSION cl_acme_x:enable")`:                                  "1 #pragma cl_acme_x",
		"#pragma OPENCL EXTENSION all : disable":                                        "",
		"#ifdef cl_khr_fp64\n" + enable + "#define R double\n#endif\nR x;":              "",
		"#if defined(cl_khr_fp64) || defined(cl_amd_fp64)\ndouble x;\n#endif":           "",
		"#ifdef cl_khr_fp64\n" + enable + "#endif\ndouble x;":                           "4 double cl_khr_fp64",
		"#ifdef cl_khr_fp16\nhalf h;\n#endif\n#ifndef cl_khr_fp64\n#error no\n#endif\n": "5 #error cl_khr_fp64",

		"typedef half H;\nvoid f(global half const *p) { vload_half(sizeof(half), p); half_sqrt(1); }": "",
		"void f(half *p) { half x = vload_half(0, p); half2 *y; }":                                     "1 half cl_khr_fp16, 1 half2 cl_khr_fp16",

		"void f(global half *p) { p[0] = p[1] * p[2]; }":                             "1 half cl_khr_fp16",
		"typedef half H;\ntypedef H R;\nvoid f(R *p) {\n R x = vload_half(0, p);\n}": "4 R cl_khr_fp16",

		"double a; //clbind:optional\ndouble b;": "1 double cl_khr_fp64 optional, 2 double cl_khr_fp64",
		"//clbind:optional\n// Text.\nkernel void k(\n double a)\n{\n if (a) { a; }\n double b;\n}\ndouble2 c;": "4 double cl_khr_fp64 optional, " +
			"7 double cl_khr_fp64 optional, 9 double2 cl_khr_fp64",
		"//clbind:optional\n" + enable + "double a;": "2 #pragma cl_khr_fp64 optional, 3 double cl_khr_fp64",
	} {
		found, err := needs(tree{"a.cl": source, "real.h": "typedef double real;"}, "a.cl", Options{})
		var got []string
		for _, n := range found {
			got = append(got, fmt.Sprint(n.Pos.Line, " ", n.Name, " ", n.Extension, map[bool]string{true: " optional"}[n.Optional]))
		}
		if strings.Join(got, ", ") != want || err != nil {
			t.Errorf("got %q and %v, want %q, in\n%s", got, err, want, source)
		}
	}
}
