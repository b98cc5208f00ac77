package parse

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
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

func TestEveryRelease(t *testing.T) {
	for _, name := range testenv.Releases() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := release(t, name)
			api, findings, err := Headers(h, Settings{})
			if err != nil || len(findings) > 0 {
				t.Fatal(err, findings)
			}
			all := describeAll(api, nil)
			for name, want := range (facts{
				"CL_DEVICE_NAME":                        "0x102B @1.0 family=cl_device_info",
				"CL_DEVICE_DOUBLE_FP_CONFIG":            "0x1032 @1.2 family=cl_device_info also=cl_khr_fp64",
				"CL_INVALID_PIPE_SIZE":                  "-69 @2.0 family=error",
				"CL_IMPORT_MEMORY_WHOLE_ALLOCATION_ARM": "0xFFFFFFFFFFFFFFFF @cl_arm_import_memory 32=0xFFFFFFFF",
				"CL_NAN":                                "NaN @1.0",
				"cl_float4":                             "vector cl_float[4] @1.0",
				"clUnloadCompiler":                      "cl_int() @1.0 slot=31 deprecated=1.1",
			}) {
				if all[name] != want {
					t.Errorf("%s: got %q, want %q", name, all[name], want)
				}
			}
			if slot := model.Index(api.Functions)["clSVMAlloc"].Slot; slot != 126 {
				t.Errorf("clSVMAlloc has slot %d", slot)
			}
			// A plain search must find no function, and no numbered constant, that the model lacks.
			declared := regexp.MustCompile(`(?m)^(cl[A-Z]\w+)\(|^#define (CL_\w+) +(?:0x|-\d)`)
			experimental := regexp.MustCompile(`(?s)#ifdef CL_EXPERIMENTAL.*?#endif`)
			for file, data := range h.Files {
				data = experimental.ReplaceAll(data, nil)
				for _, match := range declared.FindAllSubmatch(data, -1) {
					name := strings.TrimSuffix(string(match[1])+string(match[2]), "_t")
					if all[name] == "" && file != "cl_half.h" {
						t.Errorf("%s of %s is missing", name, file)
					}
				}
			}
		})
	}
}

func TestReformattingChangesNothing(t *testing.T) {
	h := release(t, pinned)
	want := read(t, h)
	for name, replacer := range map[string]*strings.Replacer{
		"CRLF":    strings.NewReplacer("\n", "\r\n"),
		"spread":  strings.NewReplacer("\n#", "\n\t#  ", ",", " ,\t", ");", "\n)\n;"),
		"tight":   strings.NewReplacer(" << ", "<<", ",\n ", ", "),
		"wrapped": strings.NewReplacer("  0x", " \\\n 0x"),
	} {
		t.Run(name, func(t *testing.T) {
			other := model.Headers{Files: map[string][]byte{}}
			for file, data := range h.Files {
				other.Files[file] = []byte(replacer.Replace(string(data)))
			}
			compare(t, read(t, other), want)
		})
	}
}

func TestTruncations(t *testing.T) {
	testenv.Exhaustive(t)
	defer debug.SetGCPercent(debug.SetGCPercent(1000)) // the heap is small, so the collector would run all the time
	h := release(t, pinned)
	want := read(t, h)
	names := slices.Sorted(maps.Keys(h.Files))
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		name := names[random.IntN(len(names))]
		length := random.IntN(len(h.Files[name]))
		cut := model.Headers{Dir: h.Dir, Files: maps.Clone(h.Files)}
		cut.Files[name] = h.Files[name][:length]
		api, findings, err := Headers(cut, Settings{})
		if err != nil {
			checkError(t, cut, err)
		} else if !maps.Equal(describeAll(api, findings), want) {
			t.Errorf("%s cut to %d bytes gives another model and no error", name, length)
		}
	}
}

// tenfold adds nine renamed copies of the headers.
func tenfold(h model.Headers) model.Headers {
	large := model.Headers{Files: maps.Clone(h.Files)}
	for i := range 9 {
		n := strconv.Itoa(i)
		rename := strings.NewReplacer("opencl.h", "opencl"+n+".h", "cl.h", "cl"+n+".h", "cl_version.h", "version"+n+".h", "cl_", "cl_"+n, "CL_", "CL_"+n)
		function := regexp.MustCompile(`\b(pfn_)?cl[A-Z]`)
		for name, data := range h.Files {
			if !slices.Contains([]string{"cl_half.h", "cl_function_types.h", "cl_icd.h", "cl_layer.h"}, name) {
				text := strings.ReplaceAll(rename.Replace(string(data)), "CLegl", "CLegl"+n)
				large.Files[rename.Replace(name)] = []byte(function.ReplaceAllString(text, "${0}"+n))
			}
		}
	}
	return large
}

func TestTenTimesTheDeclarations(t *testing.T) {
	h := release(t, pinned)
	if one, ten := len(read(t, h)), len(read(t, tenfold(h))); ten < 9*one {
		t.Errorf("%d names became %d", one, ten)
	}
}

func BenchmarkHeaders(b *testing.B) {
	one := release(b, pinned)
	for i, h := range []model.Headers{one, tenfold(one)} {
		b.Run([]string{"pinned", "tenfold"}[i], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := Headers(h, Settings{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
