//go:build linux

package mock_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/mockdriver"
)

func model(t *testing.T, m mockdriver.Model) string { return m.In(t, os.Getenv(librariesVariable)) }

// behindKhronosLoader runs a test on the sparse driver, whose one object serves as every handle.
func behindKhronosLoader(t *testing.T, traits string, test func(cl.Device), env ...string) {
	inChild(t, func() { test(cl.Device(must(cl.Platforms())[0])) }, append([]string{
		"MODEL=" + traits,
		"MODEL_DRIVER=" + model(t, mockdriver.SparseDriver),
		"CLBIND_LIBRARY=" + model(t, mockdriver.KhronosLoader),
	}, env...)...)
}

func TestKhronosLoader(t *testing.T) {
	for _, traits := range []string{"newLoader", "oldLoader", "newLoader,icd2", "oldLoader,icd2"} {
		t.Run(traits, func(t *testing.T) {
			behindKhronosLoader(t, traits, func(device cl.Device) {
				for range 2 {
					wantError(t, cl.Flush(cl.CommandQueue(device)), errors.ErrUnsupported, "clFlush")
					wantError(t, cl.ReleaseDeviceEXT(device), errors.ErrUnsupported, "clReleaseDeviceEXT")
					succeed(t, cl.Finish(cl.CommandQueue(device)))
					succeed(t, cl.RetainDeviceEXT(device))
				}
				// The package itself would like clSetContextDestructorCallback here.
				succeed(t, errorOf(cl.CreateContext(nil, []cl.Device{device}, func(string, []byte) {})))
			})
		})
	}
}

// Nothing tells what this driver lacks, so its empty table must not be believed.
func TestDriverWithOnlyICD2(t *testing.T) {
	behindKhronosLoader(t, "icd2,bareTable", func(device cl.Device) {
		succeed(t, cl.Finish(cl.CommandQueue(device)))
		succeed(t, cl.RetainDeviceEXT(device))
		wantError(t, cl.Flush(cl.CommandQueue(device)), cl.INVALID_OPERATION)
	})
}

func TestLayerSuppliesAFunction(t *testing.T) {
	layer, folder := model(t, mockdriver.Layer), t.TempDir()
	mockdriver.Write(t, filepath.Join(folder, "model.lay"), layer+"\n")
	for variable, value := range map[string]string{"OPENCL_LAYERS": "libMissing.so:" + layer, "OPENCL_LAYER_PATH": folder} {
		t.Run(variable, func(t *testing.T) {
			behindKhronosLoader(t, "newLoader", func(device cl.Device) {
				wantError(t, errorOf(cl.CreateSubDevicesEXT(device, nil)), cl.INVALID_GL_OBJECT)
			}, "MODEL_LAYER="+layer, variable+"="+value)
		})
	}
}

func TestLayerThatTheLoaderIgnores(t *testing.T) {
	behindKhronosLoader(t, "oldLoader", func(device cl.Device) {
		wantError(t, cl.Flush(cl.CommandQueue(device)), errors.ErrUnsupported)
	}, "OPENCL_LAYERS=libMissing.so::"+model(t, mockdriver.Layer))
}

// The mock's table has few entries, but its exports do not go through it.
func TestDriverIsNotTakenForALoader(t *testing.T) {
	inChild(t, func() {
		var command func(string) uintptr
		purego.RegisterLibFunc(&command, must(purego.Dlopen(library(t), purego.RTLD_NOW)), "clGetExtensionFunctionAddress")
		command(fmt.Sprintf("mock reply %d %x", uint32(cl.PLATFORM_EXTENSIONS), "cl_khr_icd\x00"))
		succeed(t, cl.Flush(newDriver(t).queue))
	})
}

func TestPreloadedLibrary(t *testing.T) {
	wantName := func(t *testing.T, name string) func() {
		return func() { gives(t, name)(must(cl.Platforms())[0].Name()) }
	}
	tracer := "LD_PRELOAD=" + model(t, mockdriver.Tracer)
	t.Run("search", func(t *testing.T) {
		inChild(t, wantName(t, "MOCK"), tracer, onlyLibraries(t, "libOpenCL.so.1"))
	})
	t.Run("usual name", func(t *testing.T) {
		inChild(t, wantName(t, "MOCK"), tracer, onlyLibraries(t, "libOpenCL.so"), "CLBIND_LIBRARY=libOpenCL.so")
	})
	t.Run("path", func(t *testing.T) {
		inChild(t, wantName(t, "Mock"), tracer, "CLBIND_LIBRARY="+library(t))
	})
	t.Run("missing function", func(t *testing.T) {
		dir := t.TempDir()
		succeed(t, os.Symlink(model(t, mockdriver.KhronosLoader), filepath.Join(dir, "libOpenCL.so.1")))
		behindKhronosLoader(t, "oldLoader", func(device cl.Device) {
			gives(t, "MODEL")(cl.Platform(device).Name())
			wantError(t, cl.Flush(cl.CommandQueue(device)), errors.ErrUnsupported)
		}, tracer, "CLBIND_LIBRARY=", "LD_LIBRARY_PATH="+dir)
	})
}

func TestLoadWithLookup(t *testing.T) {
	inChild(t, func() {
		mock := must(purego.Dlopen(library(t), purego.RTLD_NOW))
		lookup := func(name string) uintptr {
			if name == "clFlush" {
				return 0
			}
			address, _ := purego.Dlsym(mock, name)
			return address
		}
		wantError(t, cl.LoadWithLookup(nil), nil, "nil")
		wantError(t, cl.LoadWithLookup(func(string) uintptr { return 0 }), nil, "lookup", "no clGetPlatformIDs")

		succeed(t, cl.LoadWithLookup(lookup))
		wantMockLoaded(t)
		devices := must(must(cl.Platforms())[0].Devices(cl.DEVICE_TYPE_ALL))
		context := must(cl.CreateContext(nil, devices, nil))
		wantError(t, cl.Flush(must(cl.CreateCommandQueue(context, devices[0], 0))), errors.ErrUnsupported, "lookup")
		succeed(t, cl.TerminateContextKHR(context))

		succeed(t, cl.Load(""))
		wantError(t, cl.Load(library(t)), nil, "already loaded")
		wantError(t, cl.LoadWithLookup(lookup), nil, "already loaded")
	}, onlyLibraries(t))
}
