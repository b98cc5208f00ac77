package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
)

// prepare takes pairs of a file's name and its text. It adds a cl.h if there is none.
func prepare(t *testing.T, settings Settings, files ...string) *Sources {
	t.Helper()
	h := model.Headers{Files: map[string][]byte{"cl.h": []byte(";\n")}}
	for pair := range slices.Chunk(files, 2) {
		h.Files[pair[0]] = []byte(pair[1] + "\n")
	}
	sources, err := Prepare(h, settings)
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

func read(t *testing.T, target model.Target, files ...string) *Outline {
	t.Helper()
	o, err := prepare(t, Settings{}, files...).Read(systems[0], target)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// declared returns the declarations of the headers themselves, without those of the stand-ins.
func declared(o *Outline) []*Declaration {
	return slices.DeleteFunc(slices.Clone(o.Declarations), func(d *Declaration) bool { return d.Header == "" })
}

func TestWhatTheParserGets(t *testing.T) {
	for _, c := range []struct{ name, header, want string }{
		{"macros are expanded", "#define T int\nT clA(T a,\nT b);", "int clA(int a,\nint b);"},
		{"a comment names a parameter", "int clA(int /* size */);", "int clA(int /*size*/);"},
		{"no function body", "static int f(void) { return 1; }\nint clA(void);", "int clA(void);"},
		{"no idle attribute", "int clA(void) __attribute__((deprecated));", "int clA(void);"},
		{"a private type only if used", "typedef int _a; typedef _a _b; typedef int _c; _b clA(void);",
			"typedef int _a;typedef _a _b;_b clA(void);"},
		{"a function's typedef only if alone", "typedef int clA_t(void); int clA(void); typedef int clB_t(void);",
			"int clA(void);typedef int clB_t(void);"},
		{"one copy of a struct", "struct a { int b; };\nstruct a {\nint b; };", "struct a{int b;};"},
		{"no views of a vector", "typedef union { int __attribute__((aligned(8))) s[2]; struct { int x, y; }; } v;",
			"typedef union{int __attribute__((aligned(8)))s[2];}v;"},
		{"a pragma that packs", "#pragma pack(1)", "#pragma pack(1)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got strings.Builder
			for _, d := range declared(read(t, model.Target64, "cl.h", c.header)) {
				got.WriteString(d.Text)
			}
			if got.String() != c.want {
				t.Errorf("got %q, want %q", &got, c.want)
			}
		})
	}
}

func TestProblems(t *testing.T) {
	for header, want := range map[string]string{
		`int clA(void) __asm__("b");`:                    "is linked under another name",
		"int clA(void) __attribute__((ms_abi));":         "has the attribute ms_abi",
		"typedef enum { A } __attribute__((packed)) a;":  "is a packed enum",
		"typedef struct { int; } a;":                     "has a member with no name",
		"#include <paint.h>\nEXPORT(1) int clA(void);\n": "needs a header that clbind does not have, for EXPORT",
	} {
		if got := declared(read(t, model.Target64, "cl.h", header))[0].Problem; !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", header, got, want)
		}
	}
}

func TestConstantsHaveAnOriginAndAGroup(t *testing.T) {
	o := read(t, model.Target64, "cl.h", `#define CL_VERSION_1_2 1
/* cl_device_info */
#define CL_OLD (CL_LATER + 1)
#ifdef CL_VERSION_1_2
#define CL_LATER 2
#endif
#define CL_EMPTY
#define CL_GONE 1
#undef CL_GONE`, "cl_ext.h", "#define cl_khr_a 1\n#define CL_A_KHR 3", "cl_acme.h", "#define CL_ACME 4")
	var got []string
	for _, c := range o.Constants {
		got = append(got, fmt.Sprint(c.Name, " ", c.Expression, " ", string(c.Origin), " ", o.Groups[c.Group].Types))
	}
	want := []string{
		"CL_VERSION_1_2 1 1.2 []", "CL_OLD (2 +1) 1.0 [cl_device_info]", "CL_LATER 2 1.2 [cl_device_info]",
		"CL_A_KHR 3 cl_khr_a []", "CL_ACME 4 cl_acme []",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestMembersOfAUnionShareASlot(t *testing.T) {
	o := read(t, model.Target64, "cl_icd.h", "typedef struct _t { void *clA; union { void *clB; int clC; }; void *clD; } t;")
	for name, want := range map[string]int{"clA": 0, "clB": 1, "clC": 1, "clD": 2} {
		if got, ok := o.Slots[name]; !ok || got != want {
			t.Errorf("%s should have slot %d: %v", name, want, o.Slots)
		}
	}
}

func TestOnlySystemsThatTheHeadersCanTellApartAreRead(t *testing.T) {
	const windows = "#ifdef _WIN32\n#endif"
	for _, c := range []struct {
		header   string
		settings Settings
		want     []string
	}{
		{";", Settings{}, []string{"Linux"}},
		{windows, Settings{}, []string{"Linux", "Windows"}},
		{windows, Settings{Define: []string{"_WIN32"}}, []string{"Windows"}},
		{windows, Settings{Undefine: []string{"_WIN32"}}, []string{"Linux"}},
	} {
		var got []string
		for _, system := range prepare(t, c.settings, "cl.h", c.header).Systems() {
			got = append(got, system.Name)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q with %v: got %v, want %v", c.header, c.settings, got, c.want)
		}
	}
}

func TestWordSizesAreEqualUnlessTheTextDiffers(t *testing.T) {
	for header, want := range map[string]bool{
		"size_t clA(void);":               true,
		"#define CL_A __SIZEOF_POINTER__": false,
		"typedef char a[__WORDSIZE];":     false,
	} {
		if got := read(t, model.Target64, "cl.h", header).Equal(read(t, model.Target386, "cl.h", header)); got != want {
			t.Errorf("%s: equal is %v", header, got)
		}
	}
}
