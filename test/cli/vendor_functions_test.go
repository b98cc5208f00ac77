package cli_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testuser"
)

const acmeStart = "#include <CL/cl.h>\n#define cl_acme_things 1\n"

var (
	fromHeaders  = []string{"generate", "--headers", "CL", "--manifest", "m.api", "--extensions", "cl_acme_*"}
	fromManifest = []string{"generate", "--manifest", "m.api", "--extensions", "cl_acme_*"}
)

// staysTheSame checks that later runs, with and without headers, change nothing and give the findings again.
func staysTheSame(sh testuser.Shell, findings ...string) {
	sh.T.Helper()
	for _, args := range [][]string{fromHeaders, fromManifest} {
		sh.Run(clbind, append(slices.Clip(args), "--check")...).Says(findings...)
	}
}

const outputsHeader = acmeStart + `
typedef struct { cl_uint a; } cl_thing_acme;
cl_int aclPokeBuffer(cl_mem buffer);
cl_int acl_fill(cl_mem buffer, size_t size, cl_mem_flags flags, cl_uint *filled);
cl_program clCreateProgramACME(cl_context context, cl_uint num_devices, const cl_device_id *device_list, cl_int *device_support, cl_int *errcode_ret);
cl_int clStructsACME(cl_device_id device, cl_uint num_things, cl_thing_acme *thing);
cl_int clAfterSizeACME(cl_device_id device, size_t size, cl_mem_flags flags, cl_ulong *sample);
cl_int clAfterIntACME(cl_device_id device, int room, void **address);
cl_int clTwoCallsACME(cl_device_id device, cl_uint *n, cl_ulong *sample);
cl_int clPluralACME(cl_context context, cl_device_id *devices);
cl_int clBytesACME(cl_device_id device, cl_uchar *uuid);
cl_int clEventACME(cl_device_id device, cl_uint num_events, cl_event *event);
cl_mem clCodesACME(cl_context context, cl_int *errcodes);
cl_int clOneACME(cl_device_id device, cl_mem_flags wanted, cl_mem_flags *flags, cl_int *status, cl_thing_acme *thing);
`

func TestOutputsThatMayBeListsStayPlain(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", outputsHeader)
	findings := []string{
		"`clCreateProgramACME device_support output` if the driver writes one value, " +
			"`clCreateProgramACME device_support each` if it writes one for each of device_list, or `clCreateProgramACME device_support input`",
		"`clStructsACME thing each` if it writes one for each of num_things",
	}
	for _, name := range []string{"acl_fill", "clCreateProgramACME", "clStructsACME", "clAfterSizeACME", "clAfterIntACME",
		"clTwoCallsACME", "clPluralACME", "clBytesACME", "clEventACME", "clCodesACME"} {
		findings = append(findings, "function "+name+" keeps its plain C shape")
	}
	sh.Run(clbind, fromHeaders...).Says(findings...)
	testuser.Contains(t, "the package", sh.Tree("cl").Text(),
		"func AclPokeBuffer(buffer Mem) error {\n\tc := symbol_aclPokeBuffer.beginOn(buffer.platform())",
		"func AclFill(buffer Mem, size uint, flags MemFlags, filled *uint32) error",
		"func CreateProgramACME(context Context, numDevices uint32, deviceList *Device, deviceSupport *int32, errcodeRet *int32) (Program, error)",
		"func OneACME(device Device, wanted MemFlags) (flags MemFlags, status int32, thing ThingAcme, _ error)")
	staysTheSame(sh, findings...)
}

// firstReleaseFacts are what the first clbind wrote for keptHeader, when that had its names in comments.
const firstReleaseFacts = `
extension cl_acme_things header=cl_acme.h origin=cl_acme_things
function aclFill signature="cl_int(size_t size, cl_mem buffer, cl_uint* filled)" header=cl_acme.h origin=cl_acme_things
function clCreateProgramACME signature="cl_program(cl_context context, cl_uint num_devices, const cl_device_id* device_list, cl_int* device_support, cl_int* errcode_ret)" header=cl_acme.h origin=cl_acme_things
function clEnqueuePokeACME signature="cl_int(cl_command_queue, cl_event*)" header=cl_acme.h origin=cl_acme_things
function clFlushACME signature=cl_int(cl_command_queue) header=cl_acme.h origin=cl_acme_things
`

const keptHeader = acmeStart + `
cl_int aclFill(size_t size, cl_mem buffer, cl_uint *filled);
cl_program clCreateProgramACME(cl_context context, cl_uint num_devices, const cl_device_id *device_list, cl_int *device_support, cl_int *errcode_ret);
cl_int clEnqueuePokeACME(cl_command_queue queue, cl_event *event);
cl_int clFlushACME(cl_command_queue queue);
`

