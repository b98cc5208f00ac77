package output

import (
	"os"
	"testing"
)

// BeforeEachRename calls visit before each rename. Those are the moments at which
// killing a run would leave a different set of files.
func BeforeEachRename(t *testing.T, visit func()) (stop func()) {
	rename = func(from, to string) error {
		visit()
		return os.Rename(from, to)
	}
	stop = func() { rename = os.Rename }
	t.Cleanup(stop)
	return stop
}
