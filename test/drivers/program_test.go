//go:build linux

package drivers

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

func TestVectorExample(t *testing.T) {
	forEach(t, everyDriver, func(t *testing.T, d testenv.Driver, b backend) {
		example := exec.CommandContext(t.Context(), buildGo(t, b, "vectoradd", "../../examples/vectoradd", "build"))
		example.Env = driverEnv(t, d)
		if got := testenv.Run(t, example); !strings.HasSuffix(got.Stdout, "the last sum is 49150\n") || got.Stderr != "" {
			t.Errorf("got %v", got)
		}
	})
}

func TestBinariesRoundTrip(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	devices := []cl.Device{r.device}
	program, statuses, err := cl.CreateProgramWithBinary(r.context, devices, must(r.build(doubling, "").Binaries()))
	check(t, err)
	equal(t, "the statuses", statuses, []cl.Error{cl.SUCCESS})
	check(t, cl.BuildProgram(owned(t, program), devices, "", nil))
	r.wantDoubling(program)
}

func TestCompileAndLink(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	caller := r.source("#include \"twice.h\"\nkernel void k(global int *v) { v[get_global_id(0)] = twice(v[get_global_id(0)]); }")
	check(t, cl.CompileProgram(caller, nil, "", []cl.Program{r.source("int twice(int);")}, []string{"twice.h"}, nil))
	callee := r.source("int twice(int x) { return FACTOR * x; }")
	check(t, cl.CompileProgram(callee, nil, "-DFACTOR=2", nil, nil, nil))
	r.wantDoubling(owned(t, must(cl.LinkProgram(r.context, nil, "", []cl.Program{caller, callee}, nil))))
}

func TestFailedBuildCarriesItsLog(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	const source = "kernel void k(global int *v) { *v = misspelt; }"
	r.wantLog(cl.BuildProgram(r.source(source), nil, "", nil), "misspelt")
	r.wantLog(cl.CompileProgram(r.source(source), []cl.Device{r.device}, "", nil, nil, nil), "misspelt")
}

// Oclgrind is left out: it links a program that lacks a function.
func TestFailedLinkCarriesItsLog(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	r := newRig(t)
	program := r.source("int nowhere(int); kernel void k(global int *v) { *v = nowhere(*v); }")
	check(t, cl.CompileProgram(program, nil, "", nil, nil, nil))
	linked, err := cl.LinkProgram(r.context, nil, "", []cl.Program{program}, nil)
	equal(t, "the program", linked, 0)
	wantError(t, "the link", err, cl.LINK_PROGRAM_FAILURE)
	if driver != testenv.PoCL { // it returns no program to hold a log
		r.wantLog(err, "nowhere")
	}
}

func (r *rig) wantLog(err error, word string) {
	r.t.Helper()
	var failure *cl.BuildError
	if !errors.As(err, &failure) || len(failure.Logs) != 1 || failure.Logs[0].Device != r.device || !strings.Contains(err.Error(), word) {
		r.t.Errorf("got %v, want a BuildError with the device's log, which names %q", err, word)
	}
}

func TestKernelArguments(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	kernel := r.kernel(r.build(`
		typedef struct { char tag; int count; long big; } record;
		kernel void k(global long *out, char c, ulong u, float f, int4 v, short3 s, record r, global int *null, local int *shared) {
			size_t i = get_local_id(0);
			shared[i] = i + 1;
			barrier(CLK_LOCAL_MEM_FENCE);
			if (i > 0) return;
			out[0] = c; out[1] = u; out[2] = f * 4; out[3] = v.x; out[4] = v.w; out[5] = s.z;
			out[6] = r.tag; out[7] = r.count; out[8] = r.big; out[9] = null == 0;
			out[10] = shared[0] + shared[1] + shared[2] + shared[3];
		}`, ""))
	type record struct {
		Tag   int8
		Count int32
		Big   int64
	}
	out := upload(r, make([]int64, 11))
	check(t, errors.Join(
		cl.SetKernelArg(kernel, 0, out),
		cl.SetKernelArg(kernel, 1, int8(-3)),
		cl.SetKernelArg(kernel, 2, uint64(1<<40)),
		cl.SetKernelArg(kernel, 3, float32(2.5)),
		cl.SetKernelArg(kernel, 4, cl.Int4{5, 6, 7, 8}),
		cl.SetKernelArg(kernel, 5, cl.Short3{1, 2, -9}),
		cl.SetKernelArg(kernel, 6, record{11, 12, -1 << 50}),
		cl.SetKernelArg(kernel, 7, cl.Mem(0)),
		cl.SetKernelArg(kernel, 8, cl.LocalMem(16)),
	))
	r.launch(kernel, cl.Dim(4), cl.Dim(4))
	equal(t, "what arrived", download[int64](r, out), []int64{-3, 1 << 40, 10, 5, 8, -9, 11, 12, -1 << 50, 1, 10})
	wantError(t, "a float64 for a float", cl.SetKernelArg(kernel, 3, 2.5), cl.INVALID_ARG_SIZE)
}

func TestWorkSizes(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	kernels := must(cl.CreateKernelsInProgram(r.build(`kernel void k(global int *out) {
		for (int d = 0; d < 3; d++) out[d] = 100 * get_global_offset(d) + 10 * get_global_size(d) + get_local_size(d);
	}`, "")))
	equal(t, "kernels", len(kernels), 1)
	kernel, out := owned(t, kernels[0]), upload(r, make([]int32, 3))
	check(t, cl.SetKernelArg(kernel, 0, out))
	check(t, cl.EnqueueNDRangeKernel(r.queue, kernel, cl.Dim(7, 8, 9), cl.Dim(4, 6, 5), cl.Dim(2, 3, 1), nil, nil))
	equal(t, "offset, global and local size", download[int32](r, out), []int32{742, 863, 951})
}
