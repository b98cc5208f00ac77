package gpu

import (
	"os"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

var (
	device  = must(cl.DefaultDevice())
	context = must(cl.CreateContext(nil, []cl.Device{device}, nil))
	queue   = must(cl.CreateCommandQueue(context, device, 0))
	once    = cl.Launch{Global: cl.Dim(1)}
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func bufferOf[T any](values ...T) *cl.Buffer[T] {
	return must(cl.BufferOf(context, cl.MEM_READ_WRITE, values))
}

func contents[T any](buffer *cl.Buffer[T]) []T {
	values := make([]T, buffer.Len())
	check(buffer.Read(queue, values))
	return values
}

// wantBinaries checks how many programs a cache holds. PoCL is left to its own cache.
func wantBinaries(t *testing.T, dir string, want int) {
	t.Helper()
	if must(must(device.Platform()).Name()) == "Portable Computing Language" {
		want = 0
	}
	equal(t, len(must(os.ReadDir(dir))), want)
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
