package cli_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// withCopy returns a module that has generated package cl from the headers in CL.
func withCopy(t *testing.T, flags string) testuser.Shell {
	testenv.Slow(t)
	sh := withHeaders(t).With("CGO_ENABLED=0")
	sh.MakeModule()
	sh.Write("generate.go", "package user\n\n//go:generate clbind generate --manifest s/o.api --out cl "+flags+"\n")
	sh.Run(clbind, "update", "CL")
	sh.Write("old.api", sh.Read("s/o.api"))
	return sh
}

func usesIn(sh testuser.Shell, report string) (uses []string) {
	var parsed struct {
		Changes []struct {
			Impact string
			Uses   []struct {
				File, Name string
				Line       int
			}
		}
	}
	sh.Check(json.Unmarshal([]byte(report), &parsed))
	for _, c := range parsed.Changes {
		for _, use := range c.Uses {
			uses = append(uses, fmt.Sprintf("%s:%d %s %s", use.File, use.Line, use.Name, c.Impact))
		}
	}
	return slices.Sorted(slices.Values(uses))
}

func TestUpdateNamesTheLinesOfABetaUser(t *testing.T) {
	sh := withCopy(t, "--beta")
	sh.Write("gpu/pick.go", `package gpu

import ocl "example.com/user/cl"

type Card struct{ ocl.Device }

func Pick(card Card, desc *ocl.ImageDesc) {
	_ = ocl.COMMAND_BUFFER_STATE_PENDING_KHR
	_ = ocl.COMMAND_BUFFER_STATE_EXECUTABLE_KHR // not COMMAND_BUFFER_STATE_PENDING_KHR
	_, _ = card.TerminateCapabilityKHR()
	_, _ = card.Name()
}
`)
	sh.Write("gpu/pick_test.go", "package gpu\n\nimport . \"example.com/user/cl\"\n\nvar _ = DEVICE_TERMINATE_CAPABILITY_KHR\n")
	sh.Write("calm/calm.go", "package calm\n\nimport \"example.com/user/cl\"\n\nvar _, _ = cl.Device(0).Name()\n")
	sh.Write("aging/aging.go", "package aging\n\nimport \"example.com/user/cl\"\n\nvar _ = cl.DEVICE_TERMINATE_CAPABILITY_KHR\n")
	sh.Write("CL/cl_ext.h", regexp.MustCompile(`#define CL_(COMMAND_BUFFER_STATE_PENDING|DEVICE_TERMINATE_CAPABILITY)_KHR .*`).ReplaceAllString(sh.Read("CL/cl_ext.h"), ""))
	want := []string{
		"aging/aging.go:5 DEVICE_TERMINATE_CAPABILITY_KHR deprecated",
		"gpu/pick.go:10 Device.TerminateCapabilityKHR deprecated",
		"gpu/pick.go:8 COMMAND_BUFFER_STATE_PENDING_KHR compile",
		"gpu/pick_test.go:5 DEVICE_TERMINATE_CAPABILITY_KHR deprecated",
	}
	before := sh.Try(clbind, "diff", "old.api", "CL", "--fail-on", "used", "--format", "json").Exits(1)
	during := sh.Run(clbind, "update", "CL", "--format", "json").Says("left to do:\nyour code has 1 use that may stop compiling")
	sh.Try("go", "build", "./gpu").Exits(1)
	for when, report := range map[string]string{"before the update": before.Stdout, "with the build broken": during.Stdout} {
		if got := usesIn(sh, report); !slices.Equal(got, want) {
			t.Errorf("%s, got %q, want %q", when, got, want)
		}
	}

	diff := func(sh testuser.Shell, args ...string) testuser.Outcome {
		return sh.Try(clbind, slices.Concat([]string{"diff", sh.Path("old.api"), sh.Path("s/o.api"), "--fail-on", "used"}, args)...)
	}
	if got := diff(sh, "--uses", "./calm").Exits(0).Stdout; !strings.HasPrefix(got, "Your code in ./calm uses no changed name.\n") {
		t.Errorf("got %s", got)
	}
	diff(sh, "--uses", "./aging").Exits(0).Prints("uses changed names on 1 line",
		"(Go: Device.TerminateCapabilityKHR) = 0x2031; impact: deprecated\n    at aging/aging.go:5: DEVICE_TERMINATE_CAPABILITY_KHR")
	diff(sh, "--format", "markdown").Exits(1).Prints("**Your code in `./...` uses changed names on 4 lines.**", "  - at `gpu/pick.go:8`")
	annotations := diff(sh.With("GITHUB_WORKSPACE="+sh.Path("gpu")), "--format", "github", "--uses", "./gpu").Exits(1)
	if annotations.Prints("::error file=pick.go,line=8,", "::warning file=pick.go,line=10,"); strings.Count(annotations.Stdout, "file=") != 3 {
		t.Errorf("want three lines annotated, got %s", annotations.Stdout)
	}

	sh.Write("calm/more.go", "package calm\n\nimport _ \"example.com/absent\"\n")
	diff(sh, "--uses", "./calm").Exits(2).Prints("It is not known whether", "example.com/absent")
	sh.Run(clbind, "update", testenv.Headers(t, "2025.06.13")).Prints("could not be loaded", "example.com/absent").
		Says("left to do:\nsome of your code could not be loaded")
}

