package clc

import (
	"fmt"
	"path/filepath"
	"testing"
)

func TestWideCharacters(t *testing.T) {
	dir := tree{"a.cl": `
		#define L 7
		#define EURO L'€'
		#define NOT_OPENCL u'a'
		#if L'\0' - 1 < 0 && '\0' == 0
		typedef struct { char a[L'\3']; } T;
		kernel void k(T t) { t.a[0] = L'\0'; }
		#endif`}.write(t)
	p := agreeWithClang(t, filepath.Join(dir, "a.cl"), Options{})
	equal(t, "the kernels", signatures(p), "k(t T:3{a@0 [3]char})")
	equal(t, "the last constant", fmt.Sprint(p.Macros[len(p.Macros)-1].Value), "8364")
}

func TestVersion31(t *testing.T) {
	f := tree{"a.cl": `
		#if defined(CL_VERSION_3_1) && __OPENCL_C_VERSION__ == CL_VERSION_3_1
		kernel void newer(global atomic_int *n) {}
		#else
		kernel void older() {}
		#endif`}
	equal(t, "CL3.1", signatures(f.program(t, Options{Std: "CL3.1"})), "newer(n *int)")
	equal(t, "CL3.0", signatures(f.program(t, Options{Std: "CL3.0"})), "older()")
}

func TestBackslashEndsAFile(t *testing.T) {
	for _, end := range []string{"\\", "\\\n", "\\ \r\n\r\n"} {
		f := tree{"a.cl": "#include \"b.h\"\nkernel void k(T t) {}\n// C:" + end, "b.h": "#define T int " + end}
		p := f.program(t, Options{})
		equal(t, "the kernels", signatures(p), "k(t int)")
		clang(t, Options{}, "", p.Source+p.Checks, "-fsyntax-only").Exits(0)
	}
}
