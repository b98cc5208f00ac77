package cli_test

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

const lookalikeHeader = `#include <CL/cl.h>
#define cl_acme_poke 1
#define CL_COMMAND_POKE_ACME 0x7F01
#define CL_DEVICE_HEAT_ACME 0x7F02
#define CL_DEVICE_CAST_ACME ((cl_device_info)0x7F03)

/* cl_device_info */
#define CL_DEVICE_SPEED_ACME 0x7F04
`

func TestVendorConstantIsAQueryOnlyOnEvidence(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", lookalikeHeader)
	generate := []string{"generate", "--headers", "CL", "--manifest", "m.api", "--beta"}
	sh.Run(clbind, generate...).Says("cl_acme.h:4: CL_DEVICE_HEAT_ACME is named like a query", `"clGetDeviceInfo CL_DEVICE_HEAT_ACME TYPE"`,
		"query CL_DEVICE_CAST_ACME has no type", "query CL_DEVICE_SPEED_ACME has no type")
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "const COMMAND_POKE_ACME = 0x7F01", "const DEVICE_HEAT_ACME = 0x7F02", "DEVICE_SPEED_ACME Param[Device, []byte]")
	sh.Run(clbind, append(generate, "--check")...).Says("CL_DEVICE_HEAT_ACME is named like a query")

	sh.Write("types.txt", "clGetDeviceInfo CL_DEVICE_HEAT_ACME cl_uint\nclGetCommandBufferInfoKHR CL_COMMAND_POKE_ACME -\n")
	sh.Write("tables/families.tsv", "CL_DEVICE_[CS]*_ACME -\n")
	if said := sh.Run(clbind, "generate", "--manifest", "m.api", "--beta", "--types", "types.txt", "--tables", "tables").Stderr; said != "" {
		t.Errorf("the rows leave findings:\n%s", said)
	}
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "func (o Device) HeatAcme() (uint32, error)", "const DEVICE_SPEED_ACME = 0x7F04")
}

func TestGuessedQueryInAManifestIsCorrected(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", lookalikeHeader)
	sh.Write("m.api", sh.Read(testenv.Root("spec", "opencl.api"))+`extension cl_acme_poke header=cl_acme.h origin=cl_acme_poke
constant CL_DEVICE_HEAT_ACME value=0x7F02 family=cl_device_info header=cl_acme.h origin=cl_acme_poke
query CL_DEVICE_HEAT_ACME function=clGetDeviceInfo untyped origin=cl_acme_poke
constant CL_COMMAND_POKE_ACME value=0x7F01 family=cl_command_buffer_info_khr header=cl_acme.h origin=cl_acme_poke
query CL_COMMAND_POKE_ACME function=clGetCommandBufferInfoKHR untyped origin=cl_acme_poke
`)
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "m.api")
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "const COMMAND_POKE_ACME = 0x7F01", "const DEVICE_HEAT_ACME = 0x7F02")
	testuser.Contains(t, "the manifest", sh.Read("m.api"), "exception CL_DEVICE_HEAT_ACME ", "exception CL_COMMAND_POKE_ACME ")
}

func TestPinnedFamilyNeedsTheSameValue(t *testing.T) {
	sh := withHeaders(t)
	sh.Replace("CL/cl_ext.h", "#define CL_NV21_IMG ", "// ")
	sh.Replace("CL/cl_ext.h", "#define CL_YV12_IMG ", "// ")
	sh.Write("CL/cl_acme.h", "#include <CL/cl.h>\n#define cl_acme_yuv 1\n#define CL_NV21_IMG 0x40D0\n#define CL_YV12_IMG 0x7\n")
	generate := []string{"generate", "--headers", "CL", "--manifest", "m.api"}
	sh.Run(clbind, generate...)
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "NV21_IMG ChannelOrder = 0x40D0", "const YV12_IMG = 7\n")

	// A manifest may hold the family that the name alone gave.
	var lines []string
	for line := range strings.Lines(sh.Read("m.api")) {
		if !strings.HasPrefix(line, "exception ") {
			lines = append(lines, strings.Replace(line, "CL_YV12_IMG value=0x7 ", "CL_YV12_IMG value=0x7 family=cl_channel_order family-kept ", 1))
		}
	}
	sh.Write("m.api", strings.Join(lines, ""))
	sh.Run(clbind, generate...)
	testuser.Contains(t, "the manifest", sh.Read("m.api"), "constant CL_YV12_IMG value=0x7 header=", "exception CL_YV12_IMG ")
}
