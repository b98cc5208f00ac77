package cli_test

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

func lacks(t *testing.T, content string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(content, text) {
			t.Errorf("there is still %q", text)
		}
	}
}

func TestValidCGivesAPackage(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", `#include <stdlib.h>
#include <Paint/paint.h>
#ifndef _WIN32
#include <OpenCL/cl_ext.h>
#else
#include <windows.h>
#endif
#define CL_ACME_ONE 1
typedef int16_t acme_short __attribute__((aligned(2)));
typedef union { acme_short __attribute__((aligned(4))) s[2]; } acme_short2;
typedef int64_t acme_long __attribute__((aligned(8)));
typedef struct { cl_int low; acme_long high; } acme_pair;
typedef union { struct { int a; void *p; }; struct { char b; void *p_; }; } cl_two_views_acme;
typedef cl_uint acme_hint;
extern cl_int clSetPerfHintQCOM(cl_context c, acme_hint h);
extern cl_int clDrawACME(cl_mem target, struct PaintBrush *brush);
extern cl_int clFillACME(cl_mem target, PaintColor color);
extern cl_int clBrushesACME(cl_mem target, cl_uint num_entries, struct PaintBrush *brushes, cl_uint *num_ret);
enum { CL_ACME_WORD = sizeof
       (void *) };
/* cl_widget_mode_acme extension */
typedef cl_uint cl_widget_mode_acme;
`)
	sh.Write("CL/cl_acme_cxx.h", "namespace acme {}\n")
	generate := []string{"generate", "--headers", "CL", "--manifest", "m.api"}
	sh.Try(clbind, generate...).Exits(2).Says("--exclude cl_acme_cxx.h")
	out := sh.Run(clbind, append(generate, "--exclude", "*_cxx.h")...).
		Says("Paint/paint.h is another API's header", "clFillACME is left out", "-D PaintColor=", "clBrushesACME keeps its plain C shape")
	lacks(t, out.Stderr, "stdlib.h")
	testuser.Contains(t, "the manifest", sh.Read("m.api"), "clbind-manifest 2")
	sh.Run(clbind, "generate", "--manifest", "m.api", "--check")

	sh.MakeModule()
	sh.Write("use.go", `package use

import (
	"unsafe"

	"example.com/user/cl"
)

// Each index is 0, or the build fails.
var (
	_ = [1]int{}[unsafe.Sizeof(cl.AcmeShort2{})-4]
	_ = [1]int{}[unsafe.Offsetof(cl.AcmePair{}.High)-8]
	_ = [1]int{}[cl.ACME_WORD-unsafe.Sizeof(uintptr(0))]
	_ = [1]int{}[cl.ACME_ONE-1]

	_ cl.WidgetModeACME                       = cl.WidgetModeAcme(0)
	_ func(cl.Context, cl.PerfHintQCOM) error = cl.SetPerfHintQCOM
	_ func(cl.Mem, unsafe.Pointer) error      = cl.DrawACME
	_ func(cl.TwoViewsACME) uintptr           = cl.TwoViewsACME.P_
)
`)
	for _, arch := range []string{"amd64", "386"} {
		t.Run(arch, func(t *testing.T) {
			target := mockdriver.Target{OS: "linux", Arch: arch}
			target.SkipIfQuick(t)
			testenv.Run(t, target.Go(t, sh.Dir, "build", "."))
		})
	}
}

const bySystem = `#include <CL/cl.h>
#define cl_acme_os 1
#ifdef _WIN32
#define CL_OS_HANDLE_KIND_ACME 2
typedef void *cl_os_handle_acme;
#else
#define CL_OS_HANDLE_KIND_ACME 1
typedef int cl_os_handle_acme;
#define CL_DMA_BUF_ACME 0x7F02
#endif
typedef struct { cl_os_handle_acme handle; cl_uint flags; } cl_os_import_acme;
cl_int clImportACME(cl_context context, cl_os_handle_acme handle);
`

func TestWhatDiffersBySystemNeedsASide(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", bySystem)
	sh.Try(clbind, "generate", "--headers", "CL", "--strict").Exits(1)
	sh.Run(clbind, "generate", "--headers", "CL").Says("CL_OS_HANDLE_KIND_ACME is left out", "cl_os_import_acme is left out", "-U _WIN32 or -D _WIN32")
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "DMA_BUF_ACME = 0x7F02")
	lacks(t, sh.Tree("cl").Text(), "OS_HANDLE_KIND_ACME", "cl_os_handle_acme", "ImportACME")

	sh.Run(clbind, "generate", "--headers", "CL", "--strict", "-U", "_WIN32")
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "OS_HANDLE_KIND_ACME = 1\n", "type OsHandleAcme int32")
}

// The first clbind read every header as -D _WIN32 does.
func TestAWindowsValueInAManifestIsWithdrawn(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", bySystem)
	generate := []string{"generate", "--headers", "CL", "--manifest", "m.api"}
	sh.Run(clbind, append(generate, "-D_WIN32", "--strict")...)
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "OS_HANDLE_KIND_ACME = 2\n")

	for range 2 {
		sh.Run(clbind, generate...).Says("clImportACME is left out")
		testuser.Contains(t, "the manifest", sh.Read("m.api"),
			"exception CL_OS_HANDLE_KIND_ACME ", "exception cl_os_import_acme ", "exception clImportACME ")
		lacks(t, sh.Tree("cl").Text(), "OS_HANDLE_KIND_ACME")
		lacks(t, sh.Tree("cl").Text(), "ImportACME")
	}
}

func TestOldHeadersAreDatedByThePinnedRelease(t *testing.T) {
	sh := withHeaders(t)
	old := testuser.Tree{"cl_platform.h": sh.Read("CL/cl_platform.h"), "cl_version.h": sh.Read("CL/cl_version.h")}
	old["cl.h"] = strings.ReplaceAll(sh.Read("CL/cl.h"), "#ifdef CL_VERSION_", "#if 1 // ")
	sh.WriteTree("old", old)
	sh.Run(clbind, "generate", "--headers", "old", "--manifest", "m.api", "--fresh")
	testuser.Contains(t, "the manifest", sh.Read("m.api"), "family=cl_device_info header=cl.h origin=2.1", `command_queue)" slot=47 `)
}
