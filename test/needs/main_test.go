// Package needs_test runs clbind needs as a user would, and holds what it says against real drivers.
package needs_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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

// newModule returns a module that has the files, and can import generated/cl from this checkout.
func newModule(t *testing.T, files testuser.Tree) testuser.Shell {
	testenv.Slow(t)
	t.Parallel()
	sh := testuser.NewShell(t).With("GOFLAGS=-buildvcs=false", "CGO_ENABLED=0", "CLBIND_LIBRARY=", "GITHUB_WORKSPACE=",
		"PATH="+filepath.Dir(clbind)+string(os.PathListSeparator)+os.Getenv("PATH"))
	sh.MakeModule()
	sh.Write("go.mod", sh.Read("go.mod")+fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", module, testenv.Root()))
	for name, content := range files { // go generate would obey such a line even in a string of these tests
		sh.Write(name, strings.ReplaceAll(content, "//GENERATE", "//go:generate clbind"))
	}
	return sh
}

type use struct {
	Origin, Name, File string
	Line               int
	Optional           bool
}

type report struct {
	OpenCL     string
	Extensions []string
	Uses       []use
	Devices    []struct {
		Name  string
		Lacks []use
	}
}

func parse(sh testuser.Shell, outcome testuser.Outcome) (r report) {
	sh.T.Helper()
	if err := json.Unmarshal([]byte(outcome.Stdout), &r); err != nil {
		sh.T.Fatalf("%v\n%s", err, outcome)
	}
	return r
}
