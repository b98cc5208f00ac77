package mock_test

import (
	"errors"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestTypedTransfersKeepTheirMemory(t *testing.T) {
	d := newDriver(t)
	buffer := must(cl.NewBuffer[byte](d.context, 0, hostSize))
	for _, enqueue := range []func(cl.CommandQueue, int, []byte, cl.Order) error{buffer.EnqueueWrite, buffer.EnqueueRead} {
		d.set("sum", 0)
		host := lend(func(host []byte) { succeed(t, enqueue(d.queue, 0, host, cl.Order{})) })
		wantAlive(t, host)
		succeed(t, cl.Finish(d.queue))
		d.wantVariable("sum", hostSize)
		wantFreed(t, host)
	}
}

func TestTypedCallsAllocateNothing(t *testing.T) {
	if raceEnabled {
		t.Skip("the race detector changes what is allocated")
	}
	d := newDriver(t)
	reply(d, cl.IMAGE_ELEMENT_SIZE, cl.Bytes([]uint{4}))
	reply(d, cl.MEM_FLAGS, make([]byte, 8))
	l, buffer, values := d.launcher(), d.floats(), make([]float32, 16)
	host, image := must(cl.NewHostSlice[float32](d.queue, 16)), must(cl.NewImage2D[float32](d.context, 0, cl.ImageFormat{}, 4, 4))
	for _, test := range []struct {
		name    string
		memType cl.MemObjectType
		call    func() error
	}{
		{"write", 0, func() error { return buffer.EnqueueWrite(d.queue, 0, values, cl.Order{}) }},
		{"read into a host slice", 0, func() error { return buffer.EnqueueRead(d.queue, 0, host.Values(), cl.Order{}) }},
		{"fill", 0, func() error { return buffer.EnqueueFill(d.queue, 0, 16, 1, cl.Order{}) }},
		{"copy", 0, func() error { return buffer.EnqueueCopy(d.queue, 0, buffer, 8, 8, cl.Order{}) }},
		{"any buffer", 0, func() error { return d.launchOne(l, cl.AnyBufferArg(buffer)) }},
		{"plain buffer", cl.MEM_OBJECT_BUFFER, func() error { return d.launchOne(l, cl.AnyBufferArg(buffer.Mem())) }},
		{"typed image", cl.MEM_OBJECT_IMAGE2D, func() error { return d.launchOne(l, cl.Image2DArg(image)) }},
		{"plain image", cl.MEM_OBJECT_IMAGE2D, func() error { return d.launchOne(l, cl.Image2DArg(cl.Image(image.Mem()))) }},
	} {
		reply(d, cl.MEM_TYPE, cl.Bytes([]cl.MemObjectType{test.memType}))
		if got := testing.AllocsPerRun(100, func() { succeed(t, test.call()) }); got != 0 {
			t.Errorf("%s: %v allocations", test.name, got)
		}
	}
	succeed(t, errors.Join(cl.Finish(d.queue), host.Release()))
}

func TestHostSliceOutlivesItsUsers(t *testing.T) {
	d := newDriver(t)
	buffer, other := d.floats(), must(cl.NewQueue(d.context, d.device))
	host, bystander := must(cl.NewHostSlice[float32](d.queue, 32)), must(cl.NewHostSlice[float32](d.queue, 32))
	values := host.Values()
	succeed(t, buffer.EnqueueWrite(d.queue, 0, values[:16], cl.Order{}))
	succeed(t, cl.EnqueueReadBuffer(other, buffer.Mem(), false, 0, cl.Bytes(values[31:]), nil, nil))
	inPlace := must(cl.BufferOf(d.context, cl.MEM_USE_HOST_PTR, values))
	succeed(t, errors.Join(host.Release(), host.Release()))
	gives(t, []float32(nil))(host.Values(), nil)
	wantError(t, buffer.EnqueueWrite(d.queue, 0, values[:1], cl.Order{}), cl.INVALID_VALUE, "the host slice has been released")
	for _, end := range []func() error{func() error { return cl.Finish(d.queue) }, inPlace.Release, func() error { return cl.Finish(other) }} {
		d.wantVariable("clEnqueueUnmapMemObject", 0)
		succeed(t, end())
	}
	d.await("allocated", is(4*16+4*32))
	d.wantVariable("clEnqueueUnmapMemObject", 1)
	succeed(t, bystander.Release())
	d.await("events", is(0))
}

func TestHostSliceThatFailsLeavesNothing(t *testing.T) {
	d := newDriver(t)
	d.fail("clEnqueueMapBuffer", cl.MAP_FAILURE)
	wantError(t, errorOf(cl.NewHostSlice[float32](d.queue, 8)), cl.MAP_FAILURE, "32 bytes")
	d.wantVariable("allocated", 0)
	d.wantVariable("queues", 0)
}

func TestEnqueuedFillBeyondTwoGiBCopies(t *testing.T) {
	d := newDriver(t)
	var done cl.Event
	succeed(t, must(cl.NewBuffer[int16](d.context, 0, 1<<30+1)).EnqueueFill(d.queue, 0, 1<<30+1, 7, cl.Order{Done: &done}))
	gives(t, uint32(2<<30+2))(uint32(d.get("copied")), done.Release())
	d.wantVariable("clEnqueueFillBuffer", 0)
	d.wantVariable("events", 0)
}

func TestForgottenObjectsAreReleasedUnlessAHandleWasTaken(t *testing.T) {
	d := newDriver(t)
	reply(d, cl.IMAGE_ELEMENT_SIZE, cl.Bytes([]uint{1}))
	buffer := func(n int) *cl.Buffer[byte] { return must(cl.NewBuffer[byte](d.context, 0, n)) }
	image := func() *cl.Image2D[byte] { return must(cl.NewImage2D[byte](d.context, 0, cl.ImageFormat{}, 1, 1)) }
	program := func() *cl.Launcher { return must(cl.NewLauncher(d.context, mockSource, cl.BuildConfig{})) }
	_, _, _, _ = buffer(1).Mem(), image().Mem(), program().Program(), must(program().NewKernel("one"))
	succeed(t, buffer(2).Release())
	image()
	succeed(t, d.launchOne(program(), cl.BufferArg(buffer(4))))
	collect()
	d.await("clReleaseProgram", isPositive)
	d.await("clReleaseMemObject", func(count int) bool { return count >= 3 })

	huge := buffer(1 << 30) // before which all that is forgotten is released
	d.wantVariable("clReleaseMemObject", 3)
	d.wantVariable("clReleaseProgram", 1)
	d.wantVariable("clReleaseKernel", 1)
	d.wantVariable("allocated", 1+huge.Len())
	runtime.KeepAlive(huge)
}

// Go's collector is off, as it is in effect where the heap is large and the buffers are few.
func TestForgottenBuffersDoNotFillTheDevice(t *testing.T) {
	inChild(t, func() { // because the package remembers a device's size
		const capacity = 1 << 30
		debug.SetGCPercent(-1)
		d := newDriver(t)
		reply(d, cl.DEVICE_GLOBAL_MEM_SIZE, cl.Bytes([]uint64{capacity}))
		for _, test := range []struct{ size, count, most int }{
			{4 << 10, 100_000, capacity / 8}, {capacity / 10, 30, capacity / 2}, {capacity * 6 / 10, 5, capacity},
		} {
			for range test.count {
				must(cl.NewBuffer[byte](d.context, 0, test.size))
				if held := d.get("allocated"); held > test.most {
					t.Fatalf("buffers of %d bytes hold %d", test.size, held)
				}
			}
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range 100 {
			succeed(t, must(cl.NewBuffer[byte](d.context, 0, capacity/10)).Release())
		}
		if runtime.ReadMemStats(&after); after.NumGC > before.NumGC+1 || after.HeapObjects > 50_000 {
			t.Errorf("buffers that are released cost %d collections, and %d objects are left", after.NumGC-before.NumGC, after.HeapObjects)
		}
	})
}

func TestCleanupsNeverCallOclgrind(t *testing.T) {
	inChild(t, func() { // because the package remembers a platform's name
		d := newDriver(t)
		reply(d, cl.PLATFORM_NAME, "Oclgrind\x00")
		for made := 0; d.get("clReleaseMemObject") == 0; made++ {
			if made == 1000 {
				t.Fatal("no buffer was released")
			}
			must(cl.NewBuffer[byte](d.context, 0, 1))
			calls := d.get("calls")
			collect()
			d.wantVariable("calls", calls)
		}
	})
}
