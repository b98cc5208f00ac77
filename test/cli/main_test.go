// Package cli_test runs the built command as a user would, on real header releases.
package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// clbind is the path of the built command.
var clbind string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "clbind")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	clbind = filepath.Join(dir, "clbind")
	if out, err := exec.Command("go", "build", "-o", clbind, testenv.Root("cmd", "clbind")).CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

func newShell(t *testing.T) testuser.Shell {
	t.Parallel()
	return testuser.NewShell(t)
}

// withHeaders returns a shell whose folder CL has a copy of release 2025.06.13.
func withHeaders(t *testing.T) testuser.Shell {
	sh := newShell(t)
	sh.WriteTree("CL", sh.Tree(testenv.Headers(t, "2025.06.13")))
	return sh
}

// vet builds and vets the packages in the shell's folder.
func vet(sh testuser.Shell) {
	sh.T.Helper()
	testenv.Slow(sh.T)
	sh.MakeModule()
	// Code that never runs need not be optimized.
	sh.With("CGO_ENABLED=0").Run("go", "vet", "-gcflags=-N -l -dwarf=false", "./...")
}
