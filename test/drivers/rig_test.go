//go:build linux

package drivers

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"testing"
	"time"

	"github.com/clbind/clbind/generated/cl"
)

const (
	blocking    = true
	nonBlocking = false
)

// none is no offset, or a work-group size of the driver's choice.
var none cl.Extents

// must panics on an error. Each test has a process of its own, so that stops no other.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %.300s, want %.300s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func wantError(t *testing.T, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("%s: got %v, want %v", what, err, want)
	}
}

// eventually collects garbage until a condition holds. The limit only ends a hang.
func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for start := time.Now(); !condition(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatalf("never happened: %s", what)
		}
		runtime.GC()
	}
}

func firstDevice() (cl.Platform, cl.Device) {
	platform := must(cl.Platforms())[0]
	return platform, must(platform.Devices(cl.DEVICE_TYPE_ALL))[0]
}

// rig is a context and a profiling queue. What it makes is released when the test ends.
type rig struct {
	t        *testing.T
	platform cl.Platform
	device   cl.Device
	context  cl.Context
	queue    cl.CommandQueue
}

func newRig(t *testing.T) *rig {
	platform, device := firstDevice()
	return newRigOn(t, platform, device)
}

func newRigOn(t *testing.T, platform cl.Platform, device cl.Device) *rig {
	r := &rig{t: t, platform: platform, device: device}
	r.context = owned(t, must(cl.CreateContext([]cl.Property{cl.Prop(cl.CONTEXT_PLATFORM, platform)}, []cl.Device{device}, nil)))
	r.queue = owned(t, must(cl.CreateCommandQueue(r.context, device, cl.QUEUE_PROFILING_ENABLE)))
	return r
}

func owned[H interface{ Release() error }](t *testing.T, handle H) H {
	t.Cleanup(func() { check(t, handle.Release()) })
	return handle
}

func (r *rig) source(text string) cl.Program {
	return owned(r.t, must(cl.CreateProgramWithSource(r.context, []string{text})))
}

func (r *rig) build(text, options string) cl.Program {
	program := r.source(text)
	check(r.t, cl.BuildProgram(program, nil, options, nil))
	return program
}

// kernel returns the kernel named k.
func (r *rig) kernel(program cl.Program) cl.Kernel {
	return owned(r.t, must(cl.CreateKernel(program, "k")))
}

func (r *rig) launch(kernel cl.Kernel, global, local cl.Extents) {
	check(r.t, cl.EnqueueNDRangeKernel(r.queue, kernel, none, global, local, nil, nil))
	check(r.t, cl.Finish(r.queue))
}

const doubling = `kernel void k(global int *v) { v[get_global_id(0)] *= 2; }`

// wantDoubling checks that a program's kernel does what doubling says.
func (r *rig) wantDoubling(program cl.Program) {
	r.t.Helper()
	kernel, buffer := r.kernel(program), upload(r, []int32{1, 2, 3, 4})
	check(r.t, cl.SetKernelArg(kernel, 0, buffer))
	r.launch(kernel, cl.Dim(4), none)
	equal(r.t, "the doubled values", download[int32](r, buffer), []int32{2, 4, 6, 8})
}

func upload[T any](r *rig, values []T) cl.Mem {
	host := cl.Bytes(values)
	return owned(r.t, must(cl.CreateBuffer(r.context, cl.MEM_READ_WRITE|cl.MEM_COPY_HOST_PTR, uint(len(host)), host)))
}

func download[T any](r *rig, buffer cl.Mem) []T {
	values := make([]T, must(buffer.Size())/uint(reflect.TypeFor[T]().Size()))
	check(r.t, cl.EnqueueReadBuffer(r.queue, buffer, blocking, 0, cl.Bytes(values), nil, nil))
	return values
}

// ramp returns 0, 1, 2 and so on.
func ramp[T cl.Integral](length int) []T {
	values := make([]T, length)
	for i := range values {
		values[i] = T(i)
	}
	return values
}
