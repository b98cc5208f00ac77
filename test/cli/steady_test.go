package cli_test

import "testing"

// The pinned release has this constant as a query of a function that these headers lack.
func TestASecondRunChangesNothing(t *testing.T) {
	sh := withHeaders(t)
	for _, name := range []string{"cl.h", "cl_platform.h", "cl_version.h"} {
		sh.Write("old/"+name, sh.Read("CL/"+name))
	}
	sh.Write("old/cl_acme.h", "#define cl_intel_required_subgroup_size 1\n#define CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL 0x410A\n")
	generate := []string{"generate", "--headers", "old", "--manifest", "m.api", "--fresh", "-D", "CL_TARGET_OPENCL_VERSION=120"}
	sh.Run(clbind, generate...)
	sh.Run(clbind, append(generate, "--check")...)
}
