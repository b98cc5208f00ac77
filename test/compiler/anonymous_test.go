package compiler_test

import (
	"fmt"
	"go/types"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/testenv"
)

// randomRecords writes records whose anonymous structs and unions nest at random.
func randomRecords(seed uint64, count int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	kinds := []string{
		"cl_uchar %s", "cl_short %s", "cl_uint %s", "cl_ulong %s", "cl_double %s", "size_t %s", "void *%s", "cl_int *%s[2]",
		"char %s[3]", "cl_ushort %s[3]", "cl_float4 %s", "cl_mem %s", "cl_span_acme %s", "cl_span_acme %s[2]", "cl_gapped_acme %s",
	}
	var b strings.Builder
	var defined, members int
	var record func(depth int)
	record = func(depth int) {
		b.WriteString([]string{"struct { ", "union { "}[random.IntN(2)])
		for range 1 + random.IntN(3) {
			members++
			switch name, n := fmt.Sprint("m", members), random.IntN(20); {
			case n < 9 && depth < 4:
				if record(depth + 1); n == 0 {
					b.WriteString(name)
				}
			case n == 9 && defined > 0:
				fmt.Fprintf(&b, "cl_random%d_acme %s", random.IntN(defined), name)
			default:
				fmt.Fprintf(&b, kinds[random.IntN(len(kinds))], name)
			}
			b.WriteString("; ")
		}
		b.WriteString("} ")
	}
	for ; defined < count; defined++ {
		b.WriteString("typedef ")
		record(0)
		fmt.Fprintf(&b, "cl_random%d_acme;\n", defined)
	}
	return b.String()
}

func TestAnonymousMembersAgreeWithC(t *testing.T) {
	t.Parallel()
	headers, module := filepath.Join(t.TempDir(), "CL"), t.TempDir()
	check(t, os.CopyFS(headers, os.DirFS(testenv.PinnedHeaders(t))))
	source := readFile(t, filepath.Join("testdata", "anonymous", "cl_acme.h")) + randomRecords(1, 100)
	check(t, os.WriteFile(filepath.Join(headers, "cl_acme.h"), []byte(source), 0o644))
	options := gen.Options{Headers: headers, Manifest: filepath.Join(module, "opencl.api"), Out: filepath.Join(module, "cl")}
	_, err := gen.Generate(options)
	check(t, err)

	for _, on := range targets[:3] { // arm64 lays records out as amd64 does
		t.Run(on.arch, func(t *testing.T) {
			c, p := readC(t, on, cHeaders{dir: headers}), readGo(t, on.arch, options.Out)
			compareLayouts(t, c, p, retiredNames(t))
			checkPointersAreAlone(t, p)
		})
	}

	t.Run("C reads what Go writes", func(t *testing.T) {
		reader := compile(t, "gcc", "c", readFile(t, filepath.Join("testdata", "anonymous", "reader.c")), includeFlag(headers))
		filter(t, runProgram(t, module, "anonymous"), reader)
	})

	t.Run("the manifest alone gives the same package", func(t *testing.T) {
		again := gen.Options{Manifest: options.Manifest, Out: filepath.Join(t.TempDir(), "cl")}
		_, err := gen.Generate(again)
		check(t, err)
		if !maps.Equal(structFiles(t, options.Out), structFiles(t, again.Out)) {
			t.Error("the structs differ")
		}
	})
}

func retiredNames(t *testing.T) (retired []string) {
	t.Helper()
	for name, facts := range manifestFacts(t) {
		if slices.Contains(facts, "retired") {
			retired = append(retired, name)
		}
	}
	return retired
}

func structFiles(t *testing.T, pkg string) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, name := range []string{"api_structs.go", "api_layout_64bit.go", "api_layout_32bit.go", "api_layout_32bit_x86.go"} {
		files[name] = readFile(t, filepath.Join(pkg, name))
	}
	return files
}

// checkPointersAreAlone fails if a setter writes over a word that the collector follows.
func checkPointersAreAlone(t *testing.T, p goPackage) {
	t.Helper()
	l, word, checked := layoutComparison{t: t, pkg: p}, p.sizes.Sizeof(types.Typ[types.Uintptr]), 0
	for _, object := range p.exported() {
		if _, isType := object.(*types.TypeName); !isType || !hasCLayout(object.Type()) || !p.fromHeaders(object.Pos()) {
			continue
		}
		pointers := pointerOffsets(p.sizes, object.Type(), 0)
		for selection := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
			set := selection.Obj().(*types.Func)
			if !strings.HasPrefix(set.Name(), "Set") {
				continue
			}
			start := l.offsetIn(set)
			end := start + p.sizes.Sizeof(set.Signature().Params().At(0).Type())
			checked += len(pointers)
			if slices.ContainsFunc(pointers, func(at int64) bool { return at < end && at+word > start }) {
				t.Errorf("%s.%s writes over a pointer", object.Name(), set.Name())
			}
		}
	}
	if checked == 0 {
		t.Error("found no record with both a setter and a pointer")
	}
}

func pointerOffsets(sizes types.Sizes, t types.Type, start int64) (offsets []int64) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for i, offset := range sizes.Offsetsof(slices.Collect(t.Fields())) {
			offsets = append(offsets, pointerOffsets(sizes, t.Field(i).Type(), start+offset)...)
		}
	case *types.Array:
		for i := range t.Len() {
			offsets = append(offsets, pointerOffsets(sizes, t.Elem(), start+i*sizes.Sizeof(t.Elem()))...)
		}
	default:
		if basic, ok := t.(*types.Basic); !ok || basic.Kind() == types.UnsafePointer {
			offsets = append(offsets, start)
		}
	}
	return offsets
}

func TestDiffLooksIntoAnonymousStructs(t *testing.T) {
	t.Parallel()
	folder := func(member string) string {
		headers := filepath.Join(t.TempDir(), "CL")
		check(t, os.CopyFS(headers, os.DirFS(testenv.PinnedHeaders(t))))
		source := "#include <CL/cl.h>\ntypedef union { struct { cl_uint a, b; }; struct { cl_uint c, " + member + "; }; } cl_views_acme;\n"
		check(t, os.WriteFile(filepath.Join(headers, "cl_acme.h"), []byte(source), 0o644))
		return headers
	}
	report, err := gen.Diff(t.Context(), folder("old"), folder("new"), gen.DiffOptions{})
	check(t, err)
	var text strings.Builder
	check(t, report.Write(&text, gen.Text))
	for _, want := range []string{"1 compile", "ViewsAcme, ViewsAcme.New, ViewsAcme.Old,", "renamed field: old -> new"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &text)
		}
	}
}
