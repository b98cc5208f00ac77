package output

import (
	"os"
	"testing"
)

// BeforeEachRename calls visit at each point at which a killed run leaves other files behind.
func BeforeEachRename(t *testing.T, visit func()) (stop func()) {
	rename = func(from, to string) error {
		visit()
		return os.Rename(from, to)
	}
	stop = func() { rename = os.Rename }
	t.Cleanup(stop)
	return stop
}
