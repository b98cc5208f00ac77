package mock_test

import (
	"testing"

	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
)

// TestMatrix runs this package's other tests on each back end, and then under
// Go's three checks of unsafe code at once. Those need cgo.
func TestMatrix(t *testing.T) {
	if testing.Short() {
		t.Skip("the matrix builds the package five times")
	}
	library(t)
	mockdriver.Watch(t, testenv.Root("generated", "cl"))
	cgo, noCgo, tagged := mockdriver.Host(true), mockdriver.Host(false), mockdriver.Host(true)
	tagged.Tag = "clbind_purego"
	args := []string{"-short", "-count=1", "-vet=off"}
	for _, target := range []mockdriver.Target{cgo, noCgo, tagged} {
		t.Run(target.String(), func(t *testing.T) { testenv.Run(t, target.Go(t, ".", "test", args...)) })
	}
	for _, target := range []mockdriver.Target{cgo, tagged} {
		t.Run(target.String()+"-checked", func(t *testing.T) {
			cmd := target.Go(t, ".", "test", append(args, "-race", "-gcflags=all=-d=checkptr")...)
			cmd.Env = append(cmd.Env, "GOEXPERIMENT=cgocheck2")
			testenv.Run(t, cmd)
		})
	}
}
