package parse

import (
	"strings"
	"testing"
)

// expectX reads each text as a vendor's header, and checks the start of what becomes of the name x.
func expectX(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		t.Run(text, func(t *testing.T) {
			if got := read(t, vendor(text).headers())["x"]; !strings.HasPrefix(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestWhatACompilerSupplies(t *testing.T) {
	when := func(condition string) string {
		return "#if " + condition + "\n#define x 1\n#else\n#define x 2\n#endif"
	}
	expectX(t, map[string]string{
		when("__CHAR_BIT__ == 8 && __SIZEOF_INT__ == 4 && __STDC_HOSTED__ && __GNUC__ > 4"): "0x1 @",
		when("!__has_include_next(<y.h>) && !__has_cpp_attribute(y)"):                       "0x1 @",
		when("__SIZEOF_LONG__ == 8"):                   "0x1 @cl_acme 32=0x2",
		when("defined __WIN32__"):                      "cl_acme.h:4: differs between Linux and Windows",
		"#include <limits.h>\n" + when("LONG_MIN < 0"): "0x1 @",
		"#include <limits.h>\nenum { x = SCHAR_MAX };": "0x7F @",
		"enum { x = UINT16_C(3) };":                    "0x3 @",
		"typedef __SIZE_TYPE__ x;":                     "typedef size_t @",

		"#include <limits.h>\ntypedef char x[PATH_MAX];":              "cl_acme.h:2: needs a header",
		"#include <float.h>\nenum { x = FLT_MANT_DIG };":              "cl_acme.h:2: needs a header",
		"struct s { int a, b; }; enum { x = offsetof(struct s, b) };": "cl_acme.h:1: uses `__builtin_offsetof`",
		"typedef __builtin_va_list x;":                                "cl_acme.h:1: uses `__builtin_va_list`",
		"typedef _Float16 x;":                                         "cl_acme.h:1: uses `_Float16`",
		"typedef enum __attribute__((packed)) { A } x;":               "cl_acme.h:1: uses `__attribute__`",
		"typedef enum { A } __attribute__((packed)) x;":               "cl_acme.h:1: is a packed enum",
		"enum { x = 'RGBA' };":                                        "cl_acme.h:1: uses `'RGBA'`",
		`enum { x = '\n' };`:                                          "0xA @",
		"void x(int n, int a[*]);":                                    "cl_acme.h:1: uses `*`",
	})
}

func TestPushMacro(t *testing.T) {
	const push, pop = "#pragma push_macro(\"x\")\n", "#pragma pop_macro(\"x\")\n"
	expect(t, vendor("#define x 1\n"+push+"#undef x\n#define x 2\n"+pop+pop), facts{"x": "0x1 @cl_acme"})
	expect(t, vendor(push+"#define x 2\n"+pop+"#define y 3\n"), facts{"y": "0x3 @cl_acme"})
}

func TestMacrosOfAnotherAPI(t *testing.T) {
	const paint, needs = "#include <paint.h>\n", "cl_acme.h:2: needs a header that clbind does not have, "
	expectX(t, map[string]string{
		paint + "typedef cl_int (PAINT_CALL *x)(int);":                              needs + "at `typedef cl_int(PAINT_CALL*x)(int)",
		paint + "typedef cl_int (PAINT_CALL *y)(int); cl_int x();":                  "cl_int() @",
		paint + "PAINT_HANDLE(Pen)\ncl_int x(void);":                                needs + "for PAINT_HANDLE",
		paint + "PAINT_API(cl_int) x(void);":                                        needs + "for PAINT_API",
		paint + "PAINT_BEGIN\ntypedef int x;":                                       needs + "at `PAINT_BEGIN typedef int x",
		paint + "struct x { char a; int b; } __packed;":                             needs + "for __packed",
		paint + "typedef struct PAINT_PACKED { char a; int b; } x;":                 needs + "for PAINT_PACKED",
		paint + "typedef struct { char a; int b; } x __packed;":                     needs + "for __packed",
		paint + "typedef struct { int a; } A_PACKED; void x(A_PACKED *a);":          "void(A_PACKED* a) @",
		paint + "void x(enum PaintMode mode);":                                      "cl_acme.h:2: uses enum PaintMode, and no header gives its size",
		"#include <pshpack1.h>\nstruct x { char a; int b; };":                       "cl_acme.h:2: has a layout",
		"#include <pshpack1.h>\n#include <poppack.h>\nstruct x { char a; int b; };": "struct char a;int b; @",
	})
	expectWith(t, vendor(paint+"PAINT_API(cl_int) x(void);"), Settings{Define: []string{"PAINT_API(...)=__VA_ARGS__"}},
		facts{"paint.h": "cl_acme.h:1: noted", "x": "cl_int() @cl_acme"})
}
