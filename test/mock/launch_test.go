package mock_test

import (
	"encoding/binary"
	"errors"
	"math"
	"runtime"
	"sync"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

var mockSource = cl.ProgramSource{Name: "mock.cl", Text: "text", Standard: "CL1.2", Kernels: []cl.KernelSignature{
	{Name: "all", Params: []string{"size", "data", "scratch", "scale"}},
	{Name: "one", Params: []string{"only"}},
}}

func (d driver) launcher() *cl.Launcher {
	return kept(d.t, must(cl.NewLauncher(d.context, mockSource, cl.BuildConfig{})))
}

func (d driver) floats() *cl.Buffer[float32] {
	return kept(d.t, must(cl.NewBuffer[float32](d.context, 0, 16)))
}

// kept keeps an object until the test ends, so that its release is not among the calls that the test counts.
func kept[T any](t *testing.T, object *T) *T {
	t.Cleanup(func() { runtime.KeepAlive(object) })
	return object
}

// launchAll is written as a generated method is.
func launchAll(l *cl.Launcher, queue cl.CommandQueue, size int32, data *cl.Buffer[float32], scratch cl.Local[float32], scale float32) error {
	return l.Launch(0, queue, cl.Launch{Global: cl.Dim(size)}, cl.ValueArg(&size), cl.BufferArg(data), cl.LocalArg(scratch), cl.ValueArg(&scale))
}

func (d driver) launchOne(l *cl.Launcher, arg cl.LaunchArg) error {
	return l.Launch(1, d.queue, cl.Launch{Global: cl.Dim(1)}, arg)
}

// sets returns a check that a launch has worked, and has set so many arguments.
func (d driver) sets(want int) func(error) {
	d.set("clSetKernelArg", 0)
	return func(err error) {
		d.t.Helper()
		succeed(d.t, err)
		d.wantVariable("clSetKernelArg", want)
	}
}

// notifying returns the driver with a context whose callback runs inside launches and reads.
func (d driver) notifying(callback func()) driver {
	d.context = must(cl.CreateContext(nil, []cl.Device{d.device}, func(string, []byte) { callback() }))
	d.queue = must(cl.CreateCommandQueue(d.context, d.device, 0))
	d.enable("inspects")
	return d
}

func TestLaunchSetsOnlyWhatChanged(t *testing.T) {
	d := newDriver(t)
	l, first, second := d.launcher(), d.floats(), d.floats()
	negativeZero, nan := float32(math.Copysign(0, -1)), float32(math.NaN())
	d.sets(4)(launchAll(l, d.queue, 1, nil, 8, 0))
	d.sets(0)(launchAll(l, d.queue, 1, nil, 8, 0))
	d.sets(1)(launchAll(l, d.queue, 2, nil, 8, 0))
	d.sets(1)(launchAll(l, d.queue, 2, first, 8, 0))
	d.sets(1)(launchAll(l, d.queue, 2, second, 8, 0))
	d.sets(1)(launchAll(l, d.queue, 2, second, 9, 0))
	d.wantVariable("argSize", 36)
	d.sets(1)(launchAll(l, d.queue, 2, second, 9, negativeZero))
	d.sets(2)(launchAll(l, d.queue, 2, nil, 9, nan))
	d.set("calls", 0)
	d.sets(0)(launchAll(l, d.queue, 2, nil, 9, nan))
	d.wantVariable("calls", 1)
	d.wantVariable("clCreateKernel", 1)
}

func TestReusedHandleIsSetAgain(t *testing.T) {
	d := newDriver(t)
	l, old := d.launcher(), d.floats()
	handle := old.Mem()
	d.sets(1)(d.launchOne(l, cl.BufferArg(old)))
	succeed(t, old.Release())
	wantError(t, d.launchOne(l, cl.BufferArg(old)), cl.INVALID_MEM_OBJECT, "released", `parameter "only" of kernel "one"`)
	d.enable("reuses")
	again := d.floats()
	if again.Mem() != handle {
		t.Fatal("the mock gave a new handle")
	}
	d.sets(1)(d.launchOne(l, cl.BufferArg(again)))
	for raw, memType := range map[cl.LaunchArg]cl.MemObjectType{
		cl.HandleArg(handle): cl.MEM_OBJECT_BUFFER, cl.HandleArg(cl.Image(handle)): cl.MEM_OBJECT_IMAGE2D, cl.HandleArg(cl.Sampler(handle)): 0,
	} {
		d.describeMem(memType)
		d.sets(1)(d.launchOne(l, raw))
		d.sets(1)(d.launchOne(l, raw))
		d.sets(1)(d.launchOne(l, cl.HandleArg(cl.Mem(0))))
	}
}

// describeMem gives all memory objects a type and no flags, and all samplers a filter.
func (d driver) describeMem(memType cl.MemObjectType) {
	reply(d, cl.MEM_TYPE, binary.LittleEndian.AppendUint32(nil, uint32(memType)))
	reply(d, cl.SAMPLER_FILTER_MODE, binary.LittleEndian.AppendUint32(nil, uint32(cl.FILTER_NEAREST)))
	reply(d, cl.MEM_FLAGS, make([]byte, 8))
}

// No driver here has both pipes and depth images.
func TestPipeAndDepthImageAreToldFromOthers(t *testing.T) {
	d, source := newDriver(t), mockSource
	source.Kernels = []cl.KernelSignature{{}, {
		Name: "one", Params: []string{"only"}, Images: map[string]cl.ImageParam{"only": {Dims: 2, Depth: true}},
	}}
	l, mem := must(cl.NewLauncher(d.context, source, cl.BuildConfig{})), d.buffer()
	d.describeMem(cl.MEM_OBJECT_PIPE)
	for _, arg := range []cl.LaunchArg{cl.HandleArg(mem), cl.HandleArg(cl.Image(mem))} {
		wantError(t, d.launchOne(l, arg), cl.INVALID_MEM_OBJECT, "is a pipe", `parameter "only"`)
	}
	d.describeMem(cl.MEM_OBJECT_IMAGE2D)
	reply(d, cl.IMAGE_FORMAT, binary.LittleEndian.AppendUint64(nil, uint64(cl.RGBA)))
	wantError(t, d.launchOne(l, cl.HandleArg(cl.Image(mem))), cl.INVALID_MEM_OBJECT, "DEPTH", `parameter "only"`)
	d.wantVariable("clSetKernelArg", 0)
	reply(d, cl.IMAGE_FORMAT, binary.LittleEndian.AppendUint64(nil, uint64(cl.DEPTH)))
	d.sets(1)(d.launchOne(l, cl.HandleArg(cl.Image(mem))))
	if got := testing.AllocsPerRun(10, func() { succeed(t, d.launchOne(l, cl.HandleArg(cl.Image(mem)))) }); got != 0 && !raceEnabled {
		t.Errorf("%v allocations", got)
	}
}

func TestKernelUnderNoConditionIsNeverUnsupported(t *testing.T) {
	d, source := newDriver(t), mockSource
	source.HasMarkerKernels = true
	d.fail("clCreateKernel", cl.INVALID_KERNEL_NAME)
	err := d.launchOne(must(cl.NewLauncher(d.context, source, cl.BuildConfig{})), cl.BufferArg(d.floats()))
	if wantError(t, err, cl.INVALID_KERNEL_NAME, `"one"`); errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("%v blames the source for the driver's fault", err)
	}
}

