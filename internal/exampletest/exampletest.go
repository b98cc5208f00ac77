// Package exampletest runs an example's main in a child process, because the
// OpenCL loader picks its drivers once in a process.
package exampletest

import (
	"os"
	"os/exec"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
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

// Try runs the example with these entries added to its environment.
func Try(t *testing.T, env ...string) testenv.Outcome {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(append(os.Environ(), childVariable+"=1", "CLBIND_LIBRARY="), env...)
	return testenv.Try(t, child)
}

// Output returns all that the example prints. It must succeed.
func Output(t *testing.T, env ...string) string {
	t.Helper()
	outcome := Try(t, env...).Exits(0)
	return outcome.Stdout + outcome.Stderr
}

// NoDrivers returns the environment entry that leaves the loader with no driver.
func NoDrivers(t *testing.T) string { return "OCL_ICD_VENDORS=" + t.TempDir() }
