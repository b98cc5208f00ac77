package cli_test

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

func TestSubsetsBuild(t *testing.T) {
	sh := newShell(t)
	for _, test := range []struct {
		out        string
		flags      []string
		has, lacks []string
	}{
		{"old", []string{"--opencl", "1.2", "--extensions", "cl_khr_*,cl_nv_*", "--package", "opencl"},
			[]string{"package opencl\n", "// Package opencl ", "func CreateImage(", "DEVICE_WARP_SIZE_NV Param", "const DEPTH ChannelOrder", "func CreateSemaphoreWithPropertiesKHR("},
			[]string{"func CreatePipe(", "DEVICE_SVM_CAPABILITIES Param", "_INTEL ", "package cl\n"}},
		{"oldest", []string{"--opencl", "1.0", "--extensions", ""},
			[]string{"func CreateBuffer("}, []string{"func SetEventCallback(", "PLATFORM_NOT_FOUND_KHR Error", "const DEPTH "}},
		{"one", []string{"--opencl", "1.1", "--extensions", "cl_khr_semaphore", "--extensions", "cl_intel_required_subgroup_size"},
			[]string{"type SemaphoreKHR struct", "KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL KernelSubGroupInfo"}, []string{"func GetSemaphoreHandleForTypeKHR("}},
	} {
		sh.Run(clbind, append([]string{"generate", "--strict", "--out", test.out}, test.flags...)...)
		source := sh.Tree(test.out).Text()
		testuser.Contains(t, test.out, source, test.has...)
		for _, text := range test.lacks {
			if strings.Contains(source, text) {
				t.Errorf("%s has %q", test.out, text)
			}
		}
	}
	vet(sh)
}

func TestBadSubsetsAreExplained(t *testing.T) {
	sh := newShell(t)
	sh.Try(clbind, "generate", "--extensions", "cl_khr_fp16,cl_khr_pf64").Exits(2).Says(`"cl_khr_pf64"`, "did you mean cl_khr_fp64")
	sh.Try(clbind, "generate", "--extensions", "cl_intle_*").Exits(2).Says("did you mean cl_intel_*")
	sh.Try(clbind, "generate", "--extensions", "cl_[").Exits(2).Says("syntax error in pattern")
	sh.Try(clbind, "generate", "--extensions", "cl_khr_command_buffer", "--headers", testenv.Headers(t, "2025.06.13")).Exits(2).Says("add --beta")
	sh.Try(clbind, "generate", "--opencl", "1.3").Exits(2).Says("they know 1.0, 1.1, 1.2, 2.0")
	sh.Try(clbind, "generate", "--package", "func").Exits(2).Says("name of a Go package")
	sh.Holds(".", nil)
}

func TestTypesFile(t *testing.T) {
	sh := newShell(t)
	sh.Write("types.tsv", `function	param	value	type
clGetDeviceInfo	CL_DEVICE_PCI_BUS_ID_NV	0x4008	cl_uint
clGetDeviceInfo	CL_DEVICE_GLOBAL_FREE_MEMORY_AMD		size_t[2]
clGetDeviceInfo	CL_DEVICE_EXTENSIONS		?
clGetDeviceInfo	CL_DEVICE_NAEM		char[]
`)
	sh.Run(clbind, "generate", "--types", "types.tsv", "--manifest", "m.api", "--extensions", "cl_amd_*", "--strict").
		Says("types.tsv:5: the row for CL_DEVICE_NAEM is unused", "did you mean CL_DEVICE_NAME")
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "DEVICE_PCI_BUS_ID_NV Param[Device, uint32] = 0x4008",
		"GlobalFreeMemoryAMD() ([2]uint, error)", "func (o Device) Extensions() ([]byte, error)")
	if strings.Contains(sh.Read("m.api"), "PCI_BUS_ID_NV") {
		t.Error("the types file got into the manifest")
	}
	for row, message := range map[string]string{
		"clGetDeviceInfo CL_X 0x4008 cl_unit":          "no type cl_unit; did you mean cl_uint",
		"clGetDevicInfo CL_X 0x4008 cl_uint":           "did you mean clGetDeviceInfo",
		"clCreateBuffer CL_X 0x4008 cl_uint":           "no info function",
		"clGetDeviceInfo CL_DEVICE_NAME 0x4008 char[]": "is 0x4008 here, but 0x102B",
		"clGetDeviceInfo CL_X 0x4008 void":             "has no size",
		"clGetDeviceInfo CL_INVALID_VALUE cl_uint":     "cannot be a query",
	} {
		sh.Write("bad.txt", "\n"+row)
		sh.Try(clbind, "generate", "--types", "bad.txt", "--out", "none").Exits(2).Says("bad.txt:2", message)
	}
	vet(sh)
}

