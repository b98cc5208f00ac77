package gen

import (
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/model/manifest"
	"github.com/clbind/clbind/spec"
)

func pinnedWith(t *testing.T, facts string) version {
	t.Helper()
	api, err := manifest.Parse("m", append(spec.Read("opencl.api"), facts...))
	if err != nil {
		t.Fatal(err)
	}
	return version{api: api}
}

func TestCorrectedGuessesAreRecorded(t *testing.T) {
	before := pinnedWith(t, `
constant CL_GUESSED_FAMILY_ACME value=0x7F00 family=cl_mem_flags origin=cl_acme
constant CL_GUESSED_QUERY_ACME value=0x7F01 family=cl_device_info origin=cl_acme
query CL_GUESSED_QUERY_ACME function=clGetDeviceInfo untyped
constant CL_KIND_ACME value=0x2 origin=cl_acme
type cl_os_handle_acme kind=typedef is=void* origin=cl_acme
function clCloseACME signature="cl_int(cl_os_handle_acme handle)" origin=cl_acme retired
function clOpenACME signature="cl_int(cl_os_handle_acme handle)" origin=cl_acme`)
	after := pinnedWith(t, `
constant CL_GUESSED_FAMILY_ACME value=0x7F00 origin=cl_acme
constant CL_GUESSED_QUERY_ACME value=0x7F01 origin=cl_acme
constant CL_SAME_VALUE_ACME value=0x2 origin=cl_acme`)
	want := []model.Exception{
		{Name: "CL_GUESSED_FAMILY_ACME", Go: "GUESSED_FAMILY_ACME", Old: "cl_mem_flags", New: "no family"},
		{Name: "CL_GUESSED_QUERY_ACME", Go: "GUESSED_QUERY_ACME", Old: "no type yet", New: "no query"},
		{Name: "CL_KIND_ACME", Go: "KIND_ACME", Old: "0x2"},
		{Name: "clCloseACME", Go: "CloseACME", Old: "cl_int(cl_os_handle_acme handle)"},
		{Name: "clOpenACME", Go: "OpenACME", Old: "cl_int(cl_os_handle_acme handle)"},
		{Name: "cl_os_handle_acme", Go: "OsHandleAcme", Old: "void*"},
	}
	for run := range 2 {
		var findings []model.Finding
		for _, name := range []string{"CL_KIND_ACME", "cl_os_handle_acme", "clOpenACME"} {
			findings = append(findings, model.Finding{Kind: model.SystemBound, Name: name, Message: "left out"})
		}
		own, err := newPipeline(Options{})
		if err != nil {
			t.Fatal(err)
		}
		after.findings = findings
		carried, report, err := compare(&own, &own, before, after)
		if err != nil {
			t.Fatal(err)
		}
		got := slices.DeleteFunc(slices.Clone(carried.Exceptions), func(e model.Exception) bool { return !strings.HasSuffix(strings.ToUpper(e.Name), "ACME") })
		if !slices.Equal(got, want) || run == 1 && report.Changes() != 0 {
			t.Errorf("run %d: %d changes, and the exceptions %+v", run, report.Changes(), got)
		}
		for _, e := range carried.Entries() {
			if slices.Contains([]string{"CL_KIND_ACME", "cl_os_handle_acme", "clOpenACME", "clCloseACME"}, e.Name) {
				t.Errorf("run %d: %s is kept", run, e.Name)
			}
		}
		before.api = carried
	}
}
