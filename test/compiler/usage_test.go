package compiler_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"runtime"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// typeErrors checks statements that can use the package and a few variables.
func typeErrors(t *testing.T, p goPackage, statements string) (messages []string) {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "use.go", `package use
import ("errors"; "cl")
var (platform cl.Platform; device cl.Device; kernel cl.Kernel; mem cl.Mem; event cl.Event; _ = errors.Is)
func use(...any) {}
func _() {`+statements+"\n}", 0)
	check(t, err)
	config := types.Config{
		Error: func(err error) { messages = append(messages, err.Error()) },
		Importer: importFunc(func(path string) (*types.Package, error) {
			if path == "cl" {
				return p.Package, nil
			}
			return importStandard(path)
		}),
	}
	_, _ = config.Check("use", fset, []*ast.File{file}, nil) // Error has seen them all
	return messages
}

func TestMisuseDoesNotCompile(t *testing.T) {
	t.Parallel()
	p := readGo(t, runtime.GOARCH, testenv.Root("generated", "cl"))
	for _, c := range []struct{ right, wrong, says string }{
		{"cl.GetInfo(device, cl.DEVICE_NAME)", "cl.GetInfo(platform, cl.DEVICE_NAME)", "does not match"},
		{"cl.GetInfo(cl.Image(mem), cl.IMAGE_WIDTH)", "cl.GetInfo(mem, cl.IMAGE_WIDTH)", "does not match"},
		{"cl.GetInfo(cl.Profiling(event), cl.PROFILING_COMMAND_END)", "cl.GetInfo(event, cl.PROFILING_COMMAND_END)", "does not match"},
		{
			"cl.GetInfo(cl.KernelWorkGroup{Kernel: kernel, Device: device}, cl.KERNEL_WORK_GROUP_SIZE)",
			"cl.GetInfo(kernel, cl.KERNEL_WORK_GROUP_SIZE)", "does not match",
		},
		{"cl.GetInfoRaw(device, 0x4037)", "cl.GetInfoRaw(uintptr(device), 0x4037)", "does not satisfy"},
		{"device.MaxComputeUnits()", "platform.MaxComputeUnits()", "undefined"},
		{
			"var s string; s, _ = cl.GetInfo(device, cl.DEVICE_NAME); use(s)",
			"var s string; s, _ = cl.GetInfo(device, cl.DEVICE_VENDOR_ID); use(s)", "cannot use",
		},
		{"platform.Devices(cl.DEVICE_TYPE_GPU)", "platform.Devices(cl.MEM_READ_ONLY)", "cannot use"},
	} {
		if messages := typeErrors(t, p, c.right); len(messages) > 0 {
			t.Errorf("%s: %q", c.right, messages)
		}
		if messages := typeErrors(t, p, c.wrong); len(messages) != 1 || !strings.Contains(messages[0], c.says) {
			t.Errorf("%s: got %q, want one error that says %q", c.wrong, messages, c.says)
		}
	}
}

func TestPublicContractCompiles(t *testing.T) {
	t.Parallel()
	messages := typeErrors(t, readGo(t, runtime.GOARCH, testenv.Root("generated", "cl")), `
		platforms, err := cl.Platforms()
		devices, err := platforms[0].Devices(cl.DEVICE_TYPE_ALL)
		dev := devices[0]

		name, err := dev.Name()
		units, err := dev.MaxComputeUnits()
		dot, err := cl.GetInfo(dev, cl.DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR)
		if dot.SignedAccelerated.Bool() {}

		raw, err := cl.GetInfoRaw(dev, 0x4037)
		const busID cl.Param[cl.Device, uint32] = 0x4008
		bus, err := cl.GetInfo(dev, busID)
		errors.Is(err, cl.INVALID_VALUE)

		ctx, err := cl.CreateContext(nil, []cl.Device{dev}, nil)
		profiled := []cl.Property{cl.Prop(cl.QUEUE_PROPERTIES, cl.QUEUE_PROFILING_ENABLE)}
		queue, err := cl.CreateCommandQueueWithProperties(ctx, dev, profiled)
		var done cl.Event
		err = cl.EnqueueNDRangeKernel(queue, kernel, cl.Extents{}, cl.Dim(1024, 768), cl.Extents{}, nil, &done)
		end, err := cl.Profiling(done).CommandEnd()

		func(string, uint32, []byte, uint32, uint64, cl.Param[cl.Device, string]) {}(name, units, raw, bus, end, cl.DEVICE_NAME)`)
	for _, message := range messages {
		t.Error(message)
	}
}
