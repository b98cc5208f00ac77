package mock_test

import (
	"bytes"
	"context"
	"runtime/debug"
	"sync"
	"testing"
	"time"
	"unsafe"
	"weak"

	"github.com/clbind/clbind/generated/cl"
)

// await waits until one of the driver's variables passes a test. The limit only ends a hang.
func (d driver) await(name string, isRight func(int) bool) {
	d.t.Helper()
	for start := time.Now(); !isRight(d.get(name)); time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			d.t.Fatalf("the driver's %s stays %d", name, d.get(name))
		}
	}
}

func is(want int) func(int) bool { return func(got int) bool { return got == want } }
func isPositive(got int) bool    { return got > 0 }

// collectEagerly has the effect of GOGC=1 for one test.
func collectEagerly(t *testing.T) {
	before := debug.SetGCPercent(1)
	t.Cleanup(func() { debug.SetGCPercent(before) })
}

func testTransfers(t *testing.T, d driver) {
	buffer := d.buffer()
	d.enable("thread")
	reply(d, cl.IMAGE_ELEMENT_SIZE, cl.Bytes([]uint{1}))
	var none cl.Extents
	for _, transfer := range []func([]byte, *cl.Event) error{
		func(host []byte, event *cl.Event) error {
			return cl.EnqueueWriteBuffer(d.queue, buffer, false, 0, host, nil, event)
		},
		func(host []byte, event *cl.Event) error {
			return cl.EnqueueReadBuffer(d.queue, buffer, false, 0, host, nil, event)
		},
		func(host []byte, event *cl.Event) error {
			return cl.EnqueueReadBufferRect(d.queue, buffer, false, none, none, cl.Dim(hostSize), 0, 0, 0, 0, host, nil, event)
		},
		func(host []byte, event *cl.Event) error {
			return cl.EnqueueWriteImage(d.queue, buffer, false, none, cl.Dim(hostSize), 0, 0, host, nil, event)
		},
	} {
		for _, event := range []*cl.Event{nil, new(cl.Event)} {
			d.set("sum", 0)
			host := lend(func(host []byte) { succeed(t, transfer(host, event)) })
			wantAlive(t, host)
			succeed(t, cl.Finish(d.queue))
			d.wantVariable("sum", hostSize)
			wantFreed(t, host)
			if event != nil {
				succeed(t, event.Release())
			}
			d.await("events", is(0))
		}
	}
}

func TestEachKindOfTransferKeepsItsMemory(t *testing.T) {
	collectEagerly(t)
	testTransfers(t, newDriver(t))
}

func TestMemoryIsHeldUntilItsCommandEnds(t *testing.T) {
	collectEagerly(t)
	run := func(d driver) { d.enable("runs") }
	finish := func(d driver) { succeed(d.t, cl.Finish(d.queue)) }
	fails := func(d driver) { d.set("eventStatus", int64(cl.OUT_OF_RESOURCES)) }
	for name, test := range map[string]struct {
		prepare func(driver)
		outlast func(driver) // it must not count as the end
		end     func(driver)
	}{
		"Finish":           {end: finish},
		"a blocking read":  {end: func(d driver) { d.read(1) }},
		"no call at all":   {end: run},
		"a failed command": {prepare: fails, end: run},
		"a released queue": {
			outlast: func(d driver) { d.set("queues", 2); succeed(d.t, d.queue.Release()) }, end: run,
		},
		"another queue's Finish": {
			outlast: func(d driver) { succeed(d.t, cl.Finish(must(cl.CreateCommandQueue(d.context, d.device, 0)))) }, end: run,
		},
		"a Finish that fails": {
			outlast: func(d driver) {
				d.fail("clFinish", cl.OUT_OF_HOST_MEMORY)
				wantError(d.t, cl.Finish(d.queue), cl.OUT_OF_HOST_MEMORY)
			},
			end: run,
		},
	} {
		for _, event := range []*cl.Event{nil, new(cl.Event)} {
			t.Run(name, func(t *testing.T) {
				d := newDriver(t)
				if test.prepare != nil {
					test.prepare(d)
				}
				host := d.startWrite(event)
				if event != nil {
					succeed(t, event.Release())
				}
				if test.outlast != nil {
					test.outlast(d)
				}
				d.await("clGetEventInfo", isPositive) // the package has had a look
				wantAlive(t, host)
				test.end(d)
				d.wantAllReturned(host)
			})
		}
	}
}