func TestNoBreakingUsePassesTheGate(t *testing.T) {
	sh := withCopy(t, "--extensions none")
	renameInHeaders(sh, "num_samples;", "sample_count;")
	const head = "package p\n\nimport \"example.com/user/cl\"\n\n"
	sh.WriteTree(".", testuser.Tree{
		"system/p_windows.go": head + "var _ cl.ImageDesc\n",
		"tagged/p.go":         "//go:build opencl\n" + head + "var _ cl.ImageDesc\n",
		"unclear/p.go":        head + "var _ = cl.Absent().NumSamples\n",
	})
	for folder, line := range map[string]string{"system": "p_windows.go:5", "tagged": "p.go:6", "unclear": "p.go:5"} {
		sh.Try(clbind, "diff", "old.api", "CL", "--fail-on", "used", "--uses", "./"+folder+"/...").Exits(1).Prints(folder + "/" + line)
	}
}

// A retired name is in no header, so its loss breaks nothing in C.
func TestABreakInGoAloneIsBreaking(t *testing.T) {
	sh := withCopy(t, "--extensions none")
	renameInHeaders(sh, "CL_READ_WRITE_CACHE", "CL_TWO_WAY_CACHE")
	sh.Run(clbind, "update", "CL")
	sh.Write("edited.api", regexp.MustCompile(`(?m)^constant CL_READ_WRITE_CACHE .*\n`).ReplaceAllString(sh.Read("s/o.api"), ""))
	sh.Try(clbind, "diff", "s/o.api", "edited.api", "--fail-on", "breaking").Exits(1).Prints("0 breaking in C").
		Says("1 change can break Go programs")
}

func TestGoFixLeavesNoUnusedImport(t *testing.T) {
	testenv.Exhaustive(t)
	sh := withCopy(t, "--extensions none")
	sh.WriteTree(".", testuser.Tree{
		"gpu/gpu.go": `package gpu

import "example.com/user/cl"

var Device cl.Device
var Mem cl.Mem

func _(context cl.Context) {
	memory, _ := cl.SVMAlloc(context, 0, 4, 0)
	_ = cl.SVMFree(context, memory)
	_, _ = Device.VendorID()
}
`,
		"app/app.go": `package app

import "example.com/user/gpu"

var _, _ = gpu.Device.QueueProperties()

func _() any {
	address, _ := gpu.Mem.HostPtr()
	return address
}
`})
	renameInHeaders(sh, "CL_DEVICE_VENDOR_ID", "CL_DEVICE_MAKER_ID", "CL_MEM_HOST_PTR", "CL_MEM_HOST_ADDRESS", "clSVMFree", "clSVMDrop")
	sh.Run(clbind, "update", "CL")
	sh.Run("go", "fix", "./app", "./gpu")
	testuser.Contains(t, "the fixed code", sh.Read("app/app.go")+sh.Read("gpu/gpu.go"),
		".QueueOnHostProperties()", ".HostAddress()", "cl.SVMDrop(context, memory)", "Device.MakerID()")
	sh.Run("go", "build", "./...")
}