// withFirstReleaseCopy returns a shell with keptHeader, and a manifest from the first clbind.
func withFirstReleaseCopy(t *testing.T) testuser.Shell {
	sh := withHeaders(t)
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "m.api", "--extensions", "none")
	sh.Write("m.api", sh.Read("m.api")+firstReleaseFacts)
	sh.Write("CL/cl_acme.h", keptHeader)
	return sh
}

func TestFunctionsInAManifestKeepTheirSignatures(t *testing.T) {
	sh := withFirstReleaseCopy(t)
	findings := []string{
		"function clCreateProgramACME keeps its plain C shape: its parameter cl_int* device_support may be a list",
		"function clEnqueuePokeACME keeps the Go signature that it had when", "`clEnqueuePokeACME arg0 name=queue`",
		"function aclFill keeps its plain C shape", // it had no Go signature to keep
	}
	sh.Run(clbind, append(slices.Clip(fromHeaders), "--strict")...).Says(findings...)
	testuser.Contains(t, "the package", sh.Tree("cl").Text(),
		"func CreateProgramACME(context Context, numDevices uint32, deviceList *Device, deviceSupport *int32, ",
		"func EnqueuePokeACME(arg0 CommandQueue) (Event, error)",
		"func FlushACME(queue CommandQueue) error")
	if regexp.MustCompile(`exception \w+ACME`).MatchString(sh.Read("m.api")) {
		t.Error("the manifest has an exception, though no C signature changed")
	}
	staysTheSame(sh, findings...)
}

func TestOldParameterNamesGiveTodaysAPI(t *testing.T) {
	sh := withHeaders(t)
	generate := []string{"generate", "--headers", "CL", "--strict", "--extensions", "cl_khr_gl_sharing"}
	sh.Run(clbind, append(generate, "--out", "today/cl")...)
	parameter := regexp.MustCompile(`(?m)^((?:cl[A-Z]\w+\(| {6,})(?:const )?(?:cl_\w+|size_t|void|char)[ *]+)(\w+)(,|\) CL_API)`)
	unnamed := parameter.ReplaceAllString(sh.Read("CL/cl.h"), "$1$3")
	if strings.Count(unnamed, "param_name") > strings.Count(sh.Read("CL/cl.h"), "param_name")/2 {
		t.Fatal("cl.h still has its parameter names")
	}
	sh.Write("CL/cl.h", unnamed)
	sh.Write("CL/cl_gl.h", strings.NewReplacer("cl_int* errcode_ret", "int* status", "param_name", "what",
		"num_events_in_wait_list", "n").Replace(sh.Read("CL/cl_gl.h")))
	if said := sh.Run(clbind, append(generate, "--out", "old/cl")...).Stderr; said != "" {
		t.Error(said)
	}
	sh.Holds("old/cl", sh.Tree("today/cl"))
}

const clashingHeader = acmeStart + `
#define DEVICE_NAME 0x1
typedef int cl_extents;
typedef struct { cl_extents size; } cl_box_acme;
typedef struct { cl_uint string; } cl_label_acme;
typedef struct { cl_uint _1; } cl_pair_acme;
cl_int clPackACME(cl_device_id device, const cl_box_acme *box);
cl_int clWidgetACME(cl_device_id device);
`

func TestClashingNamesAreLeftOut(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", clashingHeader)
	findings := []string{
		"constant DEVICE_NAME is skipped: it and CL_DEVICE_NAME", "`name DEVICE_NAME OTHER_DEVICE_NAME`",
		"type cl_extents is skipped: it maps to the Go name Extents, which the runtime declares",
		"function clPackACME is skipped: it uses cl_box_acme, which is skipped; add the row `name cl_extents OtherExtents`",
		"type cl_label_acme is skipped: its field string", `its field _1 maps to "PairAcme.1", which is no exported Go name`,
	}
	sh.Run(clbind, fromHeaders...).Says(findings...)
	testuser.Contains(t, "the manifest", sh.Read("m.api"), "clbind-manifest 1\n")

	// Had both come at once, the type would have the name.
	sh.Write("CL/cl_acme.h", clashingHeader+"typedef cl_uint cl_WidgetACME;\n")
	findings = append(findings, "type cl_WidgetACME is skipped: it and clWidgetACME")
	sh.Run(clbind, fromHeaders...).Says(findings...)
	staysTheSame(sh, findings...)

	sh.Replace("CL/cl_acme.h", "cl_int clWidgetACME(cl_device_id device);", "")
	sh.Run(clbind, fromHeaders...).Says("function clWidgetACME is skipped: it and cl_WidgetACME")

	sh.Write("types.txt", "clGetDeviceInfo CL_A_NAME 0x4008 cl_uint\nclGetDeviceInfo CL_NAME 0x4009 cl_uint\n")
	sh.Try(clbind, append(slices.Clip(fromManifest), "--types", "types.txt", "--strict")...).Exits(1).
		Says("types.txt:2: constant CL_NAME is skipped", "both map to the Go name Device.Name")
}
