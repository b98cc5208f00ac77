package cli_test

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testuser"
)

func TestClashWithOwnFileIsRefused(t *testing.T) {
	sh := newShell(t)
	for source, message := range map[string]string{
		"func Platforms() {}":                          "runtime_platform.go declares Platforms too; rename yours",
		"func (Event) Wait() {}":                       "runtime_event.go declares Event.Wait too",
		"func (Profiling) Duration() {}":               "runtime_event.go declares Profiling.Duration too",
		"var x, call int":                              "runtime_call.go declares call too",
		"const DEVICE_NAME = 1":                        "api_params_core.go declares DEVICE_NAME too",
		"func (d *Device) Name() {}":                   "declares Device.Name too",
		"func (ImageFormat) ImageChannelOrder() {}":    "declares ImageFormat.ImageChannelOrder too",
		"type errors []error":                          "imports a package named errors; rename yours",
		`import call "fmt"; var _ = call.Sprint("ok")`: "declares call too; import this package under another name",
	} {
		user := sh.In(t.TempDir())
		user.Write("cl/mine.go", "package cl\n\n"+source+"\n")
		before := user.Tree(".")
		small(user, "--manifest", "m.api").Exits(2).Says("cl/mine.go:3: ", message)
		user.Holds(".", before)
	}
}

func TestOwnFilesThatDoNotClashAreKept(t *testing.T) {
	sh := newShell(t)
	sh.WriteTree("cl", testuser.Tree{
		"half.go":       "package cl\n\nimport \"errors\"\n\nvar _ = errors.New\n\nfunc init() {}\n\nfunc (Device) Platforms() { type call int }\n",
		"mine_plan9.go": "package cl\n\nfunc Platforms() {}\n",
		"mine_test.go":  "package cl_test\n\nfunc Platforms() {}\n",
		"call.go":       marker + "\npackage cl\n\ntype call struct{}\n", // as an earlier clbind named it
	})
	small(sh).Exits(0)
	for name, source := range sh.Tree("cl") {
		isGenerated := strings.HasPrefix(source, marker) && strings.HasSuffix(name, ".go")
		if hasPrefix := strings.HasPrefix(name, "api_") || strings.HasPrefix(name, "runtime_"); isGenerated != hasPrefix {
			t.Errorf("%s is generated: %v, and has a prefix: %v", name, isGenerated, hasPrefix)
		}
	}
	sh.MakeModule()
	sh.Run("go", "build", "./cl")
}
