package gen_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/text"
)

const unusedRows = 3000

// Each row is near a real name, so each could get a suggestion.
var unusedRowFormats = map[string]string{
	"types.tsv":       "clGetDeviceInfo CL_DEVICE_MAX_COMPUTE_UNITS_%d cl_uint\n",
	"query-types.tsv": "clGetDeviceInfo CL_DEVICE_MAX_COMPUTE_UNITS_%d cl_uint\n",
	"families.tsv":    "CL_DEVICE_MAX_COMPUTE_UNITS_%d -\n",
	"functions.tsv":   "clEnqueueReadBuffer%d ptr bytes\n",
	"names.tsv":       "name CL_DEVICE_MAX_COMPUTE_UNITS_%d Units\n",
}

// withUnusedRows returns options that name a file with so many unused rows.
func withUnusedRows(t testing.TB, file string, count int) gen.Options {
	var rows strings.Builder
	for i := range count {
		fmt.Fprintf(&rows, unusedRowFormats[file], i)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, file), []byte(rows.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	if file == "types.tsv" {
		return gen.Options{Types: filepath.Join(dir, file), Out: t.TempDir(), Check: true}
	}
	return gen.Options{Tables: dir, Out: t.TempDir(), Check: true}
}

// The search for a suggestion is nearly all that an unused row costs.
func TestOnlyTheFirstUnusedRowsAreSearchedFor(t *testing.T) {
	for file := range unusedRowFormats {
		options := withUnusedRows(t, file, unusedRows)
		options.Extensions = []string{"none"}
		result, err := gen.Generate(options)
		if err != nil {
			t.Fatal(err)
		}
		if searches := strings.Count(fmt.Sprint(result.Findings), "did you mean"); len(result.Findings) != unusedRows || searches != text.MaxHints {
			t.Errorf("%s: %d findings, %d with a suggestion", file, len(result.Findings), searches)
		}
	}
}

func BenchmarkUnusedRows(b *testing.B) {
	for file := range unusedRowFormats {
		for _, count := range []int{1, unusedRows} {
			b.Run(fmt.Sprint(file, "/", count), func(b *testing.B) {
				options := withUnusedRows(b, file, count)
				for b.Loop() {
					if _, err := gen.Generate(options); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
