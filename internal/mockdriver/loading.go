package mockdriver

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// Model is a library that takes part in loading. Its source in testdata/loading says how it behaves.
type Model string

// The models.
const (
	KhronosLoader Model = "loader"
	SparseDriver  Model = "driver"
	Layer         Model = "layer"
	Tracer        Model = "tracer"
)

var buildingModel sync.Mutex

// In returns the model's path in a folder, and builds it there on first use.
func (m Model) In(tb testing.TB, dir string) string {
	tb.Helper()
	buildingModel.Lock()
	defer buildingModel.Unlock()
	path := filepath.Join(dir, "lib"+string(m)+".so")
	if _, err := os.Stat(path); err != nil {
		code := filepath.Join(Watch(tb, source(tb, "loading")), string(m)+".c")
		Host(true).Library(tb, path, "-I", filepath.Dir(testenv.PinnedHeaders(tb)), code, "-ldl")
	}
	return path
}
