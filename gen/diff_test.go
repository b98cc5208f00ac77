package gen

import (
	"os"
	"path/filepath"
	"testing"
)

func TestDiffLeavesAGoNameWithItsFirstHolder(t *testing.T) {
	folder := func(header string) string {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "cl.h"), []byte(header), 0o666); err != nil {
			t.Fatal(err)
		}
		return dir
	}
	const first = "#define ACME_ZAP 1\n"
	report, err := Diff(t.Context(), folder(first), folder(first+"#define CL_ACME_ZAP 2\n"), DiffOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if changes := report.report.Changes; len(changes) != 1 || changes[0].Name != "CL_ACME_ZAP" || changes[0].Go != "" {
		t.Errorf("got %+v, want only CL_ACME_ZAP, with no Go name", changes)
	}
}
