package parse

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// series repeats a line, in which %[1]d counts from 1 and %[2]d from 0.
func series(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i+1, i)
	}
	return b.String()
}

func nest(n int, open, inside, closer string) string {
	return strings.Repeat(open, n) + inside + strings.Repeat(closer, n)
}

func includeChain(n int) files {
	f := files{"cl.h": "#include \"0.h\"\n"}
	for i := range n {
		f[fmt.Sprintf("%d.h", i)] = fmt.Sprintf("#include \"%d.h\"\n", i+1)
	}
	return f
}

func doublingIncludes(n int) files {
	f := includeChain(n)
	for name, text := range f {
		f[name] = text + text + strings.Repeat(" ", 1000)
	}
	return f
}

type brokenCase struct {
	name  string
	files files
	want  string // matches the start of the error
}

func damaged() []brokenCase {
	return []brokenCase{
		{"no cl.h", files{"cl_ext.h": basics}, "cl.h: the file is missing"},
		{"empty", files{"cl.h": ""}, "cl.h:1: the header is empty"},
		{"only a comment", extension("/* licence */\n"), "cl_ext.h:1: the header is empty"},
		{"HTML", files{"cl.h": "\n  <!DOCTYPE html>\n<p>it's here"}, "cl.h:2: this is an HTML"},
		{"error page", files{"cl.h": "404: Not Found"}, "cl.h:1: the declaration that starts with `404` never ends"},
		{"binary", files{"cl.h": "\x1f\x8b\x08\x00\x00"}, "cl.h:1: this is a binary file"},
		{"conflict", core("#if 0\n<<<<<<< HEAD\n#endif\n"), "cl.h:3: a merge conflict"},
		{"cut in a comment", core("/* text *"), "cl.h:2: the comment is never closed"},
		{"cut in a condition", core("#if 1\nint clA(void);"), "cl.h:2: this #if has no #endif"},
		{"cut in a declaration", core("int clA(int a,\nint"), "cl.h:2: the declaration that starts with `int` never ends"},
		{"cut in a macro", core("#define CL_A \\"), "cl.h:2: the last line ends in a backslash"},
		{"cut in a pragma", core("#pragma message(\"The"), "cl.h:2: the #pragma is unfinished"},
		{"cut in a directive", core("#incl"), "cl.h:2: #incl is no directive"},
		{"stray #endif", core("#endif"), "cl.h:2: #endif has no #if"},
		{"second #else", core("#if 1\n#else\n#else\n#endif"), "cl.h:4: #else follows #else"},
		{"bad condition", core("#if 1 +\n#endif"), "cl.h:2: the condition `1 \\+` is no integer"},
		{"#error", core("#error no \x1b[2J"), `cl.h:2: #error no \\x1b`},
		{"missing include", core("#include <CL/cl_gl.h>"), "cl.h:2: cannot include CL/cl_gl.h, because cl_gl.h is not beside"},
		{"missing include, by a plain name", core(`#include "cl_gl.h"`), "cl.h:2: cannot include cl_gl.h"},
		{"missing vendor header", core("#include <OpenCL/cl_acme.h>"), "cl.h:2: cannot include OpenCL/cl_acme.h"},
		{"include of nothing", core("#include F"), "cl.h:2: `F` names no file"},
		{"error in a vendor's header", vendor("int a(];"), "cl_acme.h:1: unexpected .* --exclude cl_acme.h"},
		{"conflicting prototypes", core("void clA(int a);\nvoid clA(char *a);"), "cl.h:3: "},
		{"unknown type after another file's include", files{"cl.h": basics, "a.h": "#include <paint.h>\n", "b.h": "what clA(int);"}, "b.h:1: "},
		{"recursive include", files{"cl.h": `#include "a.h"`, "a.h": "\n#include <CL/cl.h>"}, "a.h:2: cl.h includes itself"},
		{"guard set too late", files{"cl.h": "#ifndef H\n#include \"cl.h\"\n#define H\n#endif"}, "cl.h:2: cl.h includes itself"},
		{"redeclared", core("typedef int cl_a;\ntypedef char cl_a;"), "cl.h:3: "},
		{"unknown type", core("void clA(\nint a,\ncl_what b);"), "cl.h:4: `cl_what b\\);` is not valid C"},
		{"stray byte", core("int @;"), "cl.h:2: unexpected `@`"},
		{"stray bracket", core("int a(];"), "cl.h:2: unexpected `]`"},
		{"pointer to nothing", core("int *;"), "cl.h:2: `int\\*;` is not valid C"},
		{"struct in itself", core("typedef struct a a;\nstruct a { a inner; };"), "cl.h:3: "},
		{"structs in each other", core("typedef struct b b; struct a { b x; };\nstruct b { struct a y; };\nint clLater(void);"), "cl.h:[23]: "},
		{"arguments missing", core("#define F(a, b) a\nint F(1);"), "cl.h:3: F is given the wrong number"},
	}
}

