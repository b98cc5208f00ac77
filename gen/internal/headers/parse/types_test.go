package parse

import "testing"

func TestTypes(t *testing.T) {
	expect(t, core(`
typedef struct _cl_mem *cl_mem, *cl_mem_too;
typedef struct __GLsync *cl_sync;
typedef struct hidden cl_hidden;
typedef short unsigned int cl_small;
typedef const char *cl_names[2 + 1];
typedef union { cl_int __attribute__((aligned(8))) s[2]; struct { cl_int x, y; }; } cl_int2;
typedef cl_int2 cl_pair;
typedef struct _cl_node cl_node;
struct _cl_node { struct _cl_node *next; union { struct _cl_mem *buffer; cl_int id; }; const cl_int last;; };
typedef union { cl_int number; struct { cl_int low, high; } halves; } cl_either;
typedef enum { CL_FIRST, CL_LATER = 5 } cl_order;
`), facts{
		"cl_mem":           "handle @1.0",
		"cl_mem_too":       "typedef cl_mem @1.0",
		"cl_sync":          "typedef void* @1.0",
		"cl_hidden":        "opaque @1.0",
		"cl_small":         "typedef unsigned short @1.0",
		"cl_names":         "typedef const char*[3] @1.0",
		"cl_int2":          "vector cl_int[2] @1.0",
		"cl_pair":          "typedef cl_int2 @1.0",
		"cl_node":          "struct cl_node* next;cl_mem buffer;|cl_int id;cl_int last; @1.0",
		"cl_either":        "struct cl_int number;|cl_either_halves halves; @1.0",
		"cl_either_halves": "struct cl_int low;cl_int high; @1.0",
		"cl_order":         "typedef int @1.0",
		"CL_FIRST":         "0x0 @1.0 family=cl_order",
		"CL_LATER":         "0x5 @1.0 family=cl_order",
	})
}

func TestFunctions(t *testing.T) {
	expect(t, core(`
typedef void (*cl_notify)(const char *text);
typedef size_t cl_triple[3];
extern void * __attribute__((cold)) clShapes(const cl_int, size_t origin[], const char **, const cl_triple region);
extern void clCallbacks(void (__stdcall *done)(cl_int status, void *), cl_notify notify, void (*)(void));
typedef cl_int clBoth_t(cl_uint n);
typedef clBoth_t *clBoth_fn;
typedef clBoth_t *pfn_clBoth;
extern cl_int clBoth(cl_uint n);
extern cl_int clBoth(cl_uint again);
typedef cl_int (*clOnlyTypedef_fn)(cl_ulong n);
typedef struct { clBoth_fn both; cl_notify notify; } cl_table;
`), facts{
		"cl_notify":     "typedef void(*)(const char* text) @1.0",
		"cl_triple":     "typedef size_t[3] @1.0",
		"clShapes":      "void*(cl_int, size_t* origin, const char**, const size_t* region) @1.0",
		"clCallbacks":   "void(void(*)(cl_int status, void*) done, void(*)(const char* text) notify, void(*)()) @1.0",
		"clBoth":        "cl_int(cl_uint n) @1.0",
		"clOnlyTypedef": "cl_int(cl_ulong n) @1.0",
		"cl_table":      "struct cl_int(*)(cl_uint n) both;cl_notify notify; @1.0",
	})
}

func TestSkipped(t *testing.T) {
	const layout = "has a layout that its members alone do not give"
	for text, reason := range map[string]string{
		"typedef struct { int a : 3; } x;":                             "has a bit-field",
		"typedef unsigned long x;":                                     "uses the type `unsigned long`, which has no Go equal on every system",
		"int x(const char *format, ...);":                              "takes a variable number of arguments",
		"typedef int x[2][3];":                                         "uses an array of arrays or of function pointers",
		"typedef int (*x)[3];":                                         "uses a pointer to an array, to a function pointer, or to too many pointers",
		"void x(char id[16]);":                                         "takes an array of a fixed length to write to",
		"void (*x(void))(int);":                                        "returns a function pointer or an array",
		"void x(void (*)(void (*)(void (*)(int))));":                   "has too many parameters, or callbacks nested too deep",
		"typedef struct { int n; char rest[]; } x;":                    "has an array of no fixed length, or too long a one",
		"typedef struct {} x;":                                         "has no members",
		"typedef struct { int a; } *x;":                                "uses a struct that has no name",
		"typedef cl_ulong x __attribute__((aligned(16)));":             "asks for an alignment of its own",
		"typedef struct __attribute__((packed)) { char a; int b; } x;": layout,
		"typedef float x __attribute__((vector_size(16)));":            layout,
		"typedef char x[sizeof(void *)];":                              byWordSize,
		"extern int x;":                                                isVariable,
		"static const int x[] = {1};":                                  isVariable,
	} {
		t.Run(text, func(t *testing.T) { expect(t, core(text), facts{"x": "cl.h:2: " + reason}) })
	}
}

func TestWhatUsesASkippedTypeIsSkipped(t *testing.T) {
	expect(t, core(`#pragma pack(push, 1)
typedef struct { char a; int b; } cl_packed;
#pragma pack(pop)
typedef struct { char a; int b; } cl_loose;
typedef cl_packed *cl_pointer;
void clUse(void (*callback)(cl_pointer));
`), facts{
		"cl_packed":  "cl.h:3: has a layout that its members alone do not give",
		"cl_loose":   "struct char a;int b; @1.0",
		"cl_pointer": "cl.h:6: uses cl_packed, which is left out",
		"clUse":      "cl.h:7: uses cl_pointer, which is left out",
	})
}

func TestStandInsEnterWhereUsed(t *testing.T) {
	expect(t, extension("#include <d3d10.h>\n#include <va/va.h>\nvoid clShare(ID3D10Buffer *, UINT);\n"), facts{
		"cl_ext":         "extension @cl_ext",
		"clShare":        "void(ID3D10Buffer*, UINT) @cl_ext",
		"ID3D10Buffer":   "opaque @external",
		"ID3D10Resource": "opaque @external",
		"UINT":           "typedef unsigned int @external",
	})
}

func TestDispatchTableIsOpaqueAndGivesSlots(t *testing.T) {
	f := core("typedef void (*clThird_fn)(void);\n")
	f["cl_icd.h"] = `extern void clThird(void);
typedef struct _cl_table {
	union { unknown_t *clFirst; intptr_t tag; };
	void *clSecond;
	clThird_fn clThird;
} cl_table;
#define CL_NEW 1
`
	expect(t, f, facts{
		"cl_icd": "extension @cl_icd", "cl_table": "opaque @cl_icd", "CL_NEW": "0x1 @cl_icd", "clThird": "void() @1.0 slot=2",
	})
}