func TestBlockingCallsThatReturnEarlyAreWaitedFor(t *testing.T) {
	d := newDriver(t)
	d.enable("returnsEarly")
	for _, call := range []func(){
		func() { d.read(0) },
		func() { succeed(t, cl.EnqueueWriteBuffer(d.queue, d.buffer(), true, 0, make([]byte, 1), nil, nil)) },
	} {
		d.set("sum", 0)
		host := d.startWrite(nil)
		call()
		d.wantVariable("sum", hostSize)
		d.wantAllReturned(host)
	}
}

func TestAbandonedBlockingCallIsAnError(t *testing.T) {
	d := newDriver(t)
	d.set("eventStatus", int64(cl.OUT_OF_RESOURCES))
	var done cl.Event
	wantError(t, d.floats().Read(d.queue, make([]float32, 1)), cl.OUT_OF_RESOURCES, "clEnqueueReadBuffer")
	wantError(t, cl.EnqueueWriteBuffer(d.queue, d.buffer(), true, 0, make([]byte, 1), nil, &done), cl.OUT_OF_RESOURCES)
	gives(t, cl.Event(0))(done, nil)
	d.wantVariable("events", 0)
}

func TestNoEventIsReleasedWhileCommandsAreAborted(t *testing.T) {
	d := newDriver(t)
	var done cl.Event
	d.startWrite(&done)
	gate, aborted := must(cl.CreateUserEvent(d.context)), make(chan error)
	d.enable("stalled")
	go func() { aborted <- cl.SetUserEventStatus(gate, -1) }()
	d.await("clSetUserEventStatus", isPositive)
	d.set("eventStatus", -1)
	d.enable("runs")
	succeed(t, done.Release())
	d.await("queues", is(0)) // the package is done with the transfer too
	d.wantVariable("clReleaseEvent", 0)
	d.set("stalled", 0)
	succeed(t, <-aborted)
	d.wantVariable("clReleaseEvent", 2)
}

func TestWaitsThatTimeOutShareOneCallback(t *testing.T) {
	d := newDriver(t)
	var done cl.Event
	succeed(t, cl.EnqueueNDRangeKernel(d.queue, d.kernel(), cl.Extents{}, cl.Dim(1), cl.Extents{}, nil, &done))
	for d.get("clFlush") < 20 { // a wait that ends before it has flushed asks for no callback
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Millisecond)
		wantError(t, done.Wait(ctx), context.DeadlineExceeded)
		cancel()
		succeed(t, cl.RetainEvent(done))
		succeed(t, done.Release()) // which is not the last
	}
	d.wantVariable("clSetEventCallback", 1)
	d.enable("runs")
	succeed(t, done.Wait(t.Context()))
}

func TestPendingTransfersAreNotAllPolledAtOnce(t *testing.T) {
	const transfers = 2000
	d := newDriver(t)
	d.enable("outOfOrder")
	buffer, host := d.buffer(), make([]byte, 1)
	for range transfers {
		succeed(t, cl.EnqueueWriteBuffer(d.queue, buffer, false, 0, host, nil, nil))
	}
	start, before := time.Now(), d.get("clGetEventInfo")
	d.await("clGetEventInfo", func(polls int) bool { return polls > before+300 })
	polls := d.get("clGetEventInfo") - before
	// The package looks every 20 ms at the most, however busy the machine is.
	if looks := 2 + int(time.Since(start)/(20*time.Millisecond)); polls > 100*looks {
		t.Errorf("%d events were polled in at most %d looks", polls, looks)
	}
	d.enable("runs")
	d.await("events", is(0))
}

func (d driver) startWrite(event *cl.Event) weak.Pointer[[hostSize]byte] {
	return lend(func(host []byte) {
		succeed(d.t, cl.EnqueueWriteBuffer(d.queue, d.buffer(), false, 0, host, nil, event))
	})
}

func (d driver) read(size int) {
	succeed(d.t, cl.EnqueueReadBuffer(d.queue, d.buffer(), true, 0, make([]byte, size), nil, nil))
}

// wantAllReturned checks that the driver saw the memory whole, and that the package keeps nothing.
func (d driver) wantAllReturned(host weak.Pointer[[hostSize]byte]) {
	d.t.Helper()
	wantFreed(d.t, host)
	d.wantVariable("sum", hostSize)
	d.await("events", is(0))
	d.await("queues", is(0))
}

