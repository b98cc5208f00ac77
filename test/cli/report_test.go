package cli_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// judged is what the JSON report says about the user's package.
type judged struct {
	Name, Impact, Detail, OldGoType, NewGoType string
	GoNames                                    []string
}

// judge runs a command, and returns the first change of each name.
func judge(sh testuser.Shell, args ...string) map[string]judged {
	sh.T.Helper()
	var report struct{ Changes []judged }
	sh.Check(json.Unmarshal([]byte(sh.Run(clbind, append(args, "--format", "json")...).Stdout), &report))
	byName := map[string]judged{}
	for _, c := range slices.Backward(report.Changes) {
		byName[c.Name] = c
	}
	return byName
}

func TestReportJudgesABetaPackage(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("gen.go", "package p\n\n//go:generate clbind generate --manifest m.api --beta\n")
	sh.Run(clbind, "update", "CL", "--fresh")
	sh.Replace("CL/cl_ext.h", "#define CL_COMMAND_BUFFER_STATE_PENDING_KHR", "// ")
	report := sh.Run(clbind, "diff", "m.api", "CL", "--format", "json").Prints(`"compile": 1,`, `"none": 0`).Stdout
	if strings.Contains(report, "packageImpact") {
		t.Errorf("got %s", report)
	}
	for _, args := range [][]string{{"diff", "m.api", "CL"}, {"update", "CL"}} {
		c := judge(sh, args...)["CL_COMMAND_BUFFER_STATE_PENDING_KHR"]
		if c.Impact != "compile" || !slices.Equal(c.GoNames, []string{"COMMAND_BUFFER_STATE_PENDING_KHR"}) {
			t.Errorf("%s: got %+v", args[0], c)
		}
	}
	if strings.Contains(sh.Tree("cl").Text(), "COMMAND_BUFFER_STATE_PENDING_KHR") {
		t.Error("the package still has the name")
	}
}

func TestReportLeavesOutWhatThePackageLacks(t *testing.T) {
	sh := newShell(t)
	args := []string{"diff", testenv.Headers(t, "2023.02.06"), testenv.Headers(t, "2024.10.24")}
	// Naming all extensions takes the long way to the default package.
	all := judge(sh, append(args, "--extensions", "all")...)
	for name, c := range judge(sh, args...) {
		if all[name].Impact != c.Impact {
			t.Errorf("with all extensions: %+v", c)
		}
	}
	if c := all["clCommandFillBufferKHR"]; strings.Contains(c.OldGoType, "[]Property") || !strings.Contains(c.NewGoType, "CommandQueue, []Property, Mem") {
		t.Errorf("got %+v", c)
	}
	want := []string{"MutableDispatchConfigKHR", "MutableDispatchConfigKHR.Next", "MutableDispatchConfigKHR.Type"}
	if got := all["cl_mutable_dispatch_config_khr"].GoNames; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	// Without extensions, the only breaks are two constants that left the core.
	sh.Run(clbind, append(args, "--extensions", "none")...).Prints("2 compile, 0 behavior, 0 deprecated",
		"may stop compiling (2)\n  in cl_khr_gl_depth_images\n    moved      constant CL_DEPTH_STENCIL from OpenCL 1.2")
	sh.Try(clbind, append(args, "--extensions", "cl_khr_comand_buffer")...).Exits(2).Says("no extension matches")
}

func TestReportUsesTheUsersRowsAndMacros(t *testing.T) {
	sh := withHeaders(t)
	sh.WriteTree("old", sh.Tree("CL"))
	sh.Replace("CL/cl.h", "#define CL_DEVICE_NAME ", "#ifdef NEW\n#define CL_DEVICE_NEW 0x10FB\n#endif\n#define CL_DEVICE_NAME ")
	sh.Write("CL/cl_acme.h", acmeStart+"typedef cl_uint cl_level_acme;\n")
	sh.Write("CL/cl_broken.h", "typedef\n")
	sh.Write("types.tsv", "clGetDeviceInfo CL_DEVICE_NEW cl_level_acme\nclGetDeviceInfo CL_DEVICE_VENDOR_ID cl_level_acme\n")
	sh.Write("gen.go", "package p\n\n//go:generate clbind generate -D NEW --exclude cl_broken.h --types types.tsv --extensions cl_acme_*\n")
	c := judge(sh, "diff", "old", "CL")["CL_DEVICE_NEW"]
	if !strings.Contains(c.Detail, "cl_level_acme by your rows") || !slices.Equal(c.GoNames, []string{"DEVICE_NEW", "Device.New"}) {
		t.Errorf("got %+v", c)
	}
	// A second line makes the flags unclear, but two folders need none.
	sh.Write("other.go", "package p\n\n//go:generate clbind generate --out other\n")
	sh.Run(clbind, "diff", "old", "old").Says("no //go:generate line's flags are used")
	sh.Try(clbind, "diff", "old", "old", "--fail-on", "used").Exits(2).Says("run clbind generate")
}

func TestLongReportIsShortEnoughToRead(t *testing.T) {
	sh := newShell(t)
	args := []string{"diff", testenv.Headers(t, "2023.02.06"), testenv.Headers(t, "2024.10.24")}
	if lines := strings.Count(sh.Run(clbind, args...).Stdout, "\n"); lines > 300 {
		t.Errorf("the report has %d lines", lines)
	}
	if out := sh.Run(clbind, append(args, "--format", "markdown")...).Stdout; len(out) > 65536 || strings.Contains(out, "left out") {
		t.Errorf("the Markdown is cut, or too long at %d bytes", len(out))
	}
}

func TestDiffTakesReleaseNames(t *testing.T) {
	sh := withHeaders(t)
	sh = sh.WithMirror(map[string]string{"2025.06.13": sh.Archive(sh.Tree("CL")), testuser.FutureRelease: sh.Archive(sh.FutureHeaders(true))})
	sh.Run(clbind, "diff", "2025.06.13", "latest").Prints("from 2025.06.13 to "+testuser.FutureRelease, "CL_DEVICE_FUTURE_EXT")
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "spec/opencl.api", "--extensions", "none")
	sh.Commit()
	sh.Run("git", "tag", testuser.FutureRelease)
	sh.Run(clbind, "diff", "CL", testuser.FutureRelease).Prints("No changes")
}
