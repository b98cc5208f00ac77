package cli_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

const typesHeader = "function\tparam\ttype\n"

func TestEachCommitIsJudgedByItsOwnLine(t *testing.T) {
	sh := withHeaders(t)
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "s/o.api", "--out", t.TempDir(), "--extensions", "none")
	const line = "package p\n\n//go:generate clbind generate --manifest ../s/o.api --types $PWD/types.tsv --tables tables "
	sh.WriteTree(".", testuser.Tree{
		"go.mod":                   "module example.com/user\n",
		"p/types.tsv":              typesHeader + "clGetDeviceInfo\tCL_DEVICE_VENDOR_ID\tcl_ulong\n",
		"p/tables/query-types.tsv": typesHeader + "clGetDeviceInfo\tCL_DEVICE_ADDRESS_BITS\tcl_ulong\n",
		"p/gen.go":                 line + "--beta\n",
		"p/unused.go":              "//go:build ignore\n\n" + line + "--opencl 1.0\n",
		"nested/go.mod":            "module example.com/nested\n",
		"nested/gen.go":            line + "--opencl 1.0\n",
	})
	sh.Commit()
	sh.Run(clbind, "diff", "HEAD", "s/o.api", "--fail-on", "any").Says("using the flags of HEAD:p/gen.go:3")

	for _, step := range []struct{ file, old, new, name, change, goName string }{
		{"p/gen.go", "--beta", "", "clCreateCommandBufferKHR", "removed", "CreateCommandBufferKHR"},
		{"p/gen.go", "--tables", "--extensions cl_khr_* --tables", "CL_DEVICE_WARP_SIZE_NV", "removed", "Device.WarpSizeNV"},
		{"p/gen.go", "--tables", "--opencl 1.2 --tables", "clSVMAlloc", "removed", "SVMAlloc"},
		{"p/types.tsv", "cl_ulong", "cl_ushort", "CL_DEVICE_VENDOR_ID", "changed", "Device.VendorID"},
		{"p/tables/query-types.tsv", "cl_ulong", "cl_ushort", "CL_DEVICE_ADDRESS_BITS", "changed", "Device.AddressBits"},
	} {
		sh.Replace(step.file, step.old, step.new)
		uncommitted := judge(sh, "diff", "HEAD", "CL")
		sh.Commit()
		committed := judge(sh.In("s"), "diff", "HEAD^", "HEAD")
		for _, c := range []string{uncommitted[step.name].Impact, committed[step.name].Impact} {
			if c != "compile" || !slices.Contains(committed[step.name].GoNames, step.goName) {
				t.Errorf("%+v: got %+v, and before the commit %+v", step, committed[step.name], uncommitted[step.name])
			}
		}
		if step.change == "changed" && len(committed) != 1 {
			t.Errorf("%+v: one row gave %d changes", step, len(committed))
		}
	}
	for _, format := range []string{"text", "markdown", "github", "json"} {
		sh.Try(clbind, "diff", "HEAD~3", "HEAD~2", "--fail-on", "breaking", "--format", format).Exits(1).
			Prints("clSVMAlloc", "removed", "leave it out").Says("can break Go programs")
	}
	sh.Run(clbind, "diff", "HEAD~2", "HEAD~3").Prints("added      function clSVMAlloc", "bring it in")
	sh.Run(clbind, "diff", "HEAD~3", "HEAD~2", "--fail-on", "any", "--opencl", "1.2") // which holds for both

	sh.Run("git", "mv", "s", "moved")
	sh.Replace("p/gen.go", "../s/", "../moved/")
	sh.Commit()
	sh.Run(clbind, "diff", "HEAD^", "HEAD", "--fail-on", "any")
	sh.Replace("p/gen.go", "--tables", "--tabels")
	sh.Commit()
	sh.Try(clbind, "diff", "HEAD^", "HEAD").Exits(2).Says("HEAD:p/gen.go:3: unknown flag")
}

func TestALineWithNoManifestCanNarrowToo(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("go.mod", "module example.com/user\n\nrequire example.com/clbind v1.0.0\n")
	sh.Commit()
	sh.Try(clbind, "diff", "HEAD", "HEAD").Exits(2).Says("spec/opencl.api") // with no line, there is no package
	sh.Write("p/gen.go", "package p\n\n//go:generate clbind generate --out cl\n")
	sh.Commit()
	sh.Replace("p/gen.go", "--out", "--opencl 1.2 --out")
	sh.Commit()
	sh.Try(clbind, "diff", "HEAD^", "HEAD", "--fail-on", "breaking").Exits(1).Prints("clSVMAlloc")

	sh.Replace("go.mod", "v1.0.0", "v1.1.0")
	sh.Commit()
	sh.Try(clbind, "diff", "HEAD^", "HEAD").Exits(2).Says("HEAD^ requires another clbind")

	sh.Replace("p/gen.go", "--out", "--headers ../CL --out")
	sh.Replace("CL/cl.h", "0x102B", "0x10FB")
	sh.Commit()
	if c := judge(sh, "diff", "HEAD^", "HEAD")["CL_DEVICE_NAME"]; c.Impact != "behavior" {
		t.Errorf("the line's headers are not read: %+v", c)
	}
}

