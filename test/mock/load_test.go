package mock_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/mockdriver"
)

var usualNames = []string{"libOpenCL.so.1", "libOpenCL.so", "libOpenCL.so.2"}

// onlyLibraries returns an environment entry under which the given names are
// the mock. Empty files hide any real library with one of the other usual names.
func onlyLibraries(t *testing.T, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		succeed(t, os.Symlink(library(t), filepath.Join(dir, name)))
	}
	for _, name := range usualNames {
		if !slices.Contains(names, name) {
			mockdriver.Write(t, filepath.Join(dir, name), "")
		}
	}
	return "LD_LIBRARY_PATH=" + dir
}

func wantMockLoaded(t *testing.T) {
	t.Helper()
	platforms, err := cl.Platforms()
	if err != nil || len(platforms) != 3 {
		t.Fatalf("Platforms() = %v, %v; want the mock's three", platforms, err)
	}
	gives(t, "Mock")(platforms[0].Name())
}

// atOnce runs a function in 32 goroutines that start together.
func atOnce(run func()) {
	var group sync.WaitGroup
	start := make(chan struct{})
	for range 32 {
		group.Go(func() {
			<-start
			run()
		})
	}
	close(start)
	group.Wait()
}

func TestNoLibrary(t *testing.T) {
	inChild(t, func() {
		for _, err := range []error{
			errorOf(cl.Platforms()),
			errorOf(cl.Device(1).MaxComputeUnits()),
			errorOf(cl.Device(1).Name()),
			cl.TerminateContextKHR(1),
			cl.SetEventCallback(1, 0, func(cl.Event, int32) {}),
			cl.EnqueueReadBuffer(1, 1, false, 0, make([]byte, 8), nil, nil),
		} {
			wantError(t, err, nil, "libOpenCL.so.1:", "libOpenCL.so:", "libOpenCL.so.2:")
			var failure *cl.LoadError
			if !errors.As(err, &failure) || !slices.Equal(failure.Tried, usualNames) {
				t.Errorf("got %#v, want a LoadError that tried %v", err, usualNames)
			}
		}
	}, onlyLibraries(t))
}

func TestOnlyOneUsualName(t *testing.T) {
	for _, name := range usualNames {
		t.Run(name, func(t *testing.T) {
			inChild(t, func() { wantMockLoaded(t) }, onlyLibraries(t, name))
		})
	}
}

func TestVersionedNameComesFirst(t *testing.T) {
	inChild(t, func() {
		wantMockLoaded(t)
		wantError(t, cl.Load("libOpenCL.so"), nil, "libOpenCL.so.1 is already loaded")
	}, onlyLibraries(t, usualNames...))
}

func TestLibraryNamedByTheUser(t *testing.T) {
	const name = "libGLES_mali.so"
	t.Run("function", func(t *testing.T) {
		inChild(t, func() {
			succeed(t, cl.Load(name))
			wantMockLoaded(t)
		}, onlyLibraries(t, name), "CLBIND_LIBRARY=libOverridden.so")
	})
	t.Run("variable", func(t *testing.T) {
		inChild(t, func() { wantMockLoaded(t) }, onlyLibraries(t, name), "CLBIND_LIBRARY="+name)
	})
	t.Run("missing", func(t *testing.T) {
		inChild(t, func() {
			wantError(t, errorOf(cl.Platforms()), nil, name)
		}, onlyLibraries(t, usualNames...), "CLBIND_LIBRARY="+name)
	})
}

func TestLoadAgain(t *testing.T) {
	inChild(t, func() {
		missing := filepath.Join(t.TempDir(), "libMissing.so")
		wantError(t, cl.Load(missing), nil, missing)
		wantError(t, cl.Load("libm.so.6"), nil, "libm.so.6", "not an OpenCL library")
		wantError(t, cl.Load(library(t)+"\x00"), nil, "NUL")
		wantError(t, errorOf(cl.Platforms()), nil, "cannot load")

		succeed(t, cl.Load(library(t)))
		succeed(t, cl.Load(library(t)))
		succeed(t, cl.Load(""))
		wantError(t, cl.Load(library(t, "ONLY_1_2")), nil, library(t, "ONLY_1_2"), library(t)+" is already loaded")
		wantMockLoaded(t)
	}, onlyLibraries(t))
}

func TestFirstUseFromManyGoroutines(t *testing.T) {
	inChild(t, func() {
		atOnce(func() {
			if platforms, err := cl.Platforms(); err != nil || len(platforms) != 3 {
				t.Errorf("Platforms() = %v, %v; want three", platforms, err)
			}
			if err := cl.Load(""); err != nil {
				t.Error(err)
			}
		})
	}, "CLBIND_LIBRARY="+library(t))
}

func TestSlowFirstListing(t *testing.T) {
	d := newDriver(t)
	d.enable("slowStart")
	atOnce(func() { gives(t, []cl.Device{d.device})(d.platform.Devices(cl.DEVICE_TYPE_ALL)) })
	d.wantVariable("starting", 1)
}

func TestNothingToList(t *testing.T) {
	d := newDriver(t)
	d.fail("clGetPlatformIDs", -1001)
	gives(t, []cl.Platform(nil))(cl.Platforms())
	d.fail("clGetDeviceIDs", cl.DEVICE_NOT_FOUND)
	gives(t, []cl.Device(nil))(d.platform.Devices(cl.DEVICE_TYPE_GPU))

	d.fail("clGetPlatformIDs", cl.OUT_OF_HOST_MEMORY)
	wantError(t, errorOf(cl.Platforms()), cl.OUT_OF_HOST_MEMORY)
	d.fail("clGetDeviceIDs", cl.INVALID_PLATFORM)
	wantError(t, errorOf(d.platform.Devices(cl.DEVICE_TYPE_GPU)), cl.INVALID_PLATFORM)
}
