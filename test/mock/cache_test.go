package mock_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

// cachingDriver answers what a cache asks.
func cachingDriver(t *testing.T) driver {
	d := newDriver(t)
	for _, query := range []cl.Param[cl.Device, string]{cl.DEVICE_NAME, cl.DEVICE_VENDOR, cl.DEVICE_VERSION, cl.DRIVER_VERSION, cl.DEVICE_EXTENSIONS} {
		reply(d, query, "text\x00")
	}
	reply(d, cl.PROGRAM_BINARY_SIZES, binary.LittleEndian.AppendUint64(nil, 20))
	return d
}

// wantBuild builds a program, and checks how many programs that made from a source and from a binary.
func (d driver) wantBuild(source cl.ProgramSource, config cl.BuildConfig, fromSource, fromBinary int) {
	d.t.Helper()
	d.set("clCreateProgramWithSource", 0)
	d.set("clCreateProgramWithBinary", 0)
	succeed(d.t, errorOf(cl.NewLauncher(d.context, source, config)))
	d.wantVariable("clCreateProgramWithSource", fromSource)
	d.wantVariable("clCreateProgramWithBinary", fromBinary)
}

func TestCacheKeyHoldsSourceOptionsDeviceAndDriver(t *testing.T) {
	d := cachingDriver(t)
	source, config := mockSource, cl.BuildConfig{CacheDir: filepath.Join(t.TempDir(), "new", "folder")}
	for _, change := range []func(){
		func() {},
		func() { source.Text += " " },
		func() { source.Standard = "CL3.0" },
		func() { config.Options = "-w" },
		func() { reply(d, cl.DEVICE_NAME, "other\x00") },
		func() { reply(d, cl.DRIVER_VERSION, "other\x00") },
		func() { reply(d, cl.PLATFORM_VERSION, "OpenCL 3.0 other\x00") },
	} {
		change()
		d.wantBuild(source, config, 1, 0)
		d.wantBuild(source, config, 0, 1)
	}
}

func TestDamagedCacheNeverReachesTheDriver(t *testing.T) {
	d := cachingDriver(t)
	config, other := cl.BuildConfig{CacheDir: t.TempDir()}, cl.BuildConfig{CacheDir: t.TempDir(), Options: "-w"}
	onlyFile := func(config cl.BuildConfig) string {
		d.wantBuild(mockSource, config, 1, 0)
		return must(filepath.Glob(filepath.Join(config.CacheDir, "*")))[0]
	}
	path := onlyFile(config)
	whole := must(os.ReadFile(path))
	damaged := [][]byte{append(slices.Clone(whole), 0), must(os.ReadFile(onlyFile(other)))}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		damaged = append(damaged, flipped, whole[:i])
	}
	for _, data := range damaged {
		succeed(t, os.WriteFile(path, data, 0o600))
		d.wantBuild(mockSource, config, 1, 0)
	}
	d.wantBuild(mockSource, config, 0, 1)
}

func TestUselessCacheOnlyCostsABuild(t *testing.T) {
	d := cachingDriver(t)
	config := cl.BuildConfig{CacheDir: t.TempDir()}
	d.wantBuild(mockSource, config, 1, 0)
	path := must(filepath.Glob(filepath.Join(config.CacheDir, "*")))[0]

	d.fail("clCreateProgramWithBinary", cl.INVALID_BINARY)
	d.wantBuild(mockSource, config, 1, 1)
	d.wantBuild(mockSource, cl.BuildConfig{CacheDir: filepath.Join(path, "below a file")}, 1, 0)

	succeed(t, os.Remove(path))
	succeed(t, os.Mkdir(path, 0o700))
	d.wantBuild(mockSource, config, 1, 0)
	gives(t, []string{path})(filepath.Glob(filepath.Join(config.CacheDir, "*"))) // and no temporary file

	for _, silent := range []string{"clGetProgramInfo", "clGetDeviceInfo"} {
		config.CacheDir = t.TempDir()
		d.fail(silent, cl.OUT_OF_RESOURCES)
		d.wantBuild(mockSource, config, 1, 0)
		d.wantBuild(mockSource, config, 1, 0)
		d.fail(silent, 0)
	}
}
