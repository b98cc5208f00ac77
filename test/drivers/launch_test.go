//go:build linux

package drivers

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func (r *rig) nbody(config cl.BuildConfig) *Nbody {
	return owned(r.t, must(BuildNbody(r.context, config)))
}

func bufferOf[T any](r *rig, values ...T) *cl.Buffer[T] {
	return owned(r.t, must(cl.BufferOf(r.context, cl.MEM_READ_WRITE, values)))
}

func contents[T any](r *rig, buffer *cl.Buffer[T]) []T {
	r.t.Helper()
	values := make([]T, buffer.Len())
	check(r.t, buffer.Read(r.queue, values))
	return values
}

// wantTile checks that a program's advance runs in work-groups of the given size when the launch names none.
func (r *rig) wantTile(program *Nbody, tile int) {
	r.t.Helper()
	bodies := owned(r.t, must(cl.NewBuffer[Body](r.context, cl.MEM_READ_WRITE, 16)))
	check(r.t, bodies.Fill(r.queue, Body{Position: cl.Float3{1, 2, 3}, Mass: 4}))
	check(r.t, program.Advance(r.queue, cl.Launch{Global: cl.Dim(16)}, bodies, 0.5, cl.Local[float32](tile)))
	equal(r.t, "the last body", contents(r, bodies)[15], Body{Position: cl.Float3{1 + 2*float32(tile), 2, 3}, Mass: 4})
}

func TestRequiredWorkGroupSizeIsTheDefault(t *testing.T) {
	if !inChild(t, launchDrivers) {
		return
	}
	r := newRig(t)
	r.wantTile(r.nbody(cl.BuildConfig{}), 4)
	r.wantTile(r.nbody(cl.BuildConfig{Options: "-D TILE=8"}), 8)
}

func TestLaunchTakesAnOffsetEventsAndNULL(t *testing.T) {
	if !inChild(t, launchDrivers) {
		return
	}
	r := newRig(t)
	program, values, amounts := r.nbody(cl.BuildConfig{}), bufferOf[int32](r, 0, 0, 0, 0), bufferOf[int32](r, 1, 2, 3, 4)
	var first, skipped, last cl.Event
	check(t, program.Add(r.queue, cl.Launch{Global: cl.Dim(4), Done: &first}, values, amounts, 0))
	check(t, program.Add(r.queue, cl.Launch{Global: cl.Dim(2), Offset: cl.Dim(1), Local: cl.Dim(1)}, values, nil, 10))
	check(t, program.Add(r.queue, cl.Launch{Global: cl.Dim(1)}, values, bufferOf[int32](r), 100))
	check(t, program.Add(r.queue, cl.Launch{Global: cl.Dim(0)}, values, amounts, 1000))
	check(t, program.Add(r.queue, cl.Launch{Global: cl.Dim(4, 0), Wait: []cl.Event{owned(t, first)}, Done: &skipped}, values, amounts, 1000))
	check(t, program.Add(r.queue, cl.Launch{Global: cl.Dim(4), Wait: []cl.Event{owned(t, skipped)}, Done: &last}, values, amounts, 0))
	check(t, errors.Join(program.Release(), amounts.Release())) // what has been enqueued still runs
	check(t, owned(t, last).Wait(t.Context()))
	equal(t, "the values", contents(r, values), []int32{102, 14, 16, 8})
}

func TestLaunchWaitsForItsEvents(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	r := newRig(t)
	program, values := r.nbody(cl.BuildConfig{}), bufferOf[int32](r, 1)
	other, gate := owned(t, must(cl.CreateCommandQueue(r.context, r.device, 0))), owned(t, must(cl.CreateUserEvent(r.context)))
	check(t, program.Add(other, cl.Launch{Global: cl.Dim(1), Wait: []cl.Event{gate}}, values, nil, 1))
	check(t, cl.Flush(other))
	check(t, values.Write(r.queue, []int32{10}))
	check(t, errors.Join(cl.SetUserEventStatus(gate, 0), cl.Finish(other)))
	equal(t, "the value", contents(r, values), []int32{11})
}

func TestLaunchTakesImagesSamplersAndRawBuffers(t *testing.T) {
	if !inChild(t, launchDrivers) {
		return
	}
	r := newRig(t)
	program, out, one := r.nbody(cl.BuildConfig{}), bufferOf[uint32](r, 0), cl.Launch{Global: cl.Dim(1)}
	desc := cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE2D, ImageWidth: 2, ImageHeight: 1}
	for shade := range byte(8) { // drivers soon reuse the handles
		image := must(cl.CreateImage(r.context, cl.MEM_READ_ONLY|cl.MEM_COPY_HOST_PTR, &rgba8, &desc, []byte{7: 0, 4: shade}))
		sampler := must(cl.CreateSampler(r.context, false, cl.ADDRESS_CLAMP, cl.FILTER_NEAREST))
		check(t, program.Sample(r.queue, one, cl.Image(image), sampler, out.Mem()))
		equal(t, "the pixel", contents(r, out), []uint32{uint32(shade)})
		check(t, errors.Join(image.Release(), sampler.Release()))
	}
	wantText(t, program.Sample(r.queue, one, 0, 0, out.Mem()), cl.INVALID_ARG_VALUE, `parameter "image" of kernel "sample"`)
}

