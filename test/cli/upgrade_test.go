package cli_test

import (
	"path"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// withCommittedCopy makes a module with generated files in cl, and a //go:generate line for them in another file.
func withCommittedCopy(t *testing.T, lineFile, pkg, flags string, names ...string) testuser.Shell {
	sh := newShell(t)
	sh.Write("go.mod", "module example.com/user\n\ngo 1.25\n")
	out := strings.Repeat("../", strings.Count(lineFile, "/")) + "cl"
	sh.Write(lineFile, "package "+pkg+"\n\n//go:generate "+clbind+" generate --package cl --out "+out+" "+flags+"\n")
	for _, name := range names {
		sh.Write(path.Join("cl", name), marker+"\npackage cl\n")
	}
	return sh
}

// No released file may be renamed or removed. The next test shows why.
func TestAReleasedCopyRegeneratesAtTheFirstTry(t *testing.T) {
	released := strings.Fields(testuser.NewShell(t).Read(testenv.Root("test", "promises", "testdata", "files.txt")))
	sh := withCommittedCopy(t, "generate.go", "user", "", released...)
	sh.Run("go", "generate", "./...")
	for _, name := range released { // go generate does not open those of other targets
		if sh.Read(path.Join("cl", name)) == marker+"\npackage cl\n" {
			t.Errorf("%s was not generated", name)
		}
	}
}

// The go command lists all files first, and then reads them in order, running each line as it comes to it.
func TestAFileThatVanishesStopsGoGenerateIfItComesAfterTheLine(t *testing.T) {
	for _, test := range []struct {
		lineFile, pkg string
		fails         bool
	}{
		{"generate.go", "user", true}, // as the manual has it
		{"before/generate.go", "before", true},
		{"cl/generate.go", "cl", true},
		{"cl/zz.go", "cl", false},
		{"later/generate.go", "later", false},
	} {
		t.Run(test.lineFile, func(t *testing.T) {
			sh := withCommittedCopy(t, test.lineFile, test.pkg, "--opencl 1.0 --extensions none", "runtime_gone.go")
			if test.fails {
				sh.Try("go", "generate", "./...").Exits(1).Says("runtime_gone.go")
			} else {
				sh.Run("go", "generate", "./...")
			}
		})
	}
}