func TestUsesOfTheImportedPackage(t *testing.T) {
	testenv.Slow(t)
	sh := withHeaders(t).With("CGO_ENABLED=0", "GOPROXY=off")
	const module = "github.com/clbind/clbind"
	sh.MakeModule()
	sh.Run("go", "mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+testenv.Root())
	sh.Write("p.go", "package user\n\nimport \""+module+"/generated/cl\"\n\nvar _ = cl.ImageDesc{\n\tNumSamples: 1,\n\tImageWidth: 1,\n}\n")
	sh.Run("go", "mod", "vendor")
	renameInHeaders(sh, "num_samples;", "sample_count;")
	report := sh.With("GOMODCACHE="+t.TempDir()).Try(clbind, "diff", testenv.Headers(t, "2025.06.13"), "CL", "--fail-on", "used", "--format", "json").Exits(1)
	if got, want := usesIn(sh, report.Stdout), []string{"p.go:5 ImageDesc compile", "p.go:6 ImageDesc.NumSamples compile"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGoFixFollowsRenames(t *testing.T) {
	sh := withCopy(t, "--extensions none")
	sh.Write("app/main.go", `package main

import (
	"fmt"

	"example.com/user/cl"
)

func main() {
	platforms, _ := cl.Platforms()
	devices, _ := platforms[0].Devices(cl.DEVICE_TYPE_ALL)
	var desc cl.ImageDesc
	var kind cl.DeviceMemCacheType = cl.READ_WRITE_CACHE
	byMethod, _ := devices[0].VendorID()
	byConstant, _ := cl.GetInfo(devices[0], cl.DEVICE_VENDOR_ID)
	err := cl.UnloadPlatformCompiler(platforms[0])
	units, _ := devices[0].MaxComputeUnits()
	fmt.Println(desc.ImageWidth, uint32(kind), byMethod, byConstant, err, units)
}
`)
	// The driver has only the function's old name.
	run := func() string { return sh.With(testenv.PoCL.Env(t)).Run("go", "run", "./app").Prints("<nil>").Stdout }
	want := run()
	renameInHeaders(sh, "cl_image_desc", "cl_image_shape", "cl_device_mem_cache_type", "cl_device_cache_kind", "CL_READ_WRITE_CACHE", "CL_TWO_WAY_CACHE",
		"CL_DEVICE_VENDOR_ID", "CL_DEVICE_MAKER_ID", "clUnloadPlatformCompiler", "clDropPlatformCompiler")
	// Khronos also renames by deprecating the old name, and keeping it.
	sh.Replace("CL/cl.h", "0x1002\n", "0x1002 /* deprecated */\n#define CL_DEVICE_UNIT_COUNT 0x1002\n")
	sh.Run(clbind, "update", "CL").Prints("uses changed names on 6 lines", "; use CL_DEVICE_UNIT_COUNT")
	sh.Run("go", "fix", "./app")
	testuser.Contains(t, "the fixed program", sh.Read("app/main.go"),
		"cl.ImageShape", "cl.DeviceCacheKind = cl.TWO_WAY_CACHE", ".MakerID()", ".UnitCount()", "cl.DEVICE_MAKER_ID", "cl.DropPlatformCompiler(platforms[0])")
	sh.Run(clbind, "diff", "old.api", "s/o.api", "--uses", "./app").Prints("uses no changed name")
	if got := run(); got != want {
		t.Errorf("the program printed %q, and now prints %q", want, got)
	}
}

func TestOnlyAnExactReplacementIsInlined(t *testing.T) {
	sh := withPinned(t)
	renameInHeaders(sh, "CL_DEVICE_VENDOR_ID", "CL_DEVICE_MAKER_ID")
	sh.Write("types.tsv", "clGetDeviceInfo CL_DEVICE_MAKER_ID cl_int\n") // the old name has cl_uint
	sh.Run(clbind, "update", "CL", "--manifest", "s/o.api", "--out", "cl", "--types", "types.tsv")
	testuser.Contains(t, "the package", sh.Tree("cl").Text(),
		"Use [DEVICE_MAKER_ID] instead.\nconst DEVICE_VENDOR_ID Param[", "Use [DEVICE_MAKER_ID] instead.\nfunc (o Device) VendorID()")
}