func TestNewBuffersAndRawKernelsDoNotConfuseALaunch(t *testing.T) {
	if !inChild(t, launchDrivers) {
		return
	}
	r := newRig(t)
	program, one := r.nbody(cl.BuildConfig{}), cl.Launch{Global: cl.Dim(1)}
	raw, other := owned(t, must(program.NewKernel("add"))), bufferOf[int32](r, 0)
	equal(t, "the raw kernel's program", must(raw.Program()), program.Program())
	for turn := range int32(20) {
		values := must(cl.BufferOf(r.context, cl.MEM_READ_WRITE, []int32{turn}))
		check(t, program.Add(r.queue, one, values, nil, 1))
		check(t, errors.Join(cl.SetKernelArg(raw, 0, other.Mem()), cl.SetKernelArg(raw, 1, cl.Mem(0)), cl.SetKernelArg(raw, 2, int32(5))))
		r.launch(raw, cl.Dim(1), none)
		check(t, program.Add(r.queue, one, values, nil, 1))
		equal(t, "the value", contents(r, values), []int32{turn + 2})
		check(t, values.Release())
	}
	equal(t, "the raw kernel's sum", contents(r, other), []int32{100})
}

func wantText(t *testing.T, err, want error, phrases ...string) {
	t.Helper()
	wantError(t, phrases[0], err, want)
	for _, phrase := range phrases {
		if err != nil && !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error %q does not say %q", err, phrase)
		}
	}
}

func TestLaunchErrorsNameKernelAndParameter(t *testing.T) {
	if !inChild(t, launchDrivers) {
		return
	}
	r := newRig(t)
	program, bodies, four := r.nbody(cl.BuildConfig{}), bufferOf(r, make([]Body, 4)...), cl.Launch{Global: cl.Dim(4)}
	const kernel, scratch = `kernel "advance"`, `parameter "scratch" of kernel "advance"`
	wantText(t, program.Advance(r.queue, four, bodies, 1, -1), cl.INVALID_ARG_SIZE, "not -1", scratch)
	wantText(t, program.Advance(r.queue, four, bodies, 1, 0), cl.INVALID_ARG_SIZE, "not 0", scratch)
	wantText(t, program.Advance(r.queue, four, bodies, 1, 1<<28), cl.OUT_OF_RESOURCES, "bytes of local memory", scratch)
	wantText(t, program.Advance(r.queue, four, bufferOf(newRig(t), Body{}), 1, 4), cl.INVALID_MEM_OBJECT, "another context", `parameter "bodies"`)
	wantText(t, program.Advance(r.queue, cl.Launch{}, bodies, 1, 4), cl.INVALID_WORK_DIMENSION, "Launch.Global is not set", kernel)
	wantText(t, program.Advance(r.queue, cl.Launch{Global: cl.Dim(4), Local: cl.Dim(4, 1)}, bodies, 1, 4), cl.INVALID_WORK_DIMENSION, "Launch.Local has 2", kernel)
	wantText(t, program.Advance(r.queue, cl.Launch{Global: cl.Dim(4), Local: cl.Dim(2)}, bodies, 1, 4), cl.INVALID_WORK_GROUP_SIZE, "requires the local size (4, 1, 1)", kernel)
	wantText(t, program.Advance(r.queue, cl.Launch{Global: cl.Dim(3)}, bodies, 1, 4), cl.INVALID_WORK_GROUP_SIZE, "does not divide", kernel)
	wantText(t, program.Advance(r.queue, cl.Launch{Global: cl.Dim(4), Local: cl.Dim(0)}, bodies, 1, 4), cl.INVALID_WORK_GROUP_SIZE, "cannot be empty", kernel)
	for _, global := range []int{0, 4} {
		wantText(t, program.Advance(r.queue, cl.Launch{Global: cl.Dim(global), Wait: []cl.Event{0}}, bodies, 1, 4), cl.INVALID_EVENT_WAIT_LIST, "Launch.Wait[0]", kernel)
	}
	wantText(t, program.Advance(0, four, bodies, 1, 4), cl.INVALID_COMMAND_QUEUE, kernel)
	r.wantTile(program, 4)

	const plane = `__attribute__((reqd_work_group_size(2, 2, 1))) kernel void plane() {}`
	flat := owned(t, must(cl.NewLauncher(r.context, cl.ProgramSource{Text: plane, Kernels: []cl.KernelSignature{{Name: "plane"}}}, cl.BuildConfig{})))
	wantText(t, flat.Launch(0, r.queue, four), cl.INVALID_WORK_DIMENSION, "too few dimensions", "(2, 2, 1)")
	check(t, errors.Join(flat.Launch(0, r.queue, cl.Launch{Global: cl.Dim(4, 4)}), cl.Finish(r.queue)))

	_, err := BuildNbody(r.context, cl.BuildConfig{Options: "-D TILE=nonsense"})
	wantText(t, err, cl.BUILD_PROGRAM_FAILURE, "nbody.cl", "nonsense")
	_, err = BuildNbody(r.context, cl.BuildConfig{Devices: []cl.Device{r.device, 0}})
	wantText(t, err, cl.INVALID_DEVICE, "Devices[1]")
}

