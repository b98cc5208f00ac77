package mockdriver

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// Library compiles C sources and flags into a shared library at path.
func (t Target) Library(tb testing.TB, path string, args ...string) string {
	tb.Helper()
	flags := []string{"-shared", "-fPIC", "-Wall", "-Werror", "-Wno-deprecated-declarations", "-o", path}
	if t.OS == "windows" {
		flags = append(flags, "-static") // so that it needs none of the compiler's DLLs
	}
	testenv.Run(tb, exec.Command(t.CC(tb), append(flags, args...)...))
	return path
}

// Driver builds the mock driver at path. testdata/mock.h lists the macros that
// make its variants, and the commands that steer it.
func (t Target) Driver(tb testing.TB, path string, macros ...string) string {
	tb.Helper()
	args := []string{"-pthread", "-I", filepath.Dir(testenv.PinnedHeaders(tb))}
	for _, macro := range macros {
		args = append(args, "-D"+macro)
	}
	sources, err := filepath.Glob(source(tb, "*.c"))
	if err != nil {
		tb.Fatal(err)
	}
	return t.Library(tb, path, append(args, sources...)...)
}

func source(tb testing.TB, name string) string {
	tb.Helper()
	return filepath.Join(Watch(tb, testenv.Root("internal", "mockdriver", "testdata")), name)
}
