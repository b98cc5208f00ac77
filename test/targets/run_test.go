package targets_test

import (
	"debug/elf"
	"path/filepath"
	"runtime"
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
launch: true 3 8 63
launch: true 3 8 63
launch: false 3 8 63
too large: true
`
	for _, target := range mockdriver.Runnable() {
		t.Run(target.String(), func(t *testing.T) {
			target.SkipIfQuick(t)
			if got := runOnMock(t, target, probe(t, target)); got != want {
				t.Errorf("got:\n%swant:\n%s", got, want)
			}
		})
	}
}

func TestRiscv64ArgumentsAreSignExtended(t *testing.T) {
	for _, cgo := range []bool{false, true} {
		target := mockdriver.Target{OS: "linux", Arch: "riscv64", Cgo: cgo}
		t.Run(target.String(), func(t *testing.T) {
			target.SkipIfQuick(t)
			generatedPackage(t)
			mockdriver.Watch(t, "testdata")
			library := target.Library(t, filepath.Join(t.TempDir(), "topbit.so"), "-O2", "testdata/topbit.c")
			const want = "<nil>\n1 <nil>\n2 <nil>\n"
			if got := target.Run(t, target.Program(t, mockdriver.Watch(t, "testdata/topbit")), library); got != want {
				t.Errorf("got:\n%swant:\n%s", got, want)
			}
		})
	}
}

func TestSignalHandlersComeBackDuringACall(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the driver is written for Linux")
	}
	mockdriver.Watch(t, "testdata")
	for _, target := range []mockdriver.Target{mockdriver.Host(true), mockdriver.Host(false)} {
		t.Run(target.String(), func(t *testing.T) {
			library := target.Library(t, filepath.Join(t.TempDir(), "handlers.so"), "testdata/handlers.c")
			if got, want := target.Run(t, probe(t, target), library), "the driver holds 0 signals\n"; !strings.HasPrefix(got, want) {
				t.Errorf("got %q, want %q first", got, want)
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
			target.SkipIfQuick(t)
			if got := runOnMock(t, target, target.Program(t, module)); got != want {
				t.Errorf("got:\n%swant:\n%s", got, want)
			}
		})
	}
}
