package cli_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

type change struct {
	Name, Go, Kind, Change, Old, New, Origin, Impact, Detail string
	Breaking                                                 bool
}

type changes []change

func diffOf(sh testuser.Shell, before, after string) changes {
	sh.T.Helper()
	var report struct{ Changes changes }
	sh.Check(json.Unmarshal([]byte(sh.Run(clbind, "diff", before, after, "--format", "json").Stdout), &report))
	return report.Changes
}

func diffOfReleases(t *testing.T, before, after string) changes {
	return diffOf(newShell(t), testenv.Headers(t, before), testenv.Headers(t, after))
}

func (cs changes) find(t *testing.T, name, verb string) change {
	t.Helper()
	i := slices.IndexFunc(cs, func(c change) bool { return c.Name == name && c.Change == verb })
	if i < 0 {
		t.Fatalf("%s is not shown as %s", name, verb)
	}
	return cs[i]
}

func (cs changes) count(verb string, kinds ...string) (n int) {
	for _, c := range cs {
		if c.Change == verb && c.Breaking && slices.Contains(kinds, c.Kind) && !strings.Contains(c.Name, "_EXTENSION_") {
			n++
		}
	}
	return n
}

func TestDiffOfTheMoveToBeta(t *testing.T) {
	cs := diffOfReleases(t, "2024.10.24", "2025.06.13")
	got := [...]int{cs.count("to-beta", "extension"), cs.count("to-beta", "constant", "query"), cs.count("to-beta", "function"), cs.count("removed", "extension", "function")}
	if want := [...]int{4, 53, 20, 0}; got != want {
		t.Errorf("extensions, constants and functions to beta, and removed: %v, want %v", got, want)
	}
	want := change{
		Name: "CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR", Go: "COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR", Kind: "constant",
		Change: "removed", Old: "0x8", Origin: "cl_khr_command_buffer", Impact: "deprecated", Breaking: true,
	}
	if got := cs.find(t, want.Name, "removed"); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDiffOfChangedSignatures(t *testing.T) {
	cs := diffOfReleases(t, "2024.05.08", "2024.10.24")
	if c := cs.find(t, "CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR", "changed"); c.Old != "0x1" || c.New != "0x0" || !c.Breaking || c.Impact != "behavior" {
		t.Errorf("got %+v", c)
	}
	testuser.Contains(t, "the detail", cs.find(t, "cl_mutable_dispatch_config_khr", "changed").Detail, "lost field type", "lost field next")
	if n := cs.count("changed", "function"); n != 12 {
		t.Errorf("%d functions changed, want 12", n)
	}
	if c := cs.find(t, "CL_MUTABLE_DISPATCH_PROPERTIES_ARRAY_KHR", "renamed"); c.New != "CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR" || !c.Breaking {
		t.Errorf("got %+v", c)
	}
	if c := cs.find(t, "cl_ndrange_kernel_command_properties_khr", "removed"); !c.Breaking {
		t.Errorf("got %+v", c)
	}
}

func TestDiffOfAReusedValue(t *testing.T) {
	c := diffOfReleases(t, "2025.07.22", "2026.05.29").find(t, "CL_COMMAND_BUFFER_STATE_PENDING_KHR", "reused")
	if c.New != "CL_COMMAND_BUFFER_STATE_FINALIZED_KHR" || !c.Breaking || !strings.Contains(c.Detail, "0x2") {
		t.Errorf("got %+v", c)
	}
}

func TestEveryFormOfOneReleaseHasNoChanges(t *testing.T) {
	sh := withHeaders(t)
	reformatted := sh.Tree("CL")
	for name, text := range reformatted {
		text = regexp.MustCompile(` {2,}`).ReplaceAllString(text, "\t")
		reformatted[name] = "\r\n\r\n" + strings.NewReplacer(",\n", ", ", "\n", "\r\n").Replace(text)
	}
	sh.WriteTree("reformatted", reformatted)
	sh.Write("release.tgz", sh.Archive(sh.Tree("CL")))
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "spec/opencl.api")
	sh.Commit()
	for _, form := range []string{"CL", "reformatted", "release.tgz", "spec/opencl.api", "HEAD", "HEAD:CL", "main:spec/opencl.api"} {
		for _, pair := range [][2]string{{"CL", form}, {form, "CL"}} {
			if cs := diffOf(sh, pair[0], pair[1]); len(cs) != 0 {
				t.Errorf("%s to %s: %+v", pair[0], pair[1], cs[0])
			}
		}
	}
	sh.Run(clbind, "diff", "HEAD", "reformatted", "--fail-on", "any")
	sh.Try(clbind, "diff", "mian", "CL").Exits(2).Says("mian", "no such file or folder", "unknown git ref")
	sh.Try(clbind, "diff", "HEAD:nothing", "CL").Exits(2).Says("nothing")
}

func TestDiffExitCodesAndFormats(t *testing.T) {
	sh := withHeaders(t)
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "spec/opencl.api")
	sh.Commit()
	sh.Replace("CL/cl.h", "#define CL_MAP_READ ", "#define CL_MAP_NEW (1 << 9)\n#define CL_MAP_READ ")
	sh.Run(clbind, "diff", "HEAD", "CL", "--fail-on", "breaking").Prints("1 change from 2025.06.13 to CL", "constant CL_MAP_NEW = 0x200")
	sh.Run(clbind, "diff", "HEAD", "CL", "--verbose").Prints("CL_MAP_NEW (Go: MAP_NEW)")
	sh.Try(clbind, "diff", "HEAD", "CL", "--fail-on", "any").Exits(1).Says("--fail-on any: the diff has 1 change")

	sh.Replace("CL/cl.h", "0x102B", "0x10FB")
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "spec/opencl.api").Says("2 changes, 1 breaking")
	if out := sh.Run(clbind, "diff", "HEAD", "spec/opencl.api").Stdout; strings.Contains(out, "\x1b") {
		t.Error("a pipe got colours")
	}
	sh.Try(clbind, "diff", "HEAD", "spec/opencl.api", "--fail-on", "breaking", "--format", "markdown").Exits(1).Prints("CL_DEVICE_NAME").
		Says("--fail-on breaking: 1 change breaks the C API")
	annotation := regexp.MustCompile(`::error file=spec/opencl.api,line=(\d+),`).FindStringSubmatch(
		sh.Run(clbind, "diff", "HEAD", "spec/opencl.api", "--format", "github").Stdout)
	if annotation == nil {
		t.Fatal("no error annotates the manifest")
	}
	sh.Run("sed", "-n", annotation[1]+"p", "spec/opencl.api").Prints("constant CL_DEVICE_NAME value=0x10FB")
}
