package parse

import (
	"strings"
	"testing"
)

func TestAlignedTypedefs(t *testing.T) {
	expect(t, vendor(`typedef int16_t acme_short __attribute__((aligned(2)));
typedef union { acme_short __attribute__((aligned(4))) s[2]; } acme_short2;
typedef int32_t __attribute__((__aligned__(16))) acme_wide;
typedef struct { acme_wide a __attribute__((aligned(32))); } acme_user;
#define CL_SIZE sizeof(acme_user)
`), facts{
		"acme_short":  "typedef int16_t @cl_acme",
		"acme_short2": "vector acme_short[2] @cl_acme",
		"acme_wide":   "cl_acme.h:3: asks for an alignment of its own",
		"acme_user":   "cl_acme.h:4: asks for an alignment of its own",
		"CL_SIZE":     "cl_acme.h:5: uses acme_user, which is left out",
	})
}

func TestAnExtensionMayHaveTheNameOfADeclaration(t *testing.T) {
	const typedef = "typedef cl_uint cl_mode_acme;\n"
	for text, origin := range map[string]string{
		"/* cl_mode_acme extension */\n" + typedef:                            "cl_mode_acme",
		"/*****\n* cl_mode_acme\n*****/\n" + typedef:                          "cl_mode_acme",
		typedef + "#define cl_mode_acme 1\n":                                  "cl_mode_acme",
		typedef + "#define cl_mode_acme 2\n":                                  "cl_acme",
		typedef + "#define cl_mode_acme\n":                                    "cl_acme",
		"#define cl_mode_acme cl_mode_acme\n" + typedef:                       "cl_acme",
		"/* cl_mode_acme extension */\n" + typedef + "#define cl_mode_acme 0": "cl_mode_acme",
	} {
		t.Run(text, func(t *testing.T) { expect(t, vendor(text), facts{"cl_mode_acme": "typedef cl_uint @" + origin}) })
	}
	expect(t, vendor("/* cl_acme_x extension */\n#define cl_acme_x 2\nvoid clA(void);\n#define clA clB\n"),
		facts{"cl_acme_x": "extension @cl_acme_x", "clA": "void() @cl_acme_xcl_acme.h:4: noted"})
}

func TestCompatibleRedeclarations(t *testing.T) {
	f := vendor(`typedef cl_uint acme_hint; typedef char *acme_text; typedef uint32_t acme_hint;
cl_int clHint(acme_hint h, const acme_text t, size_t list[]);
cl_int clHint();
cl_int clHint(unsigned h, char *t, unsigned long *list);
void clLater(); void clLater(int n);
typedef struct { int a; } cl_copied;
`)
	f["cl.h"] += "cl_int clHint(cl_uint hint, char *text, size_t *list);\n"
	f["cl_ext.h"] = "typedef struct {\n int a;\n} cl_copied;\n"
	expect(t, f, facts{
		"acme_hint": "typedef cl_uint @cl_acme", "acme_text": "typedef char* @cl_acme", "cl_ext": "extension @cl_ext",
		"clHint":    "cl_int(cl_uint hint, char* text, size_t* list) @1.0",
		"clLater":   "void(int n) @cl_acme",
		"cl_copied": "struct int a; @cl_ext",
	})
}

func TestHeadersThatDisagreeLoseOnlyThatName(t *testing.T) {
	expect(t, files{
		"cl.h":      basics,
		"cl_acme.h": "typedef int cl_a;\nvoid clA(int a);\n#define CL_A 1\nvoid clUse(cl_a);\n#define CL_B 1\nstruct clTag { int a; };",
		"other.h":   "typedef char cl_a;\nvoid clA(char *a);\n#define CL_A 2\nvoid clTag(void);",
	}, facts{
		"other": "extension @other", "CL_B": "0x1 @cl_acme",
		"cl_a":  "other.h:1: is declared differently at cl_acme.h:1",
		"clA":   "other.h:2: is declared differently at cl_acme.h:2",
		"CL_A":  "other.h:3: is 0x2 here, but 0x1 at cl_acme.h:3",
		"clTag": "other.h:4: is declared differently at cl_acme.h:6",
		"clUse": "cl_acme.h:4: uses cl_a, which is left out",
	})
}

