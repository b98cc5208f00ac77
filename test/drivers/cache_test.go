//go:build linux

package drivers

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

// cacheFiles describes the files of a cache. A build from the source replaces its files.
func cacheFiles(dir string) (files []os.FileInfo) {
	for _, entry := range must(os.ReadDir(dir)) {
		files = append(files, must(entry.Info()))
	}
	return files
}

// wantCached checks that a build leaves the cache as it is, and that the program works.
func (r *rig) wantCached(config cl.BuildConfig, files, tile int) {
	r.t.Helper()
	before := cacheFiles(config.CacheDir)
	r.wantTile(r.nbody(config), tile)
	equal(r.t, "the number of files", len(before), files)
	equal(r.t, "whether the files are the same", slices.EqualFunc(before, cacheFiles(config.CacheDir), os.SameFile), true)
}

func TestCacheServesLaterBuildsAndMendsItself(t *testing.T) {
	if !inChild(t, []testenv.Driver{testenv.Oclgrind, testenv.Intel, testenv.Rusticl}) {
		return
	}
	r := newRig(t)
	config := cl.BuildConfig{CacheDir: t.TempDir(), Options: "-D TILE=2"}
	r.wantTile(r.nbody(config), 2)
	r.wantCached(config, 1, 2)
	err := r.nbody(config).Optional(r.queue, cl.Launch{Global: cl.Dim(1)}, nil)
	wantError(t, "a kernel that the binary lacks", err, errors.ErrUnsupported)

	path := filepath.Join(config.CacheDir, cacheFiles(config.CacheDir)[0].Name())
	data := must(os.ReadFile(path))
	clear(data[len(data)/2 : len(data)-100])
	check(t, os.WriteFile(path, data, 0o600))
	r.wantTile(r.nbody(config), 2)
	r.wantCached(config, 1, 2)
}

func TestPoCLIsLeftToItsOwnCache(t *testing.T) {
	if !inChild(t, []testenv.Driver{testenv.PoCL, testenv.PoCL7}) {
		return
	}
	newRig(t).wantCached(cl.BuildConfig{CacheDir: t.TempDir()}, 0, 4)
}

func TestCacheFollowsTheEnvironment(t *testing.T) {
	variables := map[testenv.Driver]string{testenv.PoCL7: "POCL_EXTRA_BUILD_FLAGS", testenv.Oclgrind: "OCLGRIND_BUILD_OPTIONS"}
	const dirVariable, tileVariable = "CLBIND_TEST_CACHE", "CLBIND_TEST_TILE"
	if !inChild(t, []testenv.Driver{testenv.PoCL7, testenv.Oclgrind}) {
		return
	}
	if dir := os.Getenv(dirVariable); dir != "" {
		r := newRig(t)
		r.wantTile(r.nbody(cl.BuildConfig{CacheDir: dir}), must(strconv.Atoi(os.Getenv(tileVariable))))
		return
	}
	t.Setenv(dirVariable, t.TempDir())
	for _, tile := range []string{"2", "8"} {
		t.Setenv(tileVariable, tile)
		t.Setenv(variables[driver], "-DTILE="+tile)
		testenv.Run(t, exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$"))
	}
}

func TestCachedBuildKeepsTheNamesOfParameters(t *testing.T) {
	if !inChild(t, launchDrivers) {
		return
	}
	r, config := newRig(t), cl.BuildConfig{CacheDir: t.TempDir(), Options: "-cl-kernel-arg-info"}
	for range 2 {
		kernel := owned(t, must(r.nbody(config).NewKernel("add")))
		equal(t, "the name", must(cl.GetInfo(cl.KernelArg{Kernel: kernel, Index: 1}, cl.KERNEL_ARG_NAME)), "amounts")
	}
}

func TestLaunchesKeepDevicesApart(t *testing.T) {
	if !inChild(t, onlyPoCL) {
		return
	}
	t.Setenv("POCL_DEVICES", "basic pthread")
	platform, _ := firstDevice()
	devices := must(platform.Devices(cl.DEVICE_TYPE_ALL))
	context := owned(t, must(cl.CreateContext(nil, devices, nil)))
	on := func(device cl.Device) *rig {
		return &rig{t: t, context: context, queue: owned(t, must(cl.CreateCommandQueue(context, device, 0)))}
	}
	second, both := cl.BuildConfig{Devices: devices[1:]}, cl.BuildConfig{Devices: []cl.Device{devices[1], devices[0], devices[1]}}
	on(devices[1]).wantTile(on(devices[1]).nbody(second), 4)
	first := on(devices[0])
	err := first.nbody(second).Add(first.queue, cl.Launch{Global: cl.Dim(1)}, bufferOf[int32](first, 0), nil, 0)
	wantText(t, err, cl.INVALID_PROGRAM_EXECUTABLE, `kernel "add" has not been built for the queue's device`)
	for _, device := range devices {
		on(device).wantTile(on(device).nbody(both), 4)
	}
}

func TestBuildForSubDevices(t *testing.T) {
	if !inChild(t, []testenv.Driver{testenv.PoCL, testenv.PoCL7, testenv.Intel}) {
		return
	}
	_, device := firstDevice()
	parts := must(cl.CreateSubDevices(device, []cl.Property{cl.Prop(cl.DEVICE_PARTITION_EQUALLY, 1)}))
	last, files := parts[len(parts)-1], map[testenv.Driver]int{testenv.Intel: 1}[driver]
	context := owned(t, must(cl.CreateContext(nil, parts, nil)))
	r := &rig{t: t, context: context, queue: owned(t, must(cl.CreateCommandQueue(context, last, 0)))}
	for _, devices := range [][]cl.Device{{last}, nil} {
		config := cl.BuildConfig{CacheDir: t.TempDir(), Devices: devices}
		r.wantTile(r.nbody(config), 4)
		r.wantCached(config, files, 4)
		newRig(t).wantCached(cl.BuildConfig{CacheDir: config.CacheDir}, files, 4) // the whole device
	}
}

func TestProcessesShareACache(t *testing.T) {
	const variable = "CLBIND_TEST_CACHE"
	if !inChild(t, onlyIntel) {
		return
	}
	if dir := os.Getenv(variable); dir != "" {
		r := newRig(t)
		r.wantTile(r.nbody(cl.BuildConfig{CacheDir: dir}), 4)
		return
	}
	dir := filepath.Join(t.TempDir(), "cache")
	t.Setenv(variable, dir)
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			if outcome := testenv.Try(t, exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")); outcome.Code != 0 {
				t.Error(outcome)
			}
		})
	}
	group.Wait()
	newRig(t).wantCached(cl.BuildConfig{CacheDir: dir}, 1, 4)
}
