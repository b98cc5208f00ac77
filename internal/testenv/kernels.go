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

// HashcatKernels returns the paths of six programs of Debian's hashcat-data, and the macros that they are built with.
// It marks the test as [Exhaustive].
func HashcatKernels(tb testing.TB) (paths, macros []string) {
	tb.Helper()
	Exhaustive(tb)
	dir := filepath.Dir(Path(tb, "hashcat's kernels", Root(".tools", "hashcat-data", "shared.cl")))
	for _, name := range []string{"amp_a0", "m00000_a3-optimized", "m00400-pure", "m03200-pure", "markov_le", "shared"} {
		paths = append(paths, filepath.Join(dir, name+".cl"))
	}
	return paths, []string{
		"KERNEL_STATIC", "INCLUDE_PATH=.", "XM2S(x)=#x", "M2S(x)=XM2S(x)", "VECT_SIZE=1", "FIXED_LOCAL_SIZE=8",
		"DGST_ELEM=4", "DGST_R0=0", "DGST_R1=3", "DGST_R2=2", "DGST_R3=1",
	}
}
