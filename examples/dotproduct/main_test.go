package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/exampletest"
	"github.com/clbind/clbind/internal/testenv"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

const lacks = " lacks cl_khr_integer_dot_product\n"

func TestPicksNoneWithoutTheExtension(t *testing.T) {
	output := exampletest.Output(t, testenv.Oclgrind.Env(t))
	if want := "Oclgrind Simulator" + lacks + "picked no device\n"; output != want {
		t.Errorf("got %q, want %q", output, want)
	}
}

func TestPassesOverADeviceWithoutTheExtension(t *testing.T) {
	_, intel, _ := strings.Cut(testenv.Intel.Env(t), "=")
	_, oclgrind, _ := strings.Cut(testenv.Oclgrind.Env(t), "=")
	files, err := filepath.Glob(filepath.Join(intel, "*.icd"))
	if err != nil || len(files) != 1 {
		t.Fatalf("Intel's ICD files are %v, %v; want one", files, err)
	}
	vendors := t.TempDir()
	if err := os.Symlink(files[0], filepath.Join(vendors, "intel.icd")); err != nil {
		t.Fatal(err)
	}
	// Oclgrind calls itself a GPU, so the loader lists it first.
	if err := os.WriteFile(filepath.Join(vendors, "oclgrind.icd"), []byte(oclgrind+"\n"), 0o644); err != nil {
		t.Fatal(err)
	}

	output := exampletest.Output(t, "OCL_ICD_VENDORS="+vendors)
	names := regexp.MustCompile(`^Oclgrind Simulator` + lacks + `(.+) has .*dot products.*\npicked (.+)\n$`).FindStringSubmatch(output)
	if names == nil || names[1] != names[2] {
		t.Errorf("got\n%s\nwant Oclgrind passed over and the other device picked", output)
	}
}