const vendorHeader = `#include <CL/cl.h>
#define cl_acme_turbo 1
#define CL_ACME_MOTTO "*/ \"); panic(1) //\n"
typedef struct _cl_turbo_acme *cl_turbo_acme;
typedef cl_bitfield cl_turbo_flags_acme;
typedef cl_uint cl_turbo_info_acme;
typedef struct { cl_char tag; cl_float4 v; cl_ulong n; void *p; char name[5]; } cl_turbo_desc_acme;

/* cl_turbo_flags_acme */
#define CL_TURBO_FAST_ACME (1 << 0)

/* cl_turbo_info_acme */
#define CL_TURBO_SPEED_ACME 0x7100

cl_turbo_acme clCreateTurboACME(cl_context context, const cl_turbo_desc_acme *desc, cl_turbo_flags_acme type, cl_int *errcode_ret);
cl_int clGetTurboInfoACME(cl_turbo_acme turbo, cl_turbo_info_acme param_name, size_t size, void *value, size_t *size_ret);
cl_int clDescribeTurboACME(cl_turbo_acme c, cl_uint len, cl_turbo_desc_acme *err, cl_turbo_acme *unsafe, cl_bool *, cl_ulong);
cl_int clSpinACME(cl_uint turns);
cl_int clOddACME(cl_turbo_acme turbo, const cl_uint *values, char **text, void (*hook)(double));
cl_uint clCountACME(cl_device_id device);
cl_int clScaleACME(cl_device_id device, float by);
cl_int clReadCountersACME(cl_device_id device, cl_uint num_counters, cl_ulong *counters);
cl_int clListEventsACME(cl_device_id device, cl_event *events, cl_uint n);
`

func TestVendorHeader(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", vendorHeader)
	generate := []string{"generate", "--headers", "CL", "--manifest", "m.api", "--extensions", "cl_acme_*"}
	sh.Run(clbind, generate...).Prints("release 2025.06.13").Says(
		"CL/cl_acme.h:13: query CL_TURBO_SPEED_ACME has no type",
		"CL/cl_acme.h:19: function clOddACME keeps its plain C shape: no rule fits its parameter const cl_uint* values",
		"function clCountACME keeps its plain C shape", "function clReadCountersACME keeps", "function clListEventsACME keeps",
		"CL/cl_acme.h:21: function clScaleACME is skipped: it takes float by value")
	testuser.Contains(t, "the package", sh.Tree("cl").Text(),
		`ACME_MOTTO = "*/ \"); panic(1) //\n"`,
		"TURBO_FAST_ACME TurboFlagsAcme = 0x1",
		"func CreateTurboACME(context Context, desc *TurboDescAcme, typeArg TurboFlagsAcme) (TurboAcme, error)",
		"func SpinACME(platform Platform, turns uint32) error",
		"func OddACME(turbo TurboAcme, values *uint32, text unsafe.Pointer, hook uintptr) error",
		"func CountACME(device Device) (uint32, error)")
	checkConventions(t, sh.Tree("cl"))

	sh.Write("types.txt", "clGetTurboInfoACME CL_TURBO_SPEED_ACME cl_turbo_acme[]")
	sh.Try(clbind, append(generate, "--types", "types.txt", "--strict")...).Exits(1).Says("--strict: 1 finding")
	sh.Run(clbind, append(generate, "--types", "types.txt", "--out", "typed")...)
	vet(sh)
}
