//go:build linux

package drivers

import (
	"errors"
	"os/exec"
	"path/filepath"
	"testing"
	"unsafe"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
)

func TestUnifiedSharedMemory(t *testing.T) {
	if !inChild(t, onlyIntel) {
		return
	}
	r := newRig(t)
	memory := must(cl.DeviceMemAllocINTEL(r.context, r.device, nil, 16, 0))
	allocation := cl.MemAllocINTEL{Context: r.context, Ptr: unsafe.Add(memory, 4)}
	equal(t, "the type", must(cl.GetInfo(allocation, cl.MEM_ALLOC_TYPE_INTEL)), cl.MEM_TYPE_DEVICE_INTEL)
	equal(t, "the base", must(cl.GetInfo(allocation, cl.MEM_ALLOC_BASE_PTR_INTEL)), memory)
	equal(t, "the size", must(cl.GetInfo(allocation, cl.MEM_ALLOC_SIZE_INTEL)), 16)

	check(t, cl.EnqueueMemFillINTEL(r.queue, memory, cl.Int2{3, 4}, 16, nil, nil))
	kernel := r.kernel(r.build(doubling, ""))
	check(t, cl.SetKernelArgMemPointerINTEL(kernel, 0, memory))
	r.launch(kernel, cl.Dim(4), none)
	var result [4]int32
	check(t, cl.EnqueueMemcpyINTEL(r.queue, blocking, unsafe.Pointer(&result), memory, 16, nil, nil))
	equal(t, "the memory", result, [4]int32{6, 8, 6, 8})
	check(t, cl.MemBlockingFreeINTEL(r.context, memory))

	local := must(cl.GetKernelSuggestedLocalWorkSizeKHR(r.queue, kernel, none, cl.Dim(64, 6)))
	if local.Size() != 2 || 64%local.At(0) != 0 || 6%local.At(1) != 0 {
		t.Errorf("the suggested size is %v, which does not divide (64, 6)", local)
	}
}

// The loader exports all but the last of these, and would jump to address 0.
func TestFunctionsThatTheDriverLacks(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	r := newRig(t)
	if driver == testenv.Intel {
		_, err := cl.CreateFromGLBuffer(r.context, cl.MEM_READ_WRITE, 1)
		wantError(t, "CreateFromGLBuffer", err, errors.ErrUnsupported)
	} else {
		_, err := cl.SetCommandQueueProperty(r.queue, cl.QUEUE_PROFILING_ENABLE, true)
		wantError(t, "SetCommandQueueProperty", err, errors.ErrUnsupported)
		_, err = cl.CreateFromEGLImageKHR(r.context, 0, 0, cl.MEM_READ_WRITE, nil)
		wantError(t, "CreateFromEGLImageKHR", err, errors.ErrUnsupported)
	}
	_, err := cl.SVMAllocARM(r.context, 0, 16, 0)
	wantError(t, "SVMAllocARM", err, errors.ErrUnsupported)
}

func TestCommandBufferInABetaPackage(t *testing.T) {
	forEach(t, onlyIntel, func(t *testing.T, d testenv.Driver, b backend) {
		if b == withCgo {
			testenv.Tool(t, "cc")
		}
		module := mockdriver.Module(t, "testdata/commandbuffer")
		must(gen.Generate(gen.Options{Out: filepath.Join(module, "cl"), Beta: true, Extensions: []string{"cl_khr_command_buffer"}}))
		program := exec.CommandContext(t.Context(), "go", "run", "-tags=", "-race=false", ".")
		program.Dir, program.Env = module, append(driverEnv(t, d), b.env(), "GOWORK=off")
		got := testenv.Run(t, program)
		equal(t, "the output", got.Stdout+got.Stderr, "own context: true\n[12 16 12 16]\n")
	})
}
