package gen_test

import (
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/testenv"
)

// These are for profiling. `make bench` measures the built command.

func BenchmarkFromManifest(b *testing.B) { benchmarkGenerate(b, "") }
func BenchmarkFromHeaders(b *testing.B)  { benchmarkGenerate(b, testenv.PinnedHeaders(b)) }

func benchmarkGenerate(b *testing.B, headers string) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := gen.Generate(gen.Options{Headers: headers, Out: b.TempDir()}); err != nil {
			b.Fatal(err)
		}
	}
}