func TestKernelsOwnLocalMemoryCountsTowardsTheLimit(t *testing.T) {
	if !inChild(t, launchDrivers) {
		return
	}
	r := newRig(t)
	source := cl.ProgramSource{Kernels: []cl.KernelSignature{{Name: "spill", Params: []string{"out", "first", "second"}}}, Text: `
kernel void spill(global int *out, local char *first, local char *second) {
	local char own[OWN];
	own[out[0]] = 1, first[0] = 2, second[0] = 4;
	barrier(CLK_LOCAL_MEM_FENCE);
	out[1] = own[0] + first[0] + second[0];
}`}
	out, limit := bufferOf[int32](r, 0, 0), int(must(r.device.LocalMemSize()))
	spill := func(own, first, second int) error {
		program := owned(t, must(cl.NewLauncher(r.context, source, cl.BuildConfig{Options: fmt.Sprint("-D OWN=", own)})))
		return program.Launch(0, r.queue, cl.Launch{Global: cl.Dim(1)}, cl.BufferArg(out), cl.LocalArg(cl.Local[int8](first)), cl.LocalArg(cl.Local[int8](second)))
	}
	wantText(t, spill(limit/2, limit/4, limit/2), cl.OUT_OF_RESOURCES, `parameter "second" of kernel "spill"`)
	wantText(t, spill(2*limit, 1, 1), cl.OUT_OF_RESOURCES, `kernel "spill" declares`)
	check(t, spill(limit*3/4, 1, 1))
	check(t, spill(limit/2, limit/4, limit/8)) // NVIDIA's driver keeps a byte for itself
	equal(t, "the sum", contents(r, out)[1], 7)
}

func TestKernelThatTheBuildLacksIsUnsupported(t *testing.T) {
	if !inChild(t, launchDrivers) {
		return
	}
	r := newRig(t)
	out, one := bufferOf[int32](r, 0), cl.Launch{Global: cl.Dim(1)}
	wantText(t, r.nbody(cl.BuildConfig{}).Optional(r.queue, one, out), errors.ErrUnsupported, `no kernel "optional"`)
	check(t, r.nbody(cl.BuildConfig{Options: "-D OPTIONAL=7"}).Optional(r.queue, one, out))
	equal(t, "the value", contents(r, out), []int32{7})
}

// Oclgrind has no locks, so only one goroutine may call it at a time.
func TestGoroutinesShareAProgram(t *testing.T) {
	if !inChild(t, threadSafeDrivers) {
		return
	}
	const launches = 200
	r := newRig(t)
	program, ones := r.nbody(cl.BuildConfig{}), bufferOf[int32](r, 1, 1)
	var group sync.WaitGroup
	for i := range int32(16) {
		queue, values := r.queue, bufferOf[int32](r, 0, 0)
		if i%2 == 0 {
			queue = owned(t, must(cl.CreateCommandQueue(r.context, r.device, 0)))
		}
		group.Go(func() {
			var err error
			for range launches {
				err = errors.Join(err, program.Add(queue, cl.Launch{Global: cl.Dim(2)}, values, ones, i))
			}
			got := make([]int32, 2)
			equal(t, "the errors", errors.Join(err, values.Read(queue, got)), nil)
			equal(t, "the sums", got, []int32{launches * (i + 1), launches * (i + 1)})
		})
	}
	group.Wait()
}

func TestReleaseRacesWithUse(t *testing.T) {
	if !inChild(t, threadSafeDrivers) {
		return
	}
	r := newRig(t)
	program := r.nbody(cl.BuildConfig{})
	for round := 20; round >= 0; round-- {
		values, release := must(cl.NewBuffer[int32](r.context, cl.MEM_READ_WRITE, 1024)), func() error { return nil }
		if round == 0 {
			release = program.Release
		}
		var started, ended sync.WaitGroup
		for _, use := range []func() error{
			func() error { // it waits, or its launches would flood the queue
				return errors.Join(program.Add(r.queue, cl.Launch{Global: cl.Dim(1024)}, values, values, 1), cl.Finish(r.queue))
			},
			func() error { return values.Read(r.queue, make([]int32, 1024)) },
			func() error { return values.Fill(r.queue, 1) },
		} {
			started.Add(1)
			ended.Go(func() {
				err := use()
				for started.Done(); err == nil; runtime.Gosched() {
					err = use()
				}
				if !strings.Contains(err.Error(), "has been released") {
					t.Error(err)
				}
			})
		}
		started.Wait()
		check(t, errors.Join(release(), values.Release()))
		ended.Wait()
		check(t, cl.Finish(r.queue))
	}
}
