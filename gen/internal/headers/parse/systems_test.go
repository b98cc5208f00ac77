package parse

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
)

const bySystem = `#ifdef _WIN32
#define CL_KIND 2
typedef void *cl_handle;
typedef unsigned int cl_same;
void clOnWindows(void);
#else
#define CL_KIND 1
typedef int cl_handle;
typedef uint32_t cl_same;
#define CL_DMA_BUF 3
#endif
typedef struct { cl_handle *handle; } cl_import;
`

func TestEachSystemKeepsItsNames(t *testing.T) {
	const differs = ": differs between Linux and Windows"
	expect(t, vendor(bySystem), facts{
		"CL_DMA_BUF": "0x3 @cl_acme", "clOnWindows": "void() @cl_acme", "cl_same": "typedef uint32_t @cl_acme",
		"CL_KIND": "cl_acme.h:7" + differs, "cl_handle": "cl_acme.h:8" + differs, "cl_import": "cl_acme.h:12" + differs,
	})
	_, findings, _ := Headers(vendor(bySystem+"void clUse(cl_import *);").headers(), Settings{})
	for _, f := range findings {
		if f.Kind != model.SystemBound || f.Name != "clUse" && !strings.Contains(f.Message, "-U _WIN32 or -D _WIN32") {
			t.Errorf("%+v", f)
		}
	}
}

func TestASettingPicksASystem(t *testing.T) {
	linux := facts{
		"CL_KIND": "0x1 @cl_acme", "cl_handle": "typedef int @cl_acme", "cl_same": "typedef uint32_t @cl_acme",
		"CL_DMA_BUF": "0x3 @cl_acme", "cl_import": "struct cl_handle* handle; @cl_acme",
	}
	expectWith(t, vendor(bySystem), Settings{Undefine: []string{"_WIN32"}}, linux)
	expectWith(t, vendor(bySystem), Settings{Define: []string{"__linux__"}}, linux)
	expectWith(t, vendor(bySystem), Settings{Define: []string{"_WIN32"}}, facts{
		"CL_KIND": "0x2 @cl_acme", "cl_handle": "typedef void* @cl_acme", "cl_same": "typedef unsigned int @cl_acme",
		"clOnWindows": "void() @cl_acme", "cl_import": "struct cl_handle* handle; @cl_acme",
	})
}

func TestEverySystemIsRead(t *testing.T) {
	for macro, other := range map[string]string{
		"__APPLE__": "macOS", "__ANDROID__": "Android", "__linux__": "Windows", "__ARM_ARCH": "Linux on Arm", "WIN32": "Windows",
	} {
		text := "#ifdef " + macro + "\n#define CL_A 1\n#define CL_WITH 1\n#else\n#define CL_A 2\n#define CL_WITHOUT 1\n#endif"
		got := read(t, vendor(text).headers())
		if !strings.HasSuffix(got["CL_A"], "differs between Linux and "+other) || got["CL_WITH"] != "0x1 @cl_acme" || got["CL_WITHOUT"] != "0x1 @cl_acme" {
			t.Errorf("%s: %v", macro, got)
		}
	}
}

func TestAHeaderMayRefuseSomeTargets(t *testing.T) {
	expect(t, files{
		"cl.h":      basics,
		"cl_acme.h": "#ifndef _WIN32\n#error Windows only\n#endif\n#define CL_A 1\n",
		"other.h":   "#ifdef _WIN32\n#error not for Windows\n#endif\n#define CL_B 1\n",
	}, facts{"CL_A": "0x1 @cl_acme", "CL_B": "0x1 @other", "other": "extension @other"})
	expect(t, vendor("#if INTPTR_MAX != INT64_MAX\n#error 64 bits only\n#endif\n#define CL_A sizeof(void *)\n"),
		facts{"CL_A": "0x8 @cl_acme 32=0x4", "32-bit": ": noted"})
	expect(t, vendor("#ifdef _WIN32\nnot C;\n#endif\n#define CL_A 1\n"), facts{"CL_A": "0x1 @cl_acme", "Windows": ": noted"})
}

func TestAWindowsIncludeLeavesTheRest(t *testing.T) {
	expect(t, vendor("#ifdef _WIN32\n#include <windows.h>\n#endif\n#define CL_ONE 1\n"), facts{"CL_ONE": "0x1 @cl_acme", "windows.h": "cl_acme.h:2: noted"})
}

func TestDirect3DIsTheSameOnEverySystem(t *testing.T) {
	h := release(t, pinned)
	compare(t, readWith(t, h, Settings{Undefine: []string{"_WIN32"}}), read(t, h))
}

func TestDefineAndUndefine(t *testing.T) {
	f := vendor("#if LEVEL > 1 && TWICE(2) == 4 && !defined(CL_ENABLE_BETA_EXTENSIONS)\n#define CL_A LEVEL\n#endif\n")
	expectWith(t, f, Settings{Define: []string{"LEVEL=3", "TWICE(x)=(2*x)", "LEVLE"}, Undefine: []string{"CL_ENABLE_BETA_EXTENSIONS"}},
		facts{"CL_A": "0x3 @cl_acme", "LEVLE": ": noted"})
}
