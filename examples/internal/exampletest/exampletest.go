// Package exampletest runs an example's main in a child process, because the
// OpenCL loader picks its drivers once in a process.
package exampletest

import (
	"os"
	"os/exec"
	"testing"
)

const childVariable = "CLBIND_TEST_RUN_MAIN"

// Main is the body of an example's TestMain.
func Main(m *testing.M, main func()) {
	if os.Getenv(childVariable) != "" {
		main()
		return
	}
	m.Run()
}

// Run returns what the example prints with these entries added to its environment.
func Run(t *testing.T, env ...string) (string, error) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), self)
	child.Env = append(append(os.Environ(), childVariable+"=1", "CLBIND_LIBRARY="), env...)
	output, err := child.CombinedOutput()
	return string(output), err
}

// NoDrivers returns the environment entry that leaves the loader with no driver.
func NoDrivers(t *testing.T) string { return "OCL_ICD_VENDORS=" + t.TempDir() }
