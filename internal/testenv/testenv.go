// Package testenv finds the headers, drivers and tools that the tests need, and
// runs programs. What is missing skips a test, or fails it under CI=true unless
// -short is given.
//
// There are three suites, and each includes the one before it: `go test -short`,
// the quick suite of `make test`, and `make test-all`. [Slow] moves a test out of
// the first, and [Exhaustive] moves it into the last.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

// Missing ends a test that cannot run on this machine.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") == "true" && !testing.Short() {
		tb.Fatalf("%s is missing; `make tools` installs it", what)
	}
	tb.Skipf("%s is missing; `make tools` installs it", what)
}

// Slow skips a test under -short.
func Slow(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("too slow for -short")
	}
}

// All reports whether the run is one of `make test-all`, which sets CLBIND_TEST_ALL=1.
func All() bool { return os.Getenv("CLBIND_TEST_ALL") == "1" && !testing.Short() }

// Exhaustive leaves a test to `make test-all`. It is for a long sweep, and for a test
// that needs more than `make test` installs.
func Exhaustive(tb testing.TB) {
	tb.Helper()
	if !All() {
		tb.Skip("only for `make test-all`; set CLBIND_TEST_ALL=1 to run it")
	}
}

// root is found from this file's path, or under -trimpath from where the test starts.
var root = func() string {
	_, dir, _, _ := runtime.Caller(0)
	if !filepath.IsAbs(dir) {
		dir, _ = os.Getwd()
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Root returns the repository's top folder, joined with elem.
func Root(elem ...string) string { return filepath.Join(append([]string{root}, elem...)...) }

// Path returns the first of the paths that exists.
func Path(tb testing.TB, what string, paths ...string) string {
	tb.Helper()
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	Missing(tb, what)
	return ""
}

// Tool returns the path of a program, from .tools or from PATH.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	onPath, _ := exec.LookPath(name)
	return Path(tb, name, Root(".tools", "bin", name), onPath)
}

// PinnedHeaders returns the folder that holds the pinned cl.h.
func PinnedHeaders(tb testing.TB) string {
	tb.Helper()
	return filepath.Dir(Path(tb, "spec/CL", Root("spec", "CL", "cl.h")))
}

// packagedReleases are the header releases that `make tools` installs.
var packagedReleases = []string{"2023.02.06", "2024.10.24", "2025.06.13"}

// releasesDir may hold further releases, each as RELEASE/CL/cl.h.
func releasesDir() string { return os.Getenv("CLBIND_TEST_RELEASES") }

// Releases lists the header releases to test, oldest first: the packaged ones,
// and those in the folder that CLBIND_TEST_RELEASES names.
func Releases() []string {
	releases := slices.Clone(packagedReleases)
	entries, _ := os.ReadDir(releasesDir())
	for _, entry := range entries {
		releases = append(releases, entry.Name())
	}
	slices.Sort(releases)
	return slices.Compact(releases)
}

// Headers returns the folder that holds a release's cl.h. A release that no
// package manager has skips the test even under CI.
func Headers(tb testing.TB, release string) string {
	tb.Helper()
	if !slices.Contains(Releases(), release) {
		tb.Skipf("release %s is not packaged; put it in $CLBIND_TEST_RELEASES/%[1]s/CL", release)
	}
	return filepath.Dir(Path(tb, "header release "+release,
		Root(".tools", "headers", release, "CL", "cl.h"), filepath.Join(releasesDir(), release, "CL", "cl.h")))
}
