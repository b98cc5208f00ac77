package oclgrind

import "testing"

func TestQuotes(t *testing.T) {
	const joined = "#line 1 \"a.cl\"\nkernel void blur() {}\n#line 1 \"b \\\"2\\\".cl\"\n#define MARKER\n#line 1\n\tfault();\n"
	const namesake = "#line 1 \"a.cl\"\nkernel void other() {}\n"
	for place, want := range map[string]string{
		"At line 1 (column 2) of b \"2\".cl:\n  #line 1 \"a.cl\"": "b \"2\".cl:1:2: fault();",
		"At line 1 (column 2) of a.cl:\n  #line 1 \"a.cl\"":       "a.cl:1:2: kernel void blur() {}",
		"At line 3 (column 2) of unknown.h:\n  wrong();":          "unknown.h:3:2: (source not available)",
		"At line 3 (column 2) of input.cl:\n  right();":           "input.cl:3:2: right();",
	} {
		const head = "Invalid write\n\tKernel: blur\n\t"
		if got := withUsersLines(head+place, []string{joined, namesake}); got != head+want {
			t.Errorf("got %q, want %q", got, head+want)
		}
	}
}
