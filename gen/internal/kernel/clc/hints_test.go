package clc

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// errorIn reads a file of a tree from disk, and returns the error without the folder's name.
func errorIn(t *testing.T, f tree, name string) string {
	t.Helper()
	dir := f.write(t)
	_, err := Read(filepath.Join(dir, name), Options{})
	return strings.ReplaceAll(fmt.Sprint(err), dir+string(filepath.Separator), "")
}

func TestMissingMacrosAreNamed(t *testing.T) {
	const (
		use    = "\nkernel void k(real x) {}"
		plain  = "correct it, declare it, or define it with -D"
		paste  = "#define CAT(a, b) a##b\n#define JOIN(a, b) CAT(a, b)\n"
		unread = " may declare it, but stands under a condition on "
	)
	for source, want := range map[string]string{
		"#if BITS == 32\ntypedef float real;\n#endif" + use:             "a.cl:2" + unread + "BITS, so make the condition hold, with -D",
		"#ifdef WIDE\n#define real double\n#endif" + use:                "a.cl:2" + unread + "WIDE, so give -D WIDE",
		"#ifndef A\n#else\ntypedef int real;\n#endif" + use:             "a.cl:3" + unread + "A, so give -D A",
		"#ifdef DEVICE\n#include \"real.h\"\n#endif" + use:              "a.cl:2" + unread + "DEVICE, so give -D DEVICE",
		"#include \"choice.h\"" + use:                                   "choice.h:4" + unread + "WIDE, so give -D WIDE",
		"#ifdef STATIC\n#include HEADER\n#endif\nKERNEL void k() {}":    "a.cl:2" + unread + "STATIC, so give -D STATIC",
		paste + "#define real JOIN(TYPE, 4)" + use:                      "`TYPE4` is no known type; ## makes it from TYPE, which is no macro, so give -D TYPE=",
		paste + "#define real JOIN(float, WIDTH)" + use:                 "give -D WIDTH=VALUE",
		"#if 100 % LOOPS\n#endif":                                       "divides by zero; correct it, or define LOOPS with -D",
		"#if 0\ntypedef int real;\n#endif" + use:                        plain,
		"#ifdef A\n#include \"other.h\"\nreal f(real x);\n#endif" + use: plain,
	} {
		f := tree{
			"a.cl": source, "real.h": "typedef float real;", "other.h": "typedef float really;",
			"choice.h": "#ifndef CHOICE_H\n#define CHOICE_H\n#ifdef WIDE\ntypedef double real;\n#endif\n#endif",
		}
		if got := errorIn(t, f, "a.cl"); !strings.Contains(got, want) {
			t.Errorf("%q gives %s; want %s", source, got, want)
		}
	}
}

func TestErrorsShowTheLine(t *testing.T) {
	for source, want := range map[string]string{
		"\r\n\tkernel void k(flaot x) {} // \x1b[2J\r\n": `    2 | kernel void k(flaot x) {} // \x1b[2J`,
		"#include \"b.h\"":                    "    1 | #error stop",
		"} " + strings.Repeat("x", 200) + ";": "    1 | } " + strings.Repeat("x", 98) + "...",
	} {
		_, shown, _ := strings.Cut(errorIn(t, tree{"a.cl": source, "b.h": "#error stop"}, "a.cl"), "\n")
		equal(t, "the line", shown, want)
	}
}

func TestOtherLanguagesGetAHint(t *testing.T) {
	const kernel = "\nkernel void k(int n) {}\n"
	for name, c := range map[string]struct{ source, want string }{
		"a.go":  {"package a\n\nconst source = `" + kernel + "`", "a.go: this is a Go file"},
		"a.cpp": {"#include <string>\nauto source = R\"cl(" + kernel + ")cl\";", `R"( starts a raw string of C++`},
		"a.cl":  {`R"(` + kernel, `R"( starts a raw string of C++`},
	} {
		if got := errorIn(t, tree{name: c.source}, name); !strings.Contains(got, c.want) {
			t.Errorf("%s gives %s; want %s", name, got, c.want)
		}
	}
}

func TestRawStringsAreUnwrapped(t *testing.T) {
	const wrapped = "// A file for C++, in R\"(.\nR\"(\n#define N 2\n)\"\n/* more */ R\"x(\n// f(\")\")\nkernel void k(%s n) {}\n)x\"\n// The end."
	p := tree{"a.cl": fmt.Sprintf(wrapped, "int")}.program(t, Options{})
	equal(t, "the kernels", signatures(p), "k(n int)")
	clang(t, Options{}, "", p.Source+p.Checks, "-fsyntax-only").Exits(0)
	equal(t, "an error", errorIn(t, tree{"a.cl": fmt.Sprintf(wrapped, "flaot")}, "a.cl"),
		"a.cl:7: `flaot` is no known type; correct it, declare it, or define it with -D\n    7 | kernel void k(flaot n) {}")
}
