package cli_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

func TestTablesWinOverOursAndTypesOverBoth(t *testing.T) {
	sh := newShell(t)
	sh.WriteTree("tables", testuser.Tree{
		"query-types.tsv": "clGetDeviceInfo CL_DEVICE_VENDOR_ID cl_int\nclGetDeviceInfo CL_DEVICE_ADDRESS_BITS cl_int\nclGetDeviceInfo CL_DEVICE_NEW 0x7F00 cl_int\n",
		"families.tsv":    "CL_MEM_PROTECTED_* cl_map_flags\nCL_DEVICE_BOARD_NAME_AMD -\nCL_DEVICE_SIMD_WIDTH_AMD -\n",
		"functions.tsv":   "clCommandBarrier* sync_point output\nclEnqueueReadBuffer ptr name=into\nclGetEventProfilingInfo - prefix=PROFILING_COMMAND\n",
		"names.tsv":       "vendor amd Amd\nname clFinish Drain\n",
		"types.tsv":       "clGetDeviceInfo CL_DEVICE_ADDRESS_BITS cl_long\nclGetDeviceInfo CL_DEVICE_SIMD_WIDTH_AMD cl_int\nclGetDeviceInfo CL_DEVICE_NEW 0x7F01 cl_int\n",
	})
	said := sh.Run(clbind, "generate", "--manifest", "m.api", "--tables", "tables", "--types", "tables/types.tsv", "--beta", "--strict").Stderr
	if said != "" {
		t.Errorf("there are findings:\n%s", said)
	}
	testuser.Contains(t, "the package", sh.Tree("cl").Text(),
		"func (o Device) VendorID() (int32, error)", "func (o Device) AddressBits() (int64, error)", "DEVICE_NEW Param[Device, int32] = 0x7F01",
		"MEM_PROTECTED_ALLOC_ARM MapFlags =", "const DEVICE_BOARD_NAME_AMD = 0x4038", "func (o Device) SIMDWidthAmd() (int32, error)",
		"mutableHandle *MutableCommandKHR) (SyncPointKHR, error)", "offset uint, into []byte,", "func (o Profiling) Queued()", "func Drain(")
	if sh.Read("m.api") != sh.Read(testenv.Root("spec", "opencl.api")) {
		t.Error("the tables got into the manifest")
	}
	vet(sh)
}

func TestCopyOfOurTablesChangesNothing(t *testing.T) {
	sh := newShell(t)
	ours := sh.Tree(testenv.Root("spec"))
	maps.DeleteFunc(ours, func(name, _ string) bool { return !strings.HasSuffix(name, ".tsv") })
	sh.WriteTree("tables", ours)
	generate := []string{"generate", "--headers", testenv.Headers(t, "2024.10.24")}
	before := sh.Run(clbind, generate...).Stderr
	if said := sh.Run(clbind, append(generate, "--tables", "tables", "--check")...).Stderr; said != before {
		t.Errorf("the copy gives findings:\n%s", said)
	}
}

func TestUnusedRowsOfTablesAreReported(t *testing.T) {
	sh := newShell(t)
	sh.WriteTree("t", testuser.Tree{
		"families.tsv":    "CL_MAP_RAED -\nCL_ACME_* -\n",
		"functions.tsv":   "clFinnish - lists\nclFinish comand_queue input\nclCreateBuffer size bytes\nclFinish - owner=X\n",
		"names.tsv":       "word zzz ZZZ\nname clFlsuh Push\n",
		"notes.csv":       "",
		"query-types.tsv": "",
	})
	sh.Run(clbind, "generate", "--tables", "t", "--extensions", "none", "--strict").Says(
		"t/families.tsv:1: the row for CL_MAP_RAED is unused: the headers lack that name; did you mean CL_MAP_READ?",
		"t/families.tsv:2: the row for CL_ACME_* is unused", "did you mean clFinish?", "no parameter comand_queue; did you mean command_queue?",
		"t/functions.tsv:3: the row for clCreateBuffer is unused: bytes is a fact about a pointer", "t/functions.tsv:4: ",
		"t/names.tsv:1: the row for zzz is unused", "did you mean clFlush?", "t/notes.csv:1: this file is not read", "t/query-types.tsv:1: the table has no rows")
}

func TestBadTablesNameTheirRow(t *testing.T) {
	sh := newShell(t)
	for _, c := range []struct{ file, row, message string }{
		{"families.tsv", "CL_MAP_READ cl_map_flag", "did you mean cl_map_flags"},
		{"families.tsv", "CL_INVALID_* cl_map_flags", "is no integer typedef that holds CL_INVALID_"},
		{"families.tsv", "CL_MEM_USE_HOST_PTR cl_map_flags", "would not compile with this row"},
		{"functions.tsv", "clEnqueueReadBuffer ptr need=buferBytes(size)", "did you mean bufferBytes"},
		{"functions.tsv", "clEnqueueReadBuffer ptr need=bufferBytes(sise)", "no parameter sise; did you mean size"},
		{"functions.tsv", "clEnqueueReadImage ptr need=bufferBytes(region)", "would not compile with this row"},
		{"names.tsv", "name cl_map_flags Extents", "runtime declares Extents already"},
		{"names.tsv", "name cl_map_flags uint32", "not a typedef with the size and the sign of uint32"},
		{"query-types.tsv", "clGetDeviceInfo CL_DEVICE_NAME cl_unit", "did you mean cl_uint"},
	} {
		dir := t.TempDir()
		sh.WriteTree(dir, testuser.Tree{"names.tsv": "name clFlush Push\n", "query-types.tsv": "clGetDeviceInfo CL_DEVICE_VENDOR_ID cl_int\n"})
		sh.Write(dir+"/"+c.file, "\n"+c.row)
		sh.Try(clbind, "generate", "--tables", dir, "--extensions", "none", "--opencl", "1.0").Exits(2).Says(c.file+":2: ", c.message)
	}
	sh.Holds(".", nil)
}

func TestBadTablesFolders(t *testing.T) {
	sh := newShell(t)
	sh.WriteTree(".", testuser.Tree{"empty/README": "", "typo/names.tsv": "", "typo/function.tsv": "", "saved/Names.csv": "", "hidden/names.tsv.txt": ""})
	for dir, message := range map[string]string{
		"absent":         "--tables takes a folder with one or more of query-types.tsv, families.tsv, functions.tsv, names.tsv",
		"typo/names.tsv": "--tables takes a folder",
		"empty":          "empty: there is no table here",
		"typo":           "typo/function.tsv: no table has this name; did you mean functions.tsv?",
		"saved":          "did you mean names.tsv?",
		"hidden":         "did you mean names.tsv?",
	} {
		sh.Try(clbind, "generate", "--tables", dir).Exits(2).Says(message)
	}
}

func TestARowThatTakesAnotherNameIsAStrictFinding(t *testing.T) {
	sh := newShell(t)
	sh.Write("tables/names.tsv", "name CL_MAP_READ MAP_WRITE\n")
	sh.Try(clbind, "generate", "--tables", "tables", "--extensions", "none", "--strict").Exits(1).Says("both map to the Go name MAP_WRITE")
}
