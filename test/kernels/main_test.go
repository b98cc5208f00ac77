// Package kernels_test runs clbind kernels as a user would, and then builds and runs what it wrote.
package kernels_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

const module = "github.com/clbind/clbind"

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

// newShell returns a shell that has clbind on its PATH, in a folder named gpu that holds the files.
func newShell(t *testing.T, files testuser.Tree) testuser.Shell {
	t.Parallel()
	sh := testuser.NewShell(t).In("gpu").With("GOPACKAGE=", "PATH="+filepath.Dir(clbind)+string(os.PathListSeparator)+os.Getenv("PATH"))
	sh.Check(os.Mkdir(sh.Dir, 0o777))
	sh.WriteTree(".", files)
	return sh
}

// newModule is newShell for a module that can import generated/cl from this checkout.
func newModule(t *testing.T, files testuser.Tree) testuser.Shell {
	testenv.Slow(t)
	sh := newShell(t, files).With("GOFLAGS=-buildvcs=false", "CGO_ENABLED=0", "CLBIND_LIBRARY=")
	sh.MakeModule()
	sh.Write("go.mod", sh.Read("go.mod")+fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", module, testenv.Root()))
	return sh.With("POCL_CACHE_DIR=" + t.TempDir())
}

// testdata returns the files of some folders in testdata, as those of one folder.
func testdata(t *testing.T, dirs ...string) testuser.Tree {
	sh, files := testuser.NewShell(t), testuser.Tree{}
	for _, dir := range dirs {
		for name, content := range sh.Tree(testenv.Root("test", "kernels", "testdata", dir)) {
			files[name] = content
		}
	}
	return files
}

func kernels(sh testuser.Shell, args ...string) testuser.Outcome {
	sh.T.Helper()
	return sh.Try(clbind, append([]string{"kernels"}, args...)...)
}
