//go:build linux

package drivers

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
)

// inChangedChild is inChild on PoCL, with a chance to change how the child is started.
func inChangedChild(t *testing.T, change func(*testing.T, *exec.Cmd)) bool {
	t.Helper()
	if driver != "" {
		return true
	}
	test := t.Name()
	forEach(t, onlyPoCL, func(t *testing.T, d testenv.Driver, b backend) {
		child := exec.CommandContext(t.Context(), testBinary(t, b), "-test.run=^"+test+"$", "-test.v", "-test.timeout=3m")
		child.Env = driverEnv(t, d)
		change(t, child)
		testenv.Run(t, child).Prints("--- PASS: " + test + " ")
	})
	return false
}

// withModels sets variables to the paths of models, and the models' traits.
func withModels(traits string, paths map[string]mockdriver.Model) func(*testing.T, *exec.Cmd) {
	return func(t *testing.T, child *exec.Cmd) {
		child.Env = append(child.Env, "MODEL="+traits)
		for variable, model := range paths {
			child.Env = append(child.Env, variable+"="+model.In(t, workDir))
		}
	}
}

// splitError calls an extension's function that loaders know and PoCL lacks.
func splitError(device cl.Device) error {
	_, err := cl.CreateSubDevicesEXT(device, nil)
	return err
}

func TestUnderTheOclgrindCommand(t *testing.T) {
	if !inChangedChild(t, func(t *testing.T, child *exec.Cmd) {
		testenv.Exhaustive(t)
		child.Path, child.Args = testenv.Tool(t, "oclgrind"), append([]string{"oclgrind"}, child.Args...)
	}) {
		return
	}
	r := newRig(t)
	equal(t, "the platform", must(must(cl.Platforms())[0].Name()), "Oclgrind")
	values := []int32{1, 2, 3, 4}
	buffer := must(cl.CreateBuffer(r.context, cl.MEM_READ_WRITE, 16, nil))
	check(t, cl.EnqueueWriteBuffer(r.queue, buffer, blocking, 0, cl.Bytes(values), nil, nil))
	kernel := r.kernel(r.build(doubling, ""))
	check(t, cl.SetKernelArg(kernel, 0, buffer))
	r.launch(kernel, cl.Dim(4), none)
	check(t, cl.EnqueueReadBuffer(r.queue, buffer, blocking, 0, cl.Bytes(values), nil, nil))
	equal(t, "the values", [4]int32(values), [4]int32{2, 4, 6, 8})
}

func TestPreloadedTracer(t *testing.T) {
	if !inChangedChild(t, withModels("", map[string]mockdriver.Model{"LD_PRELOAD": mockdriver.Tracer})) {
		return
	}
	equal(t, "the platform", must(must(cl.Platforms())[0].Name()), "PORTABLE COMPUTING LANGUAGE")
	_, device := firstDevice()
	wantError(t, "CreateSubDevicesEXT", splitError(device), errors.ErrUnsupported)
}

func TestPoCLBehindAnOldKhronosLoader(t *testing.T) {
	if !inChangedChild(t, func(t *testing.T, child *exec.Cmd) {
		withModels("oldLoader", map[string]mockdriver.Model{"CLBIND_LIBRARY": mockdriver.KhronosLoader})(t, child)
		_, icdFile, _ := strings.Cut(testenv.PoCL.Env(t), "=")
		child.Env = append(child.Env, "MODEL_DRIVER="+strings.TrimSpace(string(must(os.ReadFile(icdFile)))))
	}) {
		return
	}
	_, device := firstDevice()
	wantError(t, "CreateSubDevicesEXT", splitError(device), errors.ErrUnsupported)
}

func TestDriverWithAnEmptySuffix(t *testing.T) { testSparseDriver(t, "emptySuffix") }

func TestDriverWithICD2(t *testing.T) { testSparseDriver(t, "icd2") }

// testSparseDriver puts the model of a driver behind the system's loader.
func testSparseDriver(t *testing.T, traits string) {
	if !inChangedChild(t, withModels(traits, map[string]mockdriver.Model{"OCL_ICD_VENDORS": mockdriver.SparseDriver})) {
		return
	}
	_, device := firstDevice()
	check(t, cl.Finish(cl.CommandQueue(device)))
	wantError(t, "Flush", cl.Flush(cl.CommandQueue(device)), errors.ErrUnsupported)
	wantError(t, "ReleaseDeviceEXT", cl.ReleaseDeviceEXT(device), errors.ErrUnsupported)
	must(cl.CreateContext(nil, []cl.Device{device}, func(string, []byte) {}))
}

// PoCL has neither function.
func TestFunctionsThatALayerSupplies(t *testing.T) {
	if !inChangedChild(t, withModels("", map[string]mockdriver.Model{"OPENCL_LAYERS": mockdriver.Layer})) {
		return
	}
	r := newRig(t)
	_, err := cl.SetCommandQueueProperty(r.queue, cl.QUEUE_PROFILING_ENABLE, true)
	wantError(t, "SetCommandQueueProperty", err, cl.INVALID_GL_OBJECT)
	wantError(t, "CreateSubDevicesEXT", splitError(r.device), cl.INVALID_GL_OBJECT)
}

// Neither the layer nor the driver has clSetContextDestructorCallback.
func TestOwnCallsUnderALayer(t *testing.T) {
	models := map[string]mockdriver.Model{"OPENCL_LAYERS": mockdriver.Layer, "OCL_ICD_VENDORS": mockdriver.SparseDriver}
	if !inChangedChild(t, withModels("", models)) {
		return
	}
	_, device := firstDevice()
	wantError(t, "CreateSubDevicesEXT", splitError(device), cl.INVALID_GL_OBJECT)
	must(cl.CreateContext(nil, []cl.Device{device}, func(string, []byte) {}))
}
