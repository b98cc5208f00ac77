package mock_test

import (
	"bytes"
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
		func() { t.Setenv("POCL_EXTRA_BUILD_FLAGS", "-DA") },
		func() { t.Setenv("OCLGRIND_BUILD_OPTIONS", "-DA") },
		func() { t.Setenv("AMD_OCL_BUILD_OPTIONS", "-DA") },
		func() { t.Setenv("AMD_OCL_BUILD_OPTIONS", "-DB") },
		func() { t.Setenv("CLOVER_EXTRA_COMPILE_OPTIONS", "-DA") },
		func() { t.Setenv("CL_CONFIG_CPU_VECTORIZER_MODE", "1") },
		func() { t.Setenv("IGC_DisableLoopUnroll", "1") },
		func() { t.Setenv("InjectApiBuildOptions", "-DA") },
		func() { config.Options = `-D A="b c" -I /usr/include -Werror -cl-fast-relaxed-math` },
	} {
		change()
		d.wantBuild(source, config, 1, 0)
		d.wantBuild(source, config, 0, 1)
	}
}

func TestCacheIgnoresOtherVariablesAndStoresNoValue(t *testing.T) {
	d, config := cachingDriver(t), cl.BuildConfig{CacheDir: t.TempDir()}
	t.Setenv("AMD_TOKEN", "a secret")
	d.wantBuild(mockSource, config, 1, 0)
	t.Setenv("SSH_CLIENT", "other")
	t.Setenv("CUDA_VISIBLE_DEVICES", "other")
	d.wantBuild(mockSource, config, 0, 1)
	if data := must(os.ReadFile(must(filepath.Glob(filepath.Join(config.CacheDir, "*")))[0])); bytes.Contains(data, []byte("secret")) {
		t.Errorf("the cache holds %q", data)
	}
}

func TestBuildThatMayReadAFileIsNeverCached(t *testing.T) {
	d := cachingDriver(t)
	for _, c := range []struct{ text, options, variable string }{
		{text: `# include "a.h"`}, {text: "__TIME__"}, {options: "-D HAS=__has_include"},
		{options: "-include a.h"}, {options: `"-imacros" a.h`}, {options: "@more"}, {options: "-Wp,-include,a.h"},
		{variable: "-include a.h"},
	} {
		t.Setenv("AMD_OCL_BUILD_OPTIONS", c.variable)
		config := cl.BuildConfig{CacheDir: t.TempDir(), Options: c.options}
		for range 2 {
			d.wantBuild(cl.ProgramSource{Text: "text\n" + c.text}, config, 1, 0)
		}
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
