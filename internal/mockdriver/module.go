package mockdriver

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// Module copies a folder into a new module, example.com/user, whose only
// dependency is purego. It returns the module's folder.
func Module(tb testing.TB, from string) string {
	tb.Helper()
	dir := tb.TempDir()
	if err := os.CopyFS(dir, os.DirFS(from)); err != nil {
		tb.Fatal(err)
	}
	own := read(tb, testenv.Root("go.mod"))
	version := regexp.MustCompile(`(?m)^go \S+`).FindString(own)
	purego := regexp.MustCompile(`github.com/ebitengine/purego \S+`).FindString(own)
	Write(tb, filepath.Join(dir, "go.mod"), "module example.com/user\n\n"+version+"\n\nrequire "+purego+"\n")
	Write(tb, filepath.Join(dir, "go.sum"), read(tb, testenv.Root("go.sum")))
	return dir
}

// Write writes a file or ends the test.
func Write(tb testing.TB, path, content string) {
	tb.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		tb.Fatal(err)
	}
}

// Watch makes go test's cached result depend on a folder that only child
// processes read. It returns the folder.
func Watch(tb testing.TB, dir string) string {
	tb.Helper()
	if _, err := os.ReadDir(dir); err != nil {
		tb.Fatal(err)
	}
	return dir
}

func read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}
