package parse

import "testing"

func TestValues(t *testing.T) {
	for body, want := range map[string]string{
		"0x102B":                      "0x102B",
		"010":                         "0x8",
		"-30":                         "-30",
		"+4":                          "0x4",
		"0x1;":                        "0x1",
		"(1) + (2)":                   "0x3",
		"- -2":                        "0x2",
		"0xE + 1":                     "0xF",
		"-0x80000000":                 "0x80000000",
		"-1U":                         "0xFFFFFFFF",
		"(0xAA << 24)":                "-1442840576",
		"((cl_bitfield)1 << 36)":      "0x1000000000",
		"((cl_ulong)0 - 1)":           "0xFFFFFFFFFFFFFFFF",
		"(-2147483647-1)":             "-2147483648",
		"UINT64_C(1) << 40":           "0x10000000000",
		"'a'":                         "0x61",
		"0.1f":                        "0.10000000149011612",
		"0.1":                         "0.1",
		"-0x1p-2":                     "-0.25",
		"(1.0f / 3)":                  "0.3333333432674408",
		"1e500":                       "+Inf",
		"(-__builtin_huge_valf())":    "-Inf",
		`__builtin_nanf( "" )`:        "NaN",
		`"name"`:                      `"name"`,
		`"a\tb" "c"`:                  `"a\tbc"`,
		`"/* no comment */"`:          `"/* no comment */"`,
		"sizeof(struct { cl_int a; }": "",
		"unsigned int":                "",
		"(struct)*":                   "",
		"1 / 0":                       "",
		"1_000":                       "",
		"1e99999999L":                 "",
		"CL_A":                        "",
		"CL_UNKNOWN + 1":              "",
		`"open`:                       "",
		"(void *)8":                   "",
	} {
		t.Run(body, func(t *testing.T) {
			if want += " @1.0"; want == " @1.0" {
				want = "cl.h:2: is no constant number or string"
			}
			expect(t, core("#define CL_A "+body+"\n"), facts{"CL_A": want})
		})
	}
}

func TestWordSize(t *testing.T) {
	expect(t, core(`#define CL_ALL SIZE_MAX
#define CL_CAST ((size_t)-1)
#define CL_SIZE sizeof(struct pair)
#define CL_SAME ((intptr_t)-1)
#if INTPTR_MAX == INT32_MAX
#define CL_TAG 32
#define CL_NARROW 1
typedef uint32_t cl_word;
#else
#define CL_TAG 64
#define CL_WIDE 1
typedef uint64_t cl_word;
#endif
#define CL_NEXT (CL_TAG + 1)
struct pair { void *a; size_t b; };
`), facts{
		"CL_ALL":    "0xFFFFFFFFFFFFFFFF @1.0 32=0xFFFFFFFF",
		"CL_CAST":   "0xFFFFFFFFFFFFFFFF @1.0 32=0xFFFFFFFF",
		"CL_SIZE":   "0x10 @1.0 32=0x8",
		"CL_SAME":   "-1 @1.0",
		"CL_TAG":    "0x40 @1.0 32=0x20",
		"CL_NEXT":   "0x41 @1.0 32=0x21",
		"CL_NARROW": "cl.h:8: " + oneWordSize,
		"CL_WIDE":   "cl.h:12: " + oneWordSize,
		"cl_word":   "cl.h:13: is declared differently on 32-bit and 64-bit targets",
		"pair":      "struct void* a;size_t b; @1.0",
	})
}

func TestFamilies(t *testing.T) {
	expect(t, core(`typedef cl_uint cl_hue; typedef cl_uint cl_version;
#define CL_MAKE_VERSION(a, b) ((a) << 8 | (b))
/* cl_uint or cl_hue or cl_version */
#define CL_RED 1
/* 2 is reserved */

#define CL_BLUE 3 /* like a cl_version */
#define CL_TOO_LOW -1
/* Additional error codes */
#define CL_BAD -5

/* Others */
#define CL_PLAIN 7
#define CL_CAST ((cl_hue)8)
#define CL_BITS ((cl_bitfield)9)
#define CL_NEWEST CL_MAKE_VERSION(1, 2)
/* cl_hue */
void clFoo(void);
#define CL_AFTER 1
`), facts{
		"cl_hue": "typedef cl_uint @1.0", "cl_version": "typedef cl_uint @1.0", "clFoo": "void() @1.0",
		"CL_RED":     "0x1 @1.0 family=cl_hue",
		"CL_BLUE":    "0x3 @1.0 family=cl_hue",
		"CL_TOO_LOW": "-1 @1.0",
		"CL_BAD":     "-5 @1.0 family=error",
		"CL_PLAIN":   "0x7 @1.0",
		"CL_CAST":    "0x8 @1.0 family=cl_hue",
		"CL_BITS":    "0x9 @1.0",
		"CL_NEWEST":  "0x102 @1.0 family=cl_version",
		"CL_AFTER":   "0x1 @1.0",
	})
}

func TestRepeatedMacros(t *testing.T) {
	expect(t, core(`#define CL_SAME 16
#define CL_SAME 0x10
#define CL_ANEW 1
#undef CL_ANEW
#define CL_ANEW 2
enum { CL_BOTH = 3 };
#define CL_BOTH CL_BOTH
`), facts{"CL_SAME": "0x10 @1.0", "CL_ANEW": "0x2 @1.0", "CL_BOTH": "0x3 @1.0"})
}

func TestLeftOutSilently(t *testing.T) {
	f := core(`#define CL_EMPTY
#define CL_CALL __stdcall
#define CL_OLD __attribute__((deprecated))
#define CL_TWICE(x) (2 * (x))
#define _PRIVATE 1
#define CL_HERE "at " __FILE__
#define CL_GONE 1
#undef CL_GONE
typedef float __cl_float4 __attribute__((vector_size(16)));
static inline int cl_helper(int x) { if (x) { return 1; } return 0; }
_Static_assert(sizeof(cl_int) == 4, "size");
`)
	f["cl_half.h"] = "#ifndef HALF_H\n#define HALF_H 1\ntypedef enum { CL_RTE } cl_mode;\n#endif\n"
	f["cl_function_types.h"] = "typedef cl_int clGone_t(void);\n"
	expect(t, f, nil)
}