// The reaper would hide a call that does not do its part, so here no marker or Finish of its own can end.
func TestBlockingReadLetsGoByItself(t *testing.T) {
	d := newDriver(t)
	d.enable("stalled")
	defer d.set("stalled", 0)
	d.fail("clEnqueueMarkerWithWaitList", cl.OUT_OF_HOST_MEMORY)
	host := d.startWrite(nil)
	d.read(1)
	wantFreed(t, host)
	host = d.startWrite(nil)
	succeed(t, d.floats().Read(d.queue, make([]float32, 1)))
	wantFreed(t, host)
}

func TestReleaseOfAFinishedQueueIsTheLast(t *testing.T) {
	for range 20 { // once in a while, the package is looking at the queue just then
		d := newDriver(t)
		d.startWrite(nil)
		succeed(t, cl.Finish(d.queue))
		d.set("queues", 2) // the program's reference and the package's
		succeed(t, d.queue.Release())
		if d.get("queues") == 0 {
			return
		}
	}
	t.Error("the package still holds the queue after its release")
}

func TestMemoryIsHeldWhereAMarkerCannotTell(t *testing.T) {
	collectEagerly(t)
	for name, prepare := range map[string]func(driver){
		"it is refused":             func(d driver) { d.fail("clEnqueueMarkerWithWaitList", cl.OUT_OF_HOST_MEMORY) },
		"it fails while others run": func(d driver) { d.enable("failsEarly") },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDriver(t)
			d.enable("stalled")
			prepare(d)
			host := d.startWrite(nil)
			d.await("clFinish", isPositive)
			wantAlive(t, host)
			d.set("stalled", 0)
			d.wantAllReturned(host)
		})
	}
}

func TestOutOfOrderQueueGetsNoMarker(t *testing.T) {
	collectEagerly(t)
	d := newDriver(t)
	d.enable("stalled")
	d.enable("outOfOrder")
	host := d.startWrite(nil)
	d.await("clGetEventInfo", isPositive)
	d.read(1) // it overtakes the write
	wantAlive(t, host)
	d.set("stalled", 0)
	d.enable("runs")
	d.wantAllReturned(host)
	d.wantVariable("clEnqueueMarkerWithWaitList", 0)
	d.wantVariable("clFinish", 0)
}

func TestDriverWithoutMarkers(t *testing.T) {
	inChild(t, func() { // because the package remembers a platform's version
		d := newDriver(t)
		reply(d, cl.PLATFORM_VERSION, "OpenCL 1.1 Mock\x00")
		host := d.startWrite(nil)
		d.await("clGetEventInfo", isPositive)
		wantAlive(t, host)
		d.enable("runs")
		d.wantAllReturned(host)
		d.wantVariable("clEnqueueMarkerWithWaitList", 0)
	})
}

func TestAbortedNativeKernelIsForgotten(t *testing.T) {
	d := newDriver(t)
	d.set("eventStatus", int64(cl.OUT_OF_RESOURCES))
	captured := lend(func(host []byte) {
		succeed(t, cl.EnqueueNativeKernel(d.queue, func([]unsafe.Pointer) { host[0]++ }, nil, nil, nil))
	})
	wantAlive(t, captured)
	d.enable("runs")
	wantFreed(t, captured)
	d.await("queues", is(0))
}

func TestSVMFreeKeepsItsList(t *testing.T) {
	d := newDriver(t)
	var memory [2]int64
	list := []unsafe.Pointer{unsafe.Pointer(&memory[0]), unsafe.Pointer(&memory[1])}
	want := 0
	for _, b := range cl.Bytes([]uintptr{uintptr(list[0]), uintptr(list[1])}) {
		want += int(b)
	}
	succeed(t, cl.EnqueueSVMFree(d.queue, list, nil, nil, nil))
	clear(list)
	collect()
	succeed(t, cl.SetKernelArg(d.kernel(), 0, bytes.Repeat([]byte{0xFF}, 256))) // this reuses the pooled memory
	succeed(t, cl.Finish(d.queue))
	d.wantVariable("sum", want)
}

func TestGoroutinesShareAQueue(t *testing.T) {
	collectEagerly(t)
	d := newDriver(t)
	d.enable("runs")
	const goroutines, each = 4, 25
	var group sync.WaitGroup
	hosts := make(chan weak.Pointer[[hostSize]byte], goroutines*each)
	for range goroutines {
		group.Go(func() {
			for i := range each {
				if hosts <- d.startWrite(nil); i%10 == 0 {
					succeed(t, cl.Finish(d.queue))
				}
			}
		})
	}
	group.Wait()
	close(hosts)
	for host := range hosts {
		wantFreed(t, host)
	}
	d.await("sum", is(goroutines*each*hostSize))
	d.await("queues", is(0))
}
