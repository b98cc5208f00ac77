package compiler_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// agree compares every constant and every layout of a package with its headers, on each target.
func agree(t *testing.T, headers, pkg string, beta bool, retired []string) {
	t.Helper()
	var defines []string
	if beta {
		defines = []string{"CL_ENABLE_BETA_EXTENSIONS"}
	}
	for _, on := range targets {
		t.Run(on.arch, func(t *testing.T) {
			compareAll(t, readC(t, on, cHeaders{dir: headers, defines: defines}), readGo(t, on.arch, pkg), retired)
		})
	}
}

func compareAll(t *testing.T, c cAPI, p goPackage, retired []string) {
	t.Helper()
	constants, layouts := compareConstants(t, c, p, retired), compareLayouts(t, c, p, retired)
	t.Logf("compared %d constants and %+v", constants, layouts)
	if constants == 0 || layouts.records == 0 || layouts.vectors == 0 {
		t.Error("found nothing to compare")
	}
}

func TestCommittedPackageAgreesWithC(t *testing.T) {
	t.Parallel()
	var retired []string
	for name, facts := range manifestFacts(t) {
		if slices.Contains(facts, "retired") {
			retired = append(retired, name)
		}
	}
	agree(t, testenv.PinnedHeaders(t), testenv.Root("generated", "cl"), false, retired)
}

func TestEveryReleaseAgreesWithC(t *testing.T) {
	testenv.Exhaustive(t)
	t.Parallel()
	for _, release := range testenv.Releases() {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			headers := testenv.Headers(t, release)
			agree(t, headers, generateBeta(t, headers, t.TempDir()), true, nil)
		})
	}
}

// This is also the test of the pinned release with its beta extensions.
func TestVendorHeaderAgreesWithC(t *testing.T) {
	t.Parallel()
	headers, module := filepath.Join(t.TempDir(), "CL"), t.TempDir()
	check(t, os.CopyFS(headers, os.DirFS(testenv.PinnedHeaders(t))))
	check(t, os.CopyFS(headers, os.DirFS(filepath.Join("testdata", "acme"))))
	agree(t, headers, generateBeta(t, headers, module), true, nil)

	t.Run("unions", func(t *testing.T) {
		program := compile(t, "gcc", "c", readFile(t, filepath.Join("testdata", "unions", "twin.c")), includeFlag(headers))
		want, got := filter(t, "", program), runProgram(t, module, "unions")
		if got != want {
			t.Errorf("Go prints\n%s\nand C prints\n%s", got, want)
		}
	})
}
