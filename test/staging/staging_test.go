//go:build linux

// Package staging_test checks staged transfers. The package stages only on a GPU, and only large amounts. So the
// tests in testdata are built as a part of it, where they can turn staging on for any driver and for small sizes.
package staging_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

func build(t *testing.T, target mockdriver.Target, flags ...string) string {
	sh, pkg := testuser.NewShell(t), mockdriver.Watch(t, testenv.Root("generated", "cl"))
	overlay, err := json.Marshal(map[string]map[string]string{
		"Replace": {filepath.Join(pkg, "staging_test.go"): testenv.Root("test", "staging", "testdata", "staging_test.go")},
	})
	sh.Check(err)
	sh.Check(os.WriteFile(sh.Path("overlay.json"), overlay, 0o644))
	flags = append(flags, "-overlay", sh.Path("overlay.json"), "-vet=off", "-ldflags=-w", "-c", "-o", sh.Path("tests"))
	testenv.Run(t, target.Go(t, pkg, "test", flags...))
	return sh.Path("tests")
}

func run(t *testing.T, tests, pattern string, env ...string) {
	testuser.NewShell(t).With(env...).Run(tests, "-test.v", "-test.timeout=20m", "-test.run="+pattern).Prints("--- PASS")
}

func TestStaging(t *testing.T) {
	pocl, host := testenv.PoCL.Env(t), mockdriver.Host(true)
	tests := build(t, host)
	faults := host.Library(t, filepath.Join(t.TempDir(), "faults.so"),
		"-I", filepath.Dir(testenv.PinnedHeaders(t)), filepath.Join("testdata", "faults.c"))
	run(t, tests, "^TestStaged", pocl)
	for _, pattern := range []string{"^TestEachStepMayFail$", "^TestCommandBetweenTheMarkersComesFirst$"} {
		run(t, tests, pattern, pocl, "LD_PRELOAD="+faults+" libOpenCL.so.1")
	}
}

func TestStagingWithTheRaceDetector(t *testing.T) {
	testenv.Exhaustive(t)
	tests := build(t, mockdriver.Host(true), "-race")
	run(t, tests, "^TestStaged", testenv.PoCL.Env(t))
	run(t, tests, "^TestStaged", testenv.Intel.Env(t))
}

func TestStagingWithoutCgo(t *testing.T) {
	testenv.Exhaustive(t)
	run(t, build(t, mockdriver.Host(false)), "^TestStaged", testenv.PoCL.Env(t))
}
