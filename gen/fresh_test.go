package gen

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/clbind/clbind/gen/internal/changes/carry"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/model/manifest"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// The embedded manifest need not have any history, so this gives one a history first.
func TestWithoutHistoryEqualsAFreshStart(t *testing.T) {
	sh := testuser.NewShell(t)
	adopt := func(name string, releases ...string) *model.API {
		options := Options{Manifest: sh.Path(filepath.Join(name, "m.api")), Out: sh.Path(name), OpenCL: "1.0", Fresh: true}
		for _, release := range releases {
			_, err := Update(t.Context(), testenv.Headers(t, release), options, Download{})
			sh.Check(err)
		}
		s, err := loadManifest(options.Manifest)
		sh.Check(err)
		return s.api
	}
	old, fresh := adopt("old", "2023.02.06", "2025.06.13"), adopt("fresh", "2025.06.13")
	if countRetired(old) == 0 || len(old.Exceptions) == 0 {
		t.Fatal("the update left no history")
	}
	got := carry.WithoutHistory(old)
	sh.Check(got.Validate())
	want := manifest.Format(fresh)
	for line := range bytes.Lines(manifest.Format(got)) {
		// A kept family is neither a retired name nor an exception, so it stays.
		if !bytes.Contains(want, line) && !bytes.Contains(line, []byte(" family-kept ")) {
			t.Errorf("a fresh start lacks %s", line)
		}
	}
	if a, b := bytes.Count(manifest.Format(got), []byte("\n")), bytes.Count(want, []byte("\n")); a != b {
		t.Errorf("%d lines, want %d", a, b)
	}
}