func TestEveryByteOfAValueCounts(t *testing.T) {
	d := newDriver(t)
	l := d.launcher()
	var one [1]byte
	var four [4]byte
	var sixteen [16]byte
	for _, c := range []struct {
		bytes []byte
		arg   cl.LaunchArg
	}{{one[:], cl.ValueArg(&one)}, {four[:], cl.ValueArg(&four)}, {sixteen[:], cl.ValueArg(&sixteen)}} {
		for i := range c.bytes {
			c.bytes[i]++
			d.sets(1)(d.launchOne(l, c.arg))
			d.sets(0)(d.launchOne(l, c.arg))
		}
	}
}

func TestRefusedArgumentIsSetAgain(t *testing.T) {
	d := newDriver(t)
	l, buffer := d.launcher(), d.floats()
	succeed(t, launchAll(l, d.queue, 1, buffer, 1, 1))
	d.fail("clSetKernelArg", cl.INVALID_ARG_SIZE)
	for _, scale := range []float32{2, 2, 1} {
		wantError(t, launchAll(l, d.queue, 1, buffer, 1, scale), cl.INVALID_ARG_SIZE, `parameter "scale" of kernel "all"`)
	}
	other := d.floats()
	wantError(t, launchAll(l, d.queue, 1, other, 1, 1), cl.INVALID_ARG_SIZE, `parameter "data"`)
	d.wantVariable("clEnqueueNDRangeKernel", 1)
	succeed(t, errors.Join(buffer.Release(), other.Release()))
	d.wantVariable("clReleaseMemObject", 2) // no failed launch still uses them
}