func TestAMendedUsePasses(t *testing.T) {
	sh := withCopy(t, "--extensions none")
	const head = "import \"example.com/user/cl\"\n\n"
	sh.WriteTree(".", testuser.Tree{
		"gpu/gpu.go":         "package gpu\n\n" + head + "var ID, _ = cl.Device(0).VendorID()\n",
		"app/app_windows.go": "package app\n\nimport \"example.com/user/gpu\"\n\nvar _ uint32 = gpu.ID\n",
	})
	sh.Commit()
	gate := func(args ...string) testuser.Outcome {
		return sh.Try(clbind, slices.Concat([]string{"diff", "HEAD", "s/o.api", "--fail-on", "used"}, args)...)
	}
	sh.Write("types.tsv", typesHeader+"clGetDeviceInfo\tCL_DEVICE_VENDOR_ID\tcl_ulong\n")
	sh.Replace("generate.go", "--out", "--types types.tsv --out")
	gate().Exits(1).Prints("example.com/user/cl is not generated from the new version")
	sh.Run(clbind, "generate")
	gate().Exits(1).Prints("app_windows.go:5")
	sh.Replace("app/app_windows.go", "uint32", "uint64")
	gate().Exits(0).Prints("gpu/gpu.go:5: Device.VendorID, which compiles")

	// The value changes too, which no compiler can judge.
	sh.Replace("CL/cl.h", "0x1001", "0x10FB")
	sh.Run(clbind, "update", "CL")
	gate("--accept", "CL_DEVICE_VENDOR").Exits(1).Prints("impact: compile and behavior").Says("--accept CL_DEVICE_VENDOR does nothing")
	if out := gate("--accept", "CL_DEVICE_VENDOR_ID", "--format", "github").Exits(0).Prints("accepted").Stdout; strings.Contains(out, "::error") {
		t.Errorf("a pass has an error: %s", out)
	}
	sh.Replace("app/app_windows.go", "uint64", "uint32")
	gate("--accept", "CL_DEVICE_VENDOR_ID").Exits(1)
}

// The search's own check of types knows nothing of a package's C.
func TestAUseInCgoMustCompileToo(t *testing.T) {
	testenv.Tool(t, "gcc")
	sh := withCopy(t, "--extensions none").With("CGO_ENABLED=1")
	sh.Write("gpu/gpu.go", `package gpu

// typedef unsigned int number;
import "C"
import "example.com/user/cl"

var _ C.number = cl.NAME_VERSION_MAX_NAME_SIZE
`)
	sh.Write("tables/families.tsv", "CL_NAME_VERSION_MAX_NAME_SIZE\tcl_mem_flags\n")
	sh.Commit()
	sh.Replace("generate.go", "--out", "--tables tables --out")
	sh.Run(clbind, "generate")
	sh.Try(clbind, "diff", "HEAD", "s/o.api", "--fail-on", "used").Exits(1).Prints("gpu uses cgo")
	sh.Replace("gpu/gpu.go", "= cl.NAME_VERSION_MAX_NAME_SIZE", "= C.number(cl.NAME_VERSION_MAX_NAME_SIZE)")
	sh.Run(clbind, "diff", "HEAD", "s/o.api", "--fail-on", "used").Prints("which compiles")
}

func TestAnAcceptedChangePasses(t *testing.T) {
	sh := withCopy(t, "--extensions none")
	sh.Write("gpu/gpu.go", "package gpu\n\nimport \"example.com/user/cl\"\n\nvar _, _ = cl.Device(0).Name()\n")
	sh.Replace("CL/cl.h", "0x102B", "0x10FB")
	sh.Run(clbind, "update", "CL")
	sh.Try(clbind, "diff", "old.api", "s/o.api", "--fail-on", "used").Exits(1)
	for format, gate := range map[string]string{"text": "used", "markdown": "breaking", "github": "any", "json": "breaking"} {
		sh.Run(clbind, "diff", "old.api", "s/o.api", "--fail-on", gate, "--format", format, "--accept", "CL_DEVICE_NAME").
			Prints("CL_DEVICE_NAME", "accepted")
	}
}
