package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// CUDAHeaders returns the folder that holds the cl.h of NVIDIA's CUDA toolkit. It marks the test as [Exhaustive].
func CUDAHeaders(tb testing.TB) string {
	tb.Helper()
	Exhaustive(tb)
	return filepath.Dir(Path(tb, "cuda-opencl-dev", Root(".tools", "cuda", "targets", "x86_64-linux", "include", "CL", "cl.h")))
}

// FurtherSDKs maps names to folders of headers that no package manager has. They
// are in the folder that CLBIND_TEST_SDKS names, as NAME/CL or NAME/OpenCL.
func FurtherSDKs(tb testing.TB) map[string]string {
	tb.Helper()
	dir := os.Getenv("CLBIND_TEST_SDKS")
	if dir == "" {
		return nil
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*CL", "cl.h"))
	if len(files) == 0 || !filepath.IsAbs(dir) {
		tb.Fatalf("CLBIND_TEST_SDKS is %s; it must be the absolute path of a folder that holds NAME/CL/cl.h", dir)
	}
	sdks := map[string]string{}
	for _, file := range files {
		headers := filepath.Dir(file)
		sdks[filepath.Base(filepath.Dir(headers))] = headers
	}
	return sdks
}
