package targets_test

import (
	"debug/elf"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/mockdriver"
)

func probe(t *testing.T, target mockdriver.Target, flags ...string) string {
	t.Helper()
	generatedPackage(t)
	return target.Program(t, mockdriver.Watch(t, "testdata/probe"), flags...)
}

func runOnMock(t *testing.T, target mockdriver.Target, program string) string {
	t.Helper()
	return target.Run(t, program, target.Driver(t, filepath.Join(t.TempDir(), "mock.dll")))
}

func TestQueriesAndCallbacks(t *testing.T) {
	const want = `name: Mock
own platform: true
memory: 0x8807060504030201 0x8807060504030201
cl: clGetDeviceInfo(CL_DEVICE_VENDOR_ID): CL_INVALID_VALUE (-30)
context: flushed [1 0 2]
event: true -5
`
	for _, target := range mockdriver.Runnable() {
		t.Run(target.String(), func(t *testing.T) {
			target.SkipIfShort(t)
			if got := runOnMock(t, target, probe(t, target)); got != want {
				t.Errorf("got:\n%swant:\n%s", got, want)
			}
		})
	}
}

func TestStaticProgramSaysWhyItCannotLoad(t *testing.T) {
	tagged := mockdriver.Host(false)
	tagged.Tag = "clbind_static"
	for _, test := range []struct {
		target mockdriver.Target
		flags  []string
		reason string
	}{
		{tagged, nil, "clbind_static"},
		{mockdriver.Host(true), []string{"-ldflags=-linkmode=external -extldflags=-static"}, "statically"},
	} {
		t.Run(test.target.String(), func(t *testing.T) {
			program := probe(t, test.target, test.flags...)
			file, err := elf.Open(program)
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			if slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP || p.Type == elf.PT_DYNAMIC }) {
				t.Error("the program is linked dynamically")
			}
			got := runOnMock(t, test.target, program)
			if !strings.Contains(got, test.reason) || !strings.HasSuffix(got, "unsupported: true true\n") {
				t.Errorf("got %q, want an unsupported error that says %q", got, test.reason)
			}
		})
	}
}

func TestTwoCopiesInOneProgram(t *testing.T) {
	module := mockdriver.Module(t, "testdata/twocopies")
	for _, options := range []gen.Options{
		{Out: filepath.Join(module, "first", "cl")},
		{Out: filepath.Join(module, "second", "cl"), OpenCL: "1.2", Extensions: []string{"none"}},
	} {
		if _, err := gen.Generate(options); err != nil {
			t.Fatal(err)
		}
	}
	const want = "first: flushed\nsecond: flushed\nfirst: flushed\n[] <nil>\n"
	for _, target := range []mockdriver.Target{mockdriver.Host(true), mockdriver.Host(false), {OS: "windows", Arch: "amd64", Cgo: true}} {
		t.Run(target.String(), func(t *testing.T) {
			target.SkipIfShort(t)
			if got := runOnMock(t, target, target.Program(t, module)); got != want {
				t.Errorf("got:\n%swant:\n%s", got, want)
			}
		})
	}
}