func TestForeignIncludes(t *testing.T) {
	expect(t, vendor(`#include <stdbool.h>
#include <stdio.h>
#include <Paint/paint.h>
#include <Paint/paint.h>
#if !PAINT_AT_LEAST(2, 0)
#define CL_TWO 2
#endif
cl_int clDraw(struct PaintBrush *brush, const PaintPen *, FILE *log) PAINT_SINCE(2, 0) __paint_weak;
cl_int clFill(PaintColor color);
typedef struct { PaintPen *pen; } cl_holder;
typedef struct { PaintColor color; } cl_swatch, *cl_swatches;
void clSwatch(cl_swatch *s);
PAINT_API cl_int clMarked(void);
enum { CL_RED = PAINT_RED, CL_BLUE };
#define CL_PEN_SIZE sizeof(PaintPen)
enum { CL_PEN_BYTES = sizeof(PaintPen) };
PAINT_END_DECLS
`), facts{
		"Paint/paint.h": "cl_acme.h:3: noted",
		"CL_TWO":        "0x2 @cl_acme",
		"clDraw":        "cl_int(void* brush, const PaintPen*, FILE* log) @cl_acme",
		"cl_holder":     "struct PaintPen* pen; @cl_acme",
		"PaintPen":      "opaque @external", "PaintColor": "opaque @external", "FILE": "opaque @external", "PAINT_API": "opaque @external",
		"clFill":       "cl_acme.h:9: uses PaintColor by value, and no header gives its size",
		"cl_swatch":    "cl_acme.h:11: uses PaintColor by value, and no header gives its size",
		"cl_swatches":  "cl_acme.h:11: uses cl_swatch, which is left out",
		"clSwatch":     "cl_acme.h:12: uses cl_swatch, which is left out",
		"clMarked":     "cl_acme.h:13: needs a header that clbind does not have, at `PAINT_API cl_int clMarked(void)",
		"CL_RED":       "cl_acme.h:14: needs a header that clbind does not have, at `enum{CL_RED=PAINT_RED,CL_BLUE}",
		"CL_BLUE":      "cl_acme.h:14: needs a header that clbind does not have, at `enum{CL_RED=PAINT_RED,CL_BLUE}",
		"CL_PEN_BYTES": "cl_acme.h:16: needs a header that clbind does not have, at `enum{CL_PEN_BYTES=sizeof(PaintPen)}",
		"CL_PEN_SIZE":  "cl_acme.h:15: is no constant number or string",
	})
}

func TestTheRemedyForAForeignTypeWorks(t *testing.T) {
	expectWith(t, vendor("#include <paint.h>\nPAINT_API void clFill(PaintColor color);"),
		Settings{Define: []string{"PaintColor=uint32_t", "PAINT_API="}},
		facts{"paint.h": "cl_acme.h:1: noted", "clFill": "void(uint32_t color) @cl_acme"})
}

func TestWaysToIncludeAHeaderOfTheFolder(t *testing.T) {
	for _, line := range []string{
		"#include <OpenCL/z.h>", `#include "./z.h"`, `#include "../CL/z.h"`, `#include "../../include/CL/z.h"`, `#include "../z.h"`,
		`#include "CL\z.h"`, "#include_next <CL/z.h>", "#import <OpenCL/z.h>", "#define _Z <CL/z.h>\n#include _Z",
		"#if defined(__has_include) && __has_include(<CL/z.h>) && !__has_include(\"y.h\")\n#include \"z.h\"\n#endif",
	} {
		t.Run(line, func(t *testing.T) {
			f := vendor(line + "\n#ifdef _FROM_Z\n#define CL_A 1\n#endif\n")
			f["z.h"] = "#define _FROM_Z\n"
			expect(t, f, facts{"CL_A": "0x1 @cl_acme"})
		})
	}
}

func TestNothingOutsideTheFolderIsRead(t *testing.T) {
	for _, path := range []string{"/usr/include/CL/cl.h", "../../elsewhere/cl.h", "../secret.h"} {
		expect(t, vendor(`#include "`+path+`"`), facts{path: "cl_acme.h:1: noted"})
	}
	expect(t, vendor("#include_next <CL/cl_acme.h>"), facts{"CL/cl_acme.h": "cl_acme.h:1: noted"})
}

func TestAPartOfAHeaderIsReadWhereItIsIncluded(t *testing.T) {
	f := vendor("#define _X(n) enum { CL_##n = 1 };\n#include \"a.h\"\n#undef _X\n#define _X(n) void cl##n(void);\n#include \"a.h\"\n")
	f["a.h"] = "#ifndef _X\n#error \"include cl_acme.h\"\n#endif\n_X(A)\n"
	expect(t, f, facts{"a": "extension @a", "CL_A": "0x1 @a", "clA": "void() @a"})
}

func TestParameterNamesInComments(t *testing.T) {
	expect(t, vendor(`void clA(cl_uint /* num_events */, const cl_int * /*events*/,
	const size_t * /* origin[3] */
	, void (* /* pfn_notify */)(cl_int /* status */, void *), void *[] /* pointers[] */,
	int named /* other */, int /* two words */, /* next */ int);
void clB(void /* none */);`), facts{
		"clA": "void(cl_uint num_events, const cl_int* events, const size_t* origin, void(*)(cl_int status, void*) pfn_notify, " +
			"void** pointers, int named, int, int) @cl_acme",
		"clB": "void() @cl_acme",
	})
}