func excessive() []brokenCase {
	doubling := "#define _0 1\n" + series(60, "#define _%d _%d+_%[2]d")
	return []brokenCase{
		{"exploding constant", core(doubling + "#define CL_A _60"), "cl.h:63: CL_A: a macro takes more than"},
		{"exploding declaration", core(doubling + "int a[_60];"), "cl.h:63: a macro takes more than"},
		{"exploding condition", core(doubling + "#if _60\n#endif"), "cl.h:63: a macro takes more than"},
		{"exploding into nothing", core("#define _0\n" + series(60, "#define _%d _%d _%[2]d") + "_60;"), "cl.h:63: a macro takes"},
		{"exploding arguments", core("#define F(x) x x\n#define CL_A " + nest(50, "F(", "1", ")")), "cl.h:3: CL_A: a macro takes"},
		{"exploding paste", core("#define P(x) x##x\n#define F(x) P(x)\n" + nest(50, "F(", "a", ")") + ";"), "cl.h:4: a macro builds"},
		{"exploding string", core("#define S(x) #x\n#define F(x) S(x)\n" + nest(50, "F(", "a", ")") + ";"), "cl.h:4: a macro builds"},
		{"many large expansions", core(doubling + strings.Repeat("#if _14\n#endif\n", 1000)), `cl.h:\d+: the macros take more than`},
		{"long constant", core(doubling + "#define CL_A _12"), "cl.h:63: CL_A expands to more than"},
		{"deep macros", core("#define _0 1\n" + series(300, "#define _%d _%d") + "#define CL_A _300"), "cl.h:303: CL_A: macros nest"},
		{"deep declaration", core("int " + nest(100_000, "(\n", "a", ")\n") + ";"), "cl.h:2: the declaration has more than"},
		{"deep brackets", core("int " + nest(100, "(", "a", ")") + ";"), "cl.h:2: brackets nest"},
		{"deep constant", core("#define CL_A " + nest(500, "(", "1", ")")), "cl.h:2: the brackets of CL_A nest"},
		{"deep expression", core("#if " + nest(10_000, "(", "1", ")") + "\n#endif"), "cl.h:2: the condition .* nests"},
		{"deep conditions", core(nest(100, "#if 1\n", "", "#endif\n")), "cl.h:66: conditions nest"},
		{"deep includes", includeChain(100), "62.h:1: includes nest"},
		{"deep typedefs", core("typedef int t0;\n" + series(30_000, "typedef t%[2]d t%[1]d;")), `cl.h:\d+: .* nested over`},
		{"doubling structs", core("typedef int t0;\n" + series(90, "typedef struct { t%[2]d a, b; } t%[1]d;")), `cl.h:\d+: `},
		{"tall declaration", core("int" + strings.Repeat("\n", 1<<20) + "a;"), "cl.h:2: declarations and constants have more than"},
		{"long line", core(strings.Repeat("(", 1<<20)), "cl.h:2: the line has more than"},
		{"long token", core(strings.Repeat("a", 5000)), "cl.h:2: a token is longer"},
		{"many macros", core(strings.Repeat("#define A 1\n", 100_001)), `cl.h:\d+: the headers define more than`},
		{"many declarations", core(strings.Repeat("int _a;\n", 100_001)), `cl.h:\d+: the headers have more than 100000 declarations`},
		{"many tokens", core(strings.Repeat(strings.Repeat(";", 1000)+"\n", 4000)), `cl.h:\d+: the headers have more than \d+ tokens`},
		{"much to parse", core(series(90_000, "int f%d(int a%d);")), `cl.h:\d+: declarations and constants have more than`},
		{"doubling includes", doublingIncludes(40), `\d+.h:\d+: the headers have more than \d+ tokens`},
		{"many bytes", core(strings.Repeat(" ", 33<<20)), "cl.h:1: the headers have more than 32 MiB"},
	}
}

func TestBrokenInput(t *testing.T) {
	cases := damaged()
	if !testing.Short() {
		cases = append(cases, excessive()...)
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			h := c.files.headers()
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, _, err := Headers(h, Settings{})
			runtime.ReadMemStats(&after)
			if err == nil || !regexp.MustCompile("^"+c.want).MatchString(err.Error()) {
				t.Fatalf("got %v, want %s", err, c.want)
			}
			// What was ever allocated is a bound on the peak, and on the work.
			if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 512 {
				t.Errorf("allocated %d MiB", used)
			}
		})
	}
}
