package testenv

import (
	"path/filepath"
	"testing"
)

// DarktableKernels returns the paths of the .cl files of Debian's darktable, sorted. It marks the test as [Exhaustive].
func DarktableKernels(tb testing.TB) []string {
	tb.Helper()
	Exhaustive(tb)
	dir := filepath.Dir(Path(tb, "darktable's kernels", Root(".tools", "darktable", "basic.cl")))
	paths, err := filepath.Glob(filepath.Join(dir, "*.cl"))
	if err != nil {
		tb.Fatal(err)
	}
	return paths
}
