package cli_test

import "testing"

func TestVendorNamesThatTheRuntimeHasAreReported(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", acmeStart+"cl_int clDefaultDevice(void);\ntypedef cl_uint cl_profiling;\n")
	sh.Run(clbind, fromHeaders...).Says("the Go name DefaultDevice, which the runtime declares", "the Go name Profiling, which the runtime declares")
}
