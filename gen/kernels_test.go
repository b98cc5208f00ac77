package gen

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/output"
)

func TestKernelsReadsOnlyOnceItHasItsTurn(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, check := range []bool{false, true} {
		write("a.cl", "kernel void run(int n) {}")
		write("own.go", "package gpu\n")
		other, err := output.Lock(nil, []string{dir})
		if err != nil {
			t.Fatal(err)
		}
		done := make(chan error, 1)
		go func() {
			_, err := Kernels(KernelOptions{Files: []string{filepath.Join(dir, "a.cl")}, Out: dir, Package: "gpu", Check: check})
			done <- err
		}()
		isWaiting := func() bool {
			stacks := make([]byte, 1<<20)
			return bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte("output.lockFolder("))
		}
		for len(done) == 0 && !isWaiting() {
			runtime.Gosched()
		}
		write("a.cl", "#define N 1\nkernel void run(int n) {}")
		write("own.go", "package gpu\n\nconst AN = 2\n")
		other.Release()
		if err := <-done; err == nil || !strings.Contains(err.Error(), "declares AN too") {
			t.Errorf("with Check %v, the run has missed what the one before it wrote: %v", check, err)
		}
	}
}
