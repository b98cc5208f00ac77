package testenv

import "testing"

// Driver is a real OpenCL driver.
type Driver string

// The drivers that `make tools` installs.
const (
	PoCL     Driver = "PoCL"
	Oclgrind Driver = "Oclgrind"
	Intel    Driver = "Intel"
)

// Env returns the environment entry that makes the loader offer this driver alone.
// Real drivers are slow to start, so it skips the test under -short.
func (d Driver) Env(tb testing.TB) string {
	tb.Helper()
	Slow(tb)
	places := map[Driver]string{
		PoCL:     "/etc/OpenCL/vendors/pocl.icd",
		Oclgrind: "/usr/lib/oclgrind/liboclgrind-rt-icd.so",
		Intel:    Root(".tools", "intel", "etc", "OpenCL", "vendors"),
	}
	return "OCL_ICD_VENDORS=" + Path(tb, string(d), places[d])
}