func TestSizeofIsEvaluatedForEachTarget(t *testing.T) {
	expect(t, vendor(`enum { CL_WORD = sizeof
	(void *), CL_NEXT, CL_ALIGN = __alignof__(size_t) };
typedef char cl_by_word[CL_WORD];
typedef char cl_by_int[sizeof (cl_int)];
struct cl_pair { cl_int a; cl_ulong b; };
#define CL_PAIR sizeof(struct cl_pair)
`), facts{
		"CL_WORD": "0x8 @cl_acme 32=0x4", "CL_NEXT": "0x9 @cl_acme 32=0x5", "CL_ALIGN": "0x8 @cl_acme 32=0x4",
		"cl_by_word": "cl_acme.h:3: " + byWordSize,
		"cl_by_int":  "typedef char[4] @cl_acme",
		"cl_pair":    "struct cl_int a;cl_ulong b; @cl_acme",
		"CL_PAIR":    "cl_acme.h:6: " + oneWordSize, // 12 on 386, and 16 on arm
	})
}

func TestUnusualC(t *testing.T) {
	for text, want := range map[string]string{
		`int * __attribute__((availability(macos, introduced=10.6))) x(void);`: "int*() @cl_acme",
		`[[deprecated]] __declspec(dllimport) void x(int *_Nonnull p);`:        "void(int* p) @cl_acme",
		`typedef unsigned long uint64_t; void x(uint64_t);`:                    "void(uint64_t) @cl_acme",
		`_Static_assert(sizeof(void *) == 8, ""); void x(wchar_t *);`:          "void(wchar_t*) @cl_acme",
		`void x(void) __asm__("y");`:                                           "cl_acme.h:1: is linked under another name",
		`typedef int x __attribute__((mode(DI)));`:                             "cl_acme.h:1: has the attribute mode, which Go cannot follow",
		`typedef struct { int b; const cl_int; } x;`:                           "cl_acme.h:1: has a member with no name",
		`_Pragma("pack(1)") typedef struct { char a; int b; } x;`:              "cl_acme.h:1: has a layout that its members alone do not give",
		"#define _F(a, b) a\n#define x _F(1)":                                  "cl_acme.h:2: is no constant number or string",
		"#include <limits.h>\n#define x UINT_MAX":                              "0xFFFFFFFF @cl_acme",
		"#include <float.h>\n#define x FLT_EPSILON":                            "1.1920928955078125e-07 @cl_acme",
		"#ifndef CL_ENABLE_BETA_EXTENSIONS\n#define CL_ENABLE_BETA_EXTENSIONS\n#endif\n#ifdef CL_ENABLE_BETA_EXTENSIONS\n#define x 1\n#endif": "0x1 @cl_acme",
		"#if __has_attribute(aligned)\n#define x 1\n#endif": "0x1 @cl_acme",
	} {
		if got := read(t, vendor(text).headers())["x"]; got != want {
			t.Errorf("%s:\n got %q\nwant %q", text, got, want)
		}
	}
	expect(t, vendor("extern cl_int (*clLoaded)(int a);\nenum { _PRIVATE };\nvoid __acme_free(void *p);"),
		facts{"clLoaded": "cl_int(int a) @cl_acme", "__acme_free": "void(void* p) @cl_acme"})
	expect(t, vendor("/* nothing for this chip */"), facts{"cl_acme.h": "cl_acme.h:1: noted"})
}

func TestExclude(t *testing.T) {
	f := vendor("#include <CL/cl_plus.h>\n#define CL_A 1\n")
	f["cl_plus.h"], f["cl_binary.h"] = "namespace acme {}", "\x00"
	expectWith(t, f, Settings{Exclude: []string{"cl_p*", "CL/cl_binary.h", "cl_plos.h"}}, facts{"CL_A": "0x1 @cl_acme", "cl_plos.h": ": noted"})
}

func TestBadSettings(t *testing.T) {
	for want, settings := range map[string]Settings{
		"matches cl.h":              {Exclude: []string{"cl*"}},
		"syntax error in pattern":   {Exclude: []string{"["}},
		`-D "1A" is not`:            {Define: []string{"1A"}},
		`-D "A=1\nint a;" is not`:   {Define: []string{"A=1\nint a;"}},
		`-U "A=1" is not`:           {Undefine: []string{"A=1"}},
		"A is given to both -D and": {Define: []string{"A=2"}, Undefine: []string{"A"}},
	} {
		if _, _, err := Headers(core("").headers(), settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, want %s", settings, err, want)
		}
	}
}
