package gen

import (
	"reflect"
	"testing"

	"github.com/clbind/clbind/gen/internal/model/manifest"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
	"github.com/clbind/clbind/spec"
)

func TestRunsLeaveTheEmbeddedModelAlone(t *testing.T) {
	sh := testuser.NewShell(t)
	sh.Write("tables/families.tsv", "CL_DEVICE_PROFILE -\n")
	for _, options := range []Options{{Tables: sh.Path("tables")}, {Fresh: true}, {Headers: testenv.Headers(t, "2023.02.06")}} {
		options.Manifest, options.Out, options.OpenCL, options.Check = sh.Path("m.api"), sh.Path("cl"), "1.0", true
		_, err := Generate(options)
		sh.Check(err)
	}
	shared, err := loadManifest("")
	sh.Check(err)
	want, err := manifest.Parse(shared.path, spec.Read("opencl.api"))
	sh.Check(err)
	if !reflect.DeepEqual(shared.api, want) {
		t.Error("a run changed the model that later runs start from")
	}
}
