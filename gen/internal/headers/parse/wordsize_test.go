package parse

import "testing"

func TestPrototypesCountOnEveryWordSize(t *testing.T) {
	for text, want := range map[string]facts{
		"typedef char cl_word[sizeof(void *)];\nvoid clTake(const cl_word *w);\ntypedef struct { cl_word w; } cl_box;\nvoid clUse(cl_box *b);": {
			"cl_word": "cl.h:2: " + byWordSize,
			"clTake":  "cl.h:3: " + byWordSize,
			"cl_box":  "cl.h:4: " + byWordSize,
			"clUse":   "cl.h:5: uses cl_box, which is left out",
		},
		"char clCount(void);\n#define CL_SIZE sizeof(clCount())": {"clCount": "char() @1.0", "CL_SIZE": "0x1 @1.0"},
		"int clCount(void);\n#define clCount 1":                  {"clCount": "int() @1.0cl.h:3: noted"},
	} {
		t.Run(text, func(t *testing.T) { expect(t, core(text), want) })
	}
}