func TestLaunchAllocatesNothing(t *testing.T) {
	if raceEnabled {
		t.Skip("the race detector changes what is allocated")
	}
	d := newDriver(t)
	l, buffers, raw := d.launcher(), []*cl.Buffer[float32]{d.floats(), d.floats()}, d.buffer()
	d.describeMem(cl.MEM_OBJECT_BUFFER)
	var turn int32
	if got := testing.AllocsPerRun(100, func() {
		turn++
		var done cl.Event
		large := [1000]int32{999: turn}
		succeed(t, launchAll(l, d.queue, turn, buffers[turn%2], cl.Local[float32](turn), float32(turn)))
		succeed(t, l.Launch(1, d.queue, cl.Launch{Global: cl.Dim(4, 4), Local: cl.Dim(2, 2), Wait: []cl.Event{1, 2}, Done: &done}, cl.ValueArg(&large)))
		succeed(t, d.launchOne(l, cl.HandleArg(raw)))
		succeed(t, d.launchOne(l, cl.HandleArg(cl.Sampler(raw))))
	}); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

func TestGoroutinesNeverLaunchEachOthersArguments(t *testing.T) {
	const goroutines, launches = 16, 100
	d := newDriver(t).notifying(runtime.Gosched)
	l, shared := d.launcher(), d.floats()
	var group sync.WaitGroup
	for i := range int32(goroutines) {
		queue := must(cl.CreateCommandQueue(d.context, d.device, 0))
		group.Go(func() {
			for turn := range int32(launches) {
				if err := launchAll(l, queue, 1+i*launches+turn/2, shared, 1, 1); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	d.wantVariable("clEnqueueNDRangeKernel", goroutines*launches)
	d.wantVariable("mixedUp", 0)
	succeed(t, l.Release())
	if made := d.get("clCreateKernel"); made > goroutines || d.get("clReleaseKernel") != made {
		t.Errorf("%d kernels were made, and %d released", made, d.get("clReleaseKernel"))
	}
}

func TestReleaseWaitsForACallThatIsUnderWay(t *testing.T) {
	var during func()
	d := newDriver(t).notifying(func() { during() })
	l, launched, read := d.launcher(), d.floats(), d.floats()
	during = func() {
		if err := errors.Join(l.Release(), launched.Release(), l.Release(), launched.Release()); err != nil {
			t.Error(err)
		}
		wantError(t, launchAll(l, d.queue, 1, nil, 1, 1), cl.INVALID_PROGRAM, "mock.cl has been released")
		for _, release := range []string{"clReleaseProgram", "clReleaseKernel", "clReleaseMemObject"} {
			d.wantVariable(release, 0)
		}
	}
	succeed(t, launchAll(l, d.queue, 1, launched, 1, 1))
	during = func() {
		_ = read.Release()
		d.wantVariable("clReleaseMemObject", 1)
	}
	succeed(t, read.Read(d.queue, make([]float32, 1)))
	succeed(t, errors.Join(l.Release(), launched.Release(), read.Release()))
	d.wantVariable("clReleaseProgram", 1)
	d.wantVariable("clReleaseKernel", 1)
	d.wantVariable("clReleaseMemObject", 2)
}

func TestReleaseRacesWithLaunchesAndTransfers(t *testing.T) {
	const rounds = 50
	d := newDriver(t).notifying(runtime.Gosched)
	for range rounds {
		l, buffer := d.launcher(), d.floats()
		var group sync.WaitGroup
		for _, use := range []func() error{
			func() error { return launchAll(l, d.queue, 1, buffer, 1, 1) },
			func() error { return buffer.Read(d.queue, make([]float32, 1)) },
			func() error { return launchAll(l, d.queue, 2, buffer, 1, 1) },
			l.Release, buffer.Release, l.Release, buffer.Release,
		} {
			group.Go(func() {
				for range 3 {
					runtime.Gosched()
					if err := use(); err != nil && !errors.Is(err, cl.INVALID_PROGRAM) && !errors.Is(err, cl.INVALID_MEM_OBJECT) {
						t.Error(err)
					}
				}
			})
		}
		group.Wait()
	}
	d.wantVariable("clReleaseProgram", rounds)
	d.wantVariable("clReleaseMemObject", rounds)
	d.wantVariable("clReleaseKernel", d.get("clCreateKernel"))
}

func TestMisusedLauncherIsAnError(t *testing.T) {
	d := newDriver(t)
	for _, unbuilt := range []*cl.Launcher{nil, {}} {
		wantError(t, d.launchOne(unbuilt, cl.LaunchArg{}), cl.INVALID_PROGRAM, "not been built")
		wantError(t, errorOf(unbuilt.NewKernel("one")), cl.INVALID_PROGRAM)
		gives(t, cl.Program(0))(unbuilt.Program(), unbuilt.Release())
	}
	l := d.launcher()
	for _, kernel := range []int{-1, 0, 2} {
		wantError(t, l.Launch(kernel, d.queue, cl.Launch{Global: cl.Dim(1)}, cl.HandleArg(cl.Mem(0))), cl.INVALID_VALUE, "mock.cl has no kernel number")
	}
	wantError(t, d.launchOne(l, cl.LaunchArg{}), cl.INVALID_ARG_VALUE)
	wantError(t, d.launchOne(l, cl.ValueArg[int32](nil)), cl.INVALID_ARG_VALUE)
	d.wantVariable("clSetKernelArg", 0)
	d.fail("clEnqueueNDRangeKernel", cl.OUT_OF_RESOURCES)
	wantError(t, launchAll(l, d.queue, 1, nil, 1, 1), cl.OUT_OF_RESOURCES, `kernel "all"`)
}

func TestLanguageVersionYieldsToTheOptions(t *testing.T) {
	d := newDriver(t)
	for options, want := range map[string]string{"": "-cl-std=CL1.2", "-w": "-cl-std=CL1.2 -w", "-w -cl-std=CL3.0": "-w -cl-std=CL3.0"} {
		must(cl.NewLauncher(d.context, mockSource, cl.BuildConfig{Options: options}))
		d.wantVariable("optionsLength", len(want))
	}
	d.fail("clBuildProgram", cl.BUILD_PROGRAM_FAILURE)
	wantError(t, errorOf(cl.NewLauncher(d.context, mockSource, cl.BuildConfig{})), cl.BUILD_PROGRAM_FAILURE, "mock.cl")
	d.wantVariable("clReleaseProgram", 1)
}
