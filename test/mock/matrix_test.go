package mock_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
)

// builtPlainly says that this process already runs the tests with cgo and no checks.
var builtPlainly bool

// TestMatrix runs this package's other tests on each back end, and then under
// Go's three checks of unsafe code at once. Those need cgo.
func TestMatrix(t *testing.T) {
	testenv.Slow(t)
	library(t)
	mockdriver.Watch(t, testenv.Root("generated", "cl"))
	cgo, noCgo, tagged := mockdriver.Host(true), mockdriver.Host(false), mockdriver.Host(true)
	tagged.Tag = "clbind_purego"
	for _, target := range []mockdriver.Target{cgo, noCgo, tagged} {
		if target != cgo || !builtPlainly {
			t.Run(target.String(), func(t *testing.T) {
				if target == tagged {
					testenv.Exhaustive(t)
				}
				runOtherTests(t, target)
			})
		}
	}
	for _, target := range []mockdriver.Target{cgo, tagged} {
		t.Run(target.String()+"-checked", func(t *testing.T) {
			testenv.Exhaustive(t)
			t.Setenv("GOEXPERIMENT", "cgocheck2")
			runOtherTests(t, target, "-race", "-gcflags=all=-d=checkptr -dwarf=false")
		})
	}
}

func runOtherTests(t *testing.T, target mockdriver.Target, buildFlags ...string) {
	tests := filepath.Join(t.TempDir(), "tests")
	testenv.Run(t, target.Go(t, ".", "test", append(buildFlags, "-c", "-o", tests, "-vet=off", "-ldflags=-w")...))
	testenv.Run(t, exec.Command(tests, "-test.skip=^TestMatrix$", "-test.timeout=10m")).Prints("PASS")
}
