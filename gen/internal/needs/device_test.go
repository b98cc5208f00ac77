package needs

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
)

const twoDevices = `{"platforms": [{"name": "Acme", "queries": {"CL_PLATFORM_EXTENSIONS": {"value": "cl_khr_icd"}}, "devices": [
 {"name": "Old", "queries": {"CL_DEVICE_VERSION": {"value": "OpenCL 2.0 x"}, "CL_DEVICE_EXTENSIONS": {"value": "cl_arm_core_id"}}},
 {"name": "New\u001b", "queries": {"CL_DEVICE_VERSION": {"value": "OpenCL 3.0"}, "CL_DEVICE_EXTENSIONS": {"value": ""},
  "CL_DEVICE_PIPE_SUPPORT": {"value": false}}}]}]}`

func TestOneDeviceMustDo(t *testing.T) {
	devices, err := parseDevices([]byte(twoDevices))
	if err != nil {
		t.Fatal(err)
	}
	use := func(cName string, origin model.Origin) Use {
		return Use{Need: Need{CName: cName, Requirement: model.Requirement{{origin}}}, Name: cName, Pos: model.Pos{File: "a.go", Line: 1}}
	}
	clone := use("clCloneKernel", "2.1")
	clone.Optional = true
	uses := []Use{use("clCreatePipe", "2.0"), use("CL_CORES", "cl_arm_get_core_id"), use("CL_SUFFIX", "cl_khr_icd"), clone}
	report := Judge(uses, Limits{}, devices)
	var text strings.Builder
	if err := report.Text(&text); err != nil || report.LacksDevice() {
		t.Errorf("no device will do, or %v", err)
	}
	want := "Old (Acme, OpenCL 2.0) will do.\n\nNew\\x1b (Acme, OpenCL 3.0) lacks cl_arm_get_core_id and pipes.\n" +
		"  a.go:1: CL_CORES needs cl_arm_get_core_id\n  a.go:1: clCreatePipe needs pipes\n"
	if !strings.HasSuffix(text.String(), want) {
		t.Errorf("the report is\n%s\nwant it to end in\n%s", &text, want)
	}
	if uses[3].Optional = false; !Judge(uses, Limits{}, devices).LacksDevice() {
		t.Error("a device of OpenCL 2.0 will do for a call of 2.1")
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for file, cause := range map[string]string{
		"":                  "not clquery's JSON",
		twoDevices[:200]:    "not clquery's JSON",
		"[1]":               "not clquery's JSON",
		"null":              "no device",
		`{"platforms": []}`: "no device",
		strings.Replace(twoDevices, "OpenCL 3.0", "3", 1):               "no CL_DEVICE_VERSION",
		strings.ReplaceAll(twoDevices, "DEVICE_EXTENSIONS", "DEVICE_X"): "no CL_DEVICE_EXTENSIONS",
	} {
		if _, err := parseDevices([]byte(file)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q, for %s", err, cause, file)
		}
	}
}
