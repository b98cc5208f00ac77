package testenv

import "testing"

// Driver is a real OpenCL driver.
type Driver string

// The drivers that `make tools` installs.
const (
	PoCL     Driver = "PoCL" // Debian's
	PoCL7    Driver = "PoCL7"
	Oclgrind Driver = "Oclgrind"
	Intel    Driver = "Intel"
	Rusticl  Driver = "rusticl"
	Clover   Driver = "Clover" // an OpenCL 1.1 device, which builds programs but does not run them
)

// Env returns the environment entry that makes the loader offer this driver alone.
// It marks the test as [Slow], or as [Exhaustive] if the driver is not Debian's PoCL.
// Mesa's drivers need [Driver.Environ].
func (d Driver) Env(tb testing.TB) string {
	tb.Helper()
	Slow(tb)
	if d != PoCL {
		Exhaustive(tb)
	}
	places := map[Driver]string{
		PoCL:     "/etc/OpenCL/vendors/pocl.icd",
		PoCL7:    Root(".tools", "pocl", "etc", "OpenCL", "vendors", "pocl.icd"),
		Oclgrind: "/usr/lib/oclgrind/liboclgrind-rt-icd.so",
		Intel:    Root(".tools", "intel", "etc", "OpenCL", "vendors"),
		Rusticl:  "/etc/OpenCL/vendors/rusticl.icd",
		Clover:   "/etc/OpenCL/vendors/mesa.icd",
	}
	return "OCL_ICD_VENDORS=" + Path(tb, string(d), places[d])
}

// Environ is [Driver.Env] with the entry without which Mesa's drivers offer no device on a CPU.
func (d Driver) Environ(tb testing.TB) []string {
	tb.Helper()
	switches := map[Driver][]string{Rusticl: {"RUSTICL_ENABLE=llvmpipe"}, Clover: {"LP_CL=1"}}
	return append(switches[d], d.Env(tb))
}
