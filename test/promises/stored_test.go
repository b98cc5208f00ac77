package promises_test

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// The files in testdata/format1 use all that format 1 has, and are never edited.
func TestFormat1Opens(t *testing.T) {
	sh := testuser.NewShell(t)
	stored := sh.In(testenv.Root("test", "promises", "testdata", "format1"))
	result, err := gen.Generate(gen.Options{Manifest: stored.Path("opencl.api"), Types: stored.Path("types.csv"), Out: sh.Path("cl"), Beta: true})
	sh.Check(err)
	if result.Release != "2025.06.13" || len(result.Findings) != 1 || result.Findings[0].Name != "CL_DEVICE_UNTYPED_ACME" {
		t.Errorf("release %s, findings %v", result.Release, result.Findings)
	}
	testuser.Contains(t, "the package", sh.Tree("cl").Text(),
		"DEVICE_NAME Param[Device, string] = 0x102B",
		"ICD2_TAG_KHR = on64Bit*0x4F50454E434C3331 + on32Bit*0x434C3331",
		"func NAN() float32",
		"func (s ImageDesc) MemObject() Mem",
		"type SVMMemFlags = MemFlags",
		"Use [MAP_READ] instead.\n//\n//go:fix inline\nconst MAP_OLD = MAP_READ",
		"It is beta, and so unstable.",
		`function{name: "clRetainEvent", slot: 43}`,
		"func (o Device) PCIBusIDNV() (uint32, error)",
		"func (o Device) IDsAcme() ([]uint, error)",
		"func (o Device) BlobAcme() ([]byte, error)")

	// The pin still refuses the headers that it has moved away from.
	_, err = gen.Generate(gen.Options{Manifest: stored.Path("opencl.api"), Headers: testenv.Headers(t, "2024.10.24"), Out: sh.Path("cl"), Check: true})
	if err == nil || !strings.Contains(err.Error(), "from before an update") {
		t.Errorf("got %v", err)
	}
}

func TestNothingRunsAtStartUp(t *testing.T) {
	sh := testuser.NewShell(t).In(testenv.Root())
	for _, cgo := range []string{"CGO_ENABLED=0", "CGO_ENABLED=1"} {
		if cgo == "CGO_ENABLED=1" {
			testenv.Tool(t, "cc")
		}
		program := t.TempDir() + "/program"
		sh.With(cgo).Run("go", "build", "-o", program, "./examples/listdevices")
		trace := sh.With("GODEBUG=inittrace=1").Try(program).Says("init os ").Stderr
		if strings.Contains(trace, "init "+module) {
			t.Errorf("%s: the package has start-up work:\n%s", cgo, trace)
		}
		// The file has its symbols' names as plain text. The go command would have to build nm first.
		symbols := sh.Read(program)
		if !strings.Contains(symbols, "cl.GetDeviceIDs") || !strings.Contains(symbols, "cl.clGetDeviceIDs") {
			t.Errorf("%s: the program lacks the name of a function or of a variable that it uses", cgo)
		}
		for _, unused := range []string{"cl.EnqueueNDRangeKernel", "cl.clCreateImage", "cl.queryTable", "cl.namesOfChannelOrder"} {
			if strings.Contains(symbols, unused) {
				t.Errorf("%s: the linker kept %s", cgo, unused)
			}
		}
	}
}
