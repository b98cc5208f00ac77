//go:build linux

package drivers

import (
	"errors"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

// withOpenCL11 adds a driver that runs no kernel, and lacks the functions of OpenCL 1.2.
var withOpenCL11 = append([]testenv.Driver{testenv.Clover}, launchDrivers...)

func TestEnqueuedCommandsCountElements(t *testing.T) {
	if !inChild(t, withOpenCL11) {
		return
	}
	r := newRig(t)
	buffer, from := bufferOf(r, ramp[int64](8)...), bufferOf[int64](r, 10, 20, 30)
	host, second := owned(t, must(cl.NewHostSlice[int64](r.queue, 8))), owned(t, must(cl.NewQueue(r.context, r.device)))
	var copied, skipped, read cl.Event
	check(t, errors.Join(
		buffer.EnqueueWrite(r.queue, 1, []int64{-1}, cl.Order{}),
		buffer.EnqueueFill(r.queue, 2, 2, -2, cl.Order{}),
		buffer.EnqueueCopy(r.queue, 4, from, 1, 2, cl.Order{}),
		buffer.EnqueueCopy(r.queue, 7, buffer, 1, 1, cl.Order{Done: &copied}),
	))
	check(t, buffer.EnqueueWrite(r.queue, 8, nil, cl.Order{Wait: []cl.Event{owned(t, copied)}, Done: &skipped}))
	check(t, cl.Flush(r.queue))
	check(t, buffer.EnqueueRead(second, 1, host.Values()[1:], cl.Order{Wait: []cl.Event{owned(t, skipped)}, Done: &read}))
	check(t, owned(t, read).Wait(t.Context()))
	equal(t, "what was read", host.Values(), []int64{0, -1, -2, -2, 20, 30, 6, -1})
}

func TestEnqueuedCommandsWaitForTheirEvents(t *testing.T) {
	if !inChild(t, append([]testenv.Driver{testenv.Clover}, threadSafeDrivers...)) {
		return
	}
	type element [3000]int32 // which a fill must copy, in two steps
	r := newRig(t)
	flags := cl.MEM_HOST_READ_ONLY
	if driver == testenv.Clover {
		flags = 0
	}
	buffer, one := owned(t, must(cl.NewBuffer[element](r.context, flags, 500))), make([]element, 1)
	for name, enqueue := range map[string]func(cl.Order) error{
		"a fill":        func(o cl.Order) error { return buffer.EnqueueFill(r.queue, 0, 500, element{2999: 1}, o) },
		"a read":        func(o cl.Order) error { return buffer.EnqueueRead(r.queue, 0, one, o) },
		"an empty read": func(o cl.Order) error { return buffer.EnqueueRead(r.queue, 0, nil, o) },
		"an empty fill": func(o cl.Order) error { return buffer.EnqueueFill(r.queue, 0, 0, element{}, o) },
		"an empty copy": func(o cl.Order) error { return buffer.EnqueueCopy(r.queue, 0, nil, 0, 0, o) },
	} {
		var done cl.Event
		gate := owned(t, must(cl.CreateUserEvent(r.context)))
		check(t, enqueue(cl.Order{Wait: []cl.Event{gate}, Done: &done}))
		equal(t, "whether "+name+" has overtaken its event", must(done.CommandExecutionStatus()) == cl.COMPLETE, false)
		check(t, errors.Join(cl.SetUserEventStatus(gate, cl.COMPLETE), owned(t, done).Wait(t.Context())))
	}
	equal(t, "whether all is filled", slices.Equal(contents(r, buffer), slices.Repeat([]element{{2999: 1}}, 500)), true)
}

func TestForgottenBufferOutlivesItsCommand(t *testing.T) {
	if !inChild(t, append([]testenv.Driver{testenv.Clover}, threadSafeDrivers...)) {
		return
	}
	r := newRig(t)
	gate, values := owned(t, must(cl.CreateUserEvent(r.context))), make([]int32, 1<<16)
	check(t, must(cl.BufferOf(r.context, 0, ramp[int32](len(values)))).EnqueueRead(r.queue, 0, values, cl.Order{Wait: []cl.Event{gate}}))
	check(t, must(cl.NewBuffer[byte](r.context, 0, 65<<20)).Release()) // which is large enough to start a collection
	check(t, errors.Join(cl.SetUserEventStatus(gate, cl.COMPLETE), cl.Finish(r.queue)))
	equal(t, "what was read", values, ramp[int32](len(values)))
}

func TestAbortReachesCommandsThatTheProgramDoesNotSee(t *testing.T) {
	if !inChild(t, onlyPoCL) {
		return
	}
	r := newRig(t)
	buffer, host := owned(t, must(cl.NewBuffer[[3]byte](r.context, 0, 4<<20))), must(cl.NewHostSlice[byte](r.queue, 1))
	gate := owned(t, must(cl.CreateUserEvent(r.context)))
	check(t, errors.Join(cl.RetainEvent(gate), gate.Release())) // which is not the last
	var done cl.Event
	check(t, buffer.EnqueueFill(r.queue, 0, buffer.Len(), [3]byte{1}, cl.Order{Wait: []cl.Event{gate}, Done: &done}))
	check(t, errors.Join(host.Release(), cl.SetUserEventStatus(gate, -1)))
	wantError(t, "the fill", owned(t, done).Wait(t.Context()), cl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
}

func TestWrongCommandsWriteNothing(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r, other := newRig(t), newRig(t)
	step := int(must(r.device.MemBaseAddrAlign())) / 32
	buffer, two, now := bufferOf(r, ramp[int32](2*step)...), []int32{-1, -1}, cl.Order{}
	part, last := owned(t, must(buffer.Part(step, step))), buffer.Len()-1
	never := func([]int32) error { panic("mapped") }
	check(t, buffer.EnqueueRead(r.queue, 0, make([]int32, 1), now))
	check(t, bufferOf[int32](other, 0, 0).EnqueueWrite(other.queue, 0, two, now)) // so that both queues are known
	for _, err := range []error{
		buffer.EnqueueWrite(r.queue, last, two, now), buffer.EnqueueRead(r.queue, -1, two, now),
		buffer.EnqueueFill(r.queue, last, 2, -1, now), buffer.EnqueueCopy(r.queue, last, buffer, 0, 2, now),
		buffer.EnqueueCopy(r.queue, 0, buffer, last, 2, now), buffer.MapAt(r.queue, last, 2, cl.MAP_WRITE, never),
	} {
		wantText(t, err, cl.INVALID_VALUE, "the buffer has "+strconv.Itoa(2*step)+" elements")
	}
	foreign := cl.Order{Wait: []cl.Event{owned(t, must(cl.CreateUserEvent(other.context)))}}
	check(t, cl.SetUserEventStatus(foreign.Wait[0], cl.COMPLETE)) // or NVIDIA's driver would wait for it
	for _, err := range []error{
		buffer.Write(other.queue, two), buffer.Read(other.queue, two), buffer.Fill(other.queue, -1),
		buffer.EnqueueWrite(other.queue, 0, two, now), buffer.EnqueueRead(other.queue, 0, two, now),
		buffer.EnqueueFill(other.queue, 0, 2, -1, now), buffer.EnqueueCopy(other.queue, 0, buffer, 2, 2, now),
		buffer.EnqueueCopy(r.queue, 0, bufferOf(other, two...), 0, 2, now), buffer.Map(other.queue, cl.MAP_WRITE, never),
		buffer.EnqueueWrite(r.queue, 0, two, foreign),
	} {
		wantText(t, err, cl.INVALID_CONTEXT, "belongs to another context")
	}
	wantText(t, buffer.EnqueueFill(r.queue, 0, 2, -1, cl.Order{Wait: []cl.Event{0}}), cl.INVALID_EVENT_WAIT_LIST, "Order.Wait[0]")
	wantText(t, buffer.EnqueueCopy(r.queue, 1, buffer, 0, 2, now), cl.MEM_COPY_OVERLAP, "overlap their source")
	wantText(t, part.EnqueueCopy(r.queue, 0, buffer, step-1, 2, now), cl.MEM_COPY_OVERLAP, "overlap their source")
	check(t, cl.Finish(other.queue))
	equal(t, "the buffer", contents(r, buffer), ramp[int32](2*step))
	equal(t, "the slice", two, []int32{-1, -1})
}

func TestTypedMapFollowsTheQueueAndAlwaysUnmaps(t *testing.T) {
	if !inChild(t, withOpenCL11) {
		return
	}
	r := newRig(t)
	buffer, failure := bufferOf(r, ramp[int32](4)...), errors.New("the function's own")
	check(t, buffer.EnqueueWrite(r.queue, 1, []int32{10}, cl.Order{}))
	equal(t, "the error", buffer.MapAt(r.queue, 1, 2, cl.MAP_READ|cl.MAP_WRITE, func(values []int32) error {
		equal(t, "the mapped values", values, []int32{10, 2})
		values[1] = 20
		return failure
	}), failure)
	func() {
		defer func() { equal(t, "the panic", recover(), "on purpose") }()
		_ = buffer.Map(r.queue, cl.MAP_WRITE, func(values []int32) error { values[3] = 30; panic("on purpose") })
	}()
	equal(t, "the buffer", contents(r, buffer), []int32{0, 10, 20, 30})
	if driver == testenv.PoCL { // some drivers do not count
		equal(t, "the maps that are left", must(buffer.Mem().MapCount()), 0)
	}
}

func TestTypedImages(t *testing.T) {
	if !inChild(t, withOpenCL11) {
		return
	}
	r := newRig(t)
	format := cl.ImageFormat{ImageChannelOrder: cl.RGBA, ImageChannelDataType: cl.UNSIGNED_INT8}
	flat := owned(t, must(cl.NewImage2D[uint32](r.context, 0, format, 3, 8)))
	deep := owned(t, must(cl.NewImage3D[uint32](r.context, 0, format, 3, 4, 2)))
	equal(t, "the sizes", []cl.Extents{flat.Size(), deep.Size()}, []cl.Extents{cl.Dim(3, 8), cl.Dim(3, 4, 2)})
	pixels, one := make([]uint32, 24), make([]uint32, 1)
	check(t, errors.Join(flat.Write(r.queue, ramp[uint32](24)), flat.Read(r.queue, pixels), deep.Write(r.queue, pixels)))
	check(t, cl.EnqueueReadImage(r.queue, deep.Mem(), blocking, cl.Dim(2, 1, 1), cl.Dim(1, 1, 1), 0, 0, cl.Bytes(one), nil, nil))
	equal(t, "a pixel of the second plane", one[0], 17)
	clear(pixels)
	check(t, deep.Read(r.queue, pixels))
	equal(t, "the pixels", pixels, ramp[uint32](24))

	wantText(t, flat.Read(r.queue, one), cl.INVALID_VALUE, "3×8 pixels", "the slice has 1")
	wantText(t, flat.Write(newRig(t).queue, pixels), cl.INVALID_CONTEXT, "another context than the image")
	_, err := cl.NewImage2D[cl.Float4](r.context, 0, format, 2, 2)
	wantText(t, err, cl.INVALID_VALUE, "has 4 bytes, and cl.Float4 has 16", "CL_RGBA")
	_, err = cl.NewImage3D[uint32](r.context, 0, format, 2, -1, 2)
	wantText(t, err, cl.INVALID_IMAGE_SIZE, "[2 -1 2]")
	check(t, flat.Release())
	wantText(t, flat.Read(r.queue, pixels), cl.INVALID_MEM_OBJECT, "released")
}

func residentBytes() int {
	return must(strconv.Atoi(strings.Fields(string(must(os.ReadFile("/proc/self/statm"))))[1])) * os.Getpagesize()
}

func TestForgottenBuffersKeepMemoryFlat(t *testing.T) {
	if !inChild(t, onlyPoCL) {
		return
	}
	r, values := newRig(t), ramp[int32](2048)
	part := must(must(cl.BufferOf(r.context, 0, values)).Part(0, 2))
	before := residentBytes()
	for range 100_000 { // which have 800 MB
		must(cl.BufferOf(r.context, 0, values))
	}
	if growth := residentBytes() - before; growth > 200<<20 {
		t.Errorf("the process has grown by %d MiB", growth>>20)
	}
	equal(t, "the part of a forgotten buffer", contents(r, part), []int32{0, 1})
}

func TestBufferInAFinalizerIsNotForgotten(t *testing.T) {
	if !inChild(t, onlyPoCL) {
		return
	}
	r, finalized := newRig(t), make(chan *cl.Buffer[int32], 1)
	runtime.SetFinalizer(must(cl.BufferOf(r.context, 0, ramp[int32](4))), func(b *cl.Buffer[int32]) { finalized <- b })
	before := must(r.context.ReferenceCount())                         // PoCL counts each buffer
	check(t, must(cl.NewBuffer[byte](r.context, 0, 65<<20)).Release()) // which is large enough to start a collection
	buffer := <-finalized
	if must(r.context.ReferenceCount()) != before {
		t.Fatal("the buffer has been released")
	}
	equal(t, "the buffer", contents(r, buffer), ramp[int32](4))
	check(t, buffer.Release())
}

func TestRefusedBufferDoesNotStopCollections(t *testing.T) {
	if !inChild(t, onlyPoCL) {
		return
	}
	const size = 16 << 20
	debug.SetGCPercent(-1)
	r := newRig(t)
	if _, err := cl.NewBuffer[[1 << 20]byte](r.context, 0, 4000); err == nil {
		t.Fatal("the buffer is not too large")
	}
	before, fitting := must(r.context.ReferenceCount()), must(r.device.GlobalMemSize())/size
	for range fitting {
		must(cl.NewBuffer[byte](r.context, 0, size))
	}
	if alive := must(r.context.ReferenceCount()) - before; uint64(alive) >= uint64(fitting) {
		t.Errorf("%d forgotten buffers fill the device", alive)
	}
}

// On rusticl, clFinish alone does not wait for what has been flushed, and the package flushes too.
func TestFinishWaitsForFlushedCommands(t *testing.T) {
	if !inChild(t, threadSafeDrivers) {
		return
	}
	r, values := newRig(t), make([]int32, 8<<20)
	var done cl.Event
	check(t, bufferOf(r, ramp[int32](len(values))...).EnqueueRead(r.queue, 0, values, cl.Order{Done: &done}))
	check(t, errors.Join(cl.Flush(r.queue), cl.Finish(r.queue)))
	equal(t, "the status", must(owned(t, done).CommandExecutionStatus()), cl.COMPLETE)
	equal(t, "the last value", values[len(values)-1], int32(len(values)-1))
}
