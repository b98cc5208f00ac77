package parse

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/testenv"
)

const pinned = "2025.06.13"

func release(tb testing.TB, name string) model.Headers {
	tb.Helper()
	h := model.Headers{Dir: testenv.Headers(tb, name), Files: map[string][]byte{}}
	paths, err := filepath.Glob(filepath.Join(h.Dir, "*.h"))
	if err != nil {
		tb.Fatal(err)
	}
	for _, path := range paths {
		if h.Files[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			tb.Fatal(err)
		}
	}
	return h
}

func BenchmarkHeaders(b *testing.B) {
	h := release(b, pinned)
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := Headers(h); err != nil {
			b.Fatal(err)
		}
	}
}
