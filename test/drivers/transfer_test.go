//go:build linux

package drivers

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"
	"unsafe"
	"weak"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

// churn frees what nothing holds, and writes over it.
func churn(length int) {
	for range 4 {
		runtime.GC()
		runtime.KeepAlive(slices.Repeat([]int32{-1}, length))
	}
}

func TestNonBlockingTransfersOutliveCollections(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	const length = 1 << 14
	r := newRig(t)
	buffer, gate := upload(r, make([]int32, length)), owned(t, must(cl.CreateUserEvent(r.context)))

	// Only the package holds the source, and the target of the first read.
	source, abandoned, kept := ramp[int32](length), make([]int32, length), make([]int32, length)
	watched := []weak.Pointer[int32]{weak.Make(&source[0]), weak.Make(&abandoned[0])}
	var done cl.Event
	check(t, cl.EnqueueWriteBuffer(r.queue, buffer, nonBlocking, 0, cl.Bytes(source), []cl.Event{gate}, nil))
	check(t, cl.EnqueueReadBuffer(r.queue, buffer, nonBlocking, 0, cl.Bytes(abandoned), nil, nil))
	check(t, cl.EnqueueReadBuffer(r.queue, buffer, nonBlocking, 0, cl.Bytes(kept), nil, &done))
	churn(length)
	if watched[0].Value() == nil || watched[1].Value() == nil {
		t.Fatal("memory was freed while the driver held it")
	}

	check(t, cl.SetUserEventStatus(gate, cl.COMPLETE))
	check(t, cl.WaitForEvents([]cl.Event{done}))
	check(t, done.Release())
	equal(t, "what was read", kept, ramp[int32](length))
	eventually(t, "the memory is let go", func() bool { return watched[0].Value() == nil && watched[1].Value() == nil })
}

// The commands wait for a user event, which then lets them run or makes them fail.
// PoCL runs no callback for a command that has failed.
func TestMemoryIsLetGoHoweverItsCommandEnds(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	debug.SetGCPercent(1)
	const length = 1024
	r := newRig(t)
	commands := map[string]func(cl.CommandQueue, []int32, []cl.Event) error{
		"transfer": func(queue cl.CommandQueue, host []int32, wait []cl.Event) error {
			return cl.EnqueueWriteBuffer(queue, upload(r, make([]int32, length)), nonBlocking, 0, cl.Bytes(host), wait, nil)
		},
		"native kernel": func(queue cl.CommandQueue, host []int32, wait []cl.Event) error {
			return cl.EnqueueNativeKernel(queue, func([]unsafe.Pointer) { host[0]++ }, nil, wait, nil)
		},
	}
	if !must(r.device.ExecutionCapabilities()).Has(cl.EXEC_NATIVE_KERNEL) {
		delete(commands, "native kernel")
	}
	endings := map[string]func(cl.CommandQueue){
		"Finish":  func(queue cl.CommandQueue) { _ = cl.Finish(queue); check(t, queue.Release()) }, // drivers differ in whether it reports a failure
		"Release": func(queue cl.CommandQueue) { check(t, queue.Release()) },
		"nothing": func(queue cl.CommandQueue) { owned(t, queue) },
	}
	if driver == testenv.Oclgrind { // it runs commands only in calls that wait
		delete(endings, "nothing")
	}
	for _, order := range []cl.CommandQueueProperties{0, cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE} {
		for _, status := range []int32{cl.COMPLETE, -1} {
			for command, enqueue := range commands {
				for ending, end := range endings {
					if driver == testenv.Intel && order != 0 && status < 0 {
						continue // it may crash when such a queue is finished or released, in C too
					}
					what := fmt.Sprintf("%s, queue %v, status %d, then %s", command, order, status, ending)
					t.Log(what)
					queue, gate := must(cl.CreateCommandQueue(r.context, r.device, order)), owned(t, must(cl.CreateUserEvent(r.context)))
					host := ramp[int32](length)
					watched := weak.Make(&host[0])
					check(t, enqueue(queue, host, []cl.Event{gate}))
					time.Sleep(50 * time.Millisecond) // so that the package has looked at the queue
					if churn(length); watched.Value() == nil {
						t.Fatalf("%s: memory was freed while the driver held it", what)
					}
					check(t, cl.SetUserEventStatus(gate, status))
					end(queue)
					eventually(t, what+": the memory is let go", func() bool { return watched.Value() == nil })
				}
			}
		}
	}
}

// wantHeldDespite holds a transfer back, and checks that later work on its queue does not count as its end.
func (r *rig) wantHeldDespite(what string, later func(cl.CommandQueue) error) {
	const length = 1024
	t := r.t
	queue, gate := owned(t, must(cl.CreateCommandQueue(r.context, r.device, 0))), owned(t, must(cl.CreateUserEvent(r.context)))
	buffer, host := upload(r, make([]int32, length)), ramp[int32](length)
	watched := weak.Make(&host[0])
	check(t, cl.EnqueueWriteBuffer(queue, buffer, nonBlocking, 0, cl.Bytes(host), []cl.Event{gate}, nil))
	result := make(chan error)
	go func() { result <- later(queue) }() // it may wait for the gate
	time.Sleep(150 * time.Millisecond)     // so that the package has looked at the queue several times
	if churn(length); watched.Value() == nil {
		t.Errorf("%s: memory was freed while the driver held it", what)
	}
	check(t, cl.SetUserEventStatus(gate, cl.COMPLETE))
	check(t, <-result)
	eventually(t, what+": the memory is let go", func() bool { return watched.Value() == nil })
	equal(t, what+": what was written", download[int32](r, buffer), ramp[int32](length))
}

// Intel's runtime copies the data of a blocking write, and returns while earlier commands still wait.
func TestBlockingCallsDoNotEndAHeldTransfer(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	r := newRig(t)
	buffer, host := upload(r, []int32{0}), make([]byte, 4)
	image := r.image(&cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE2D, ImageWidth: 1, ImageHeight: 1})
	r.wantHeldDespite("a write", func(queue cl.CommandQueue) error {
		return cl.EnqueueWriteBuffer(queue, buffer, blocking, 0, host, nil, nil)
	})
	r.wantHeldDespite("a read", func(queue cl.CommandQueue) error {
		return cl.EnqueueReadBuffer(queue, buffer, blocking, 0, host, nil, nil)
	})
	r.wantHeldDespite("a read of a rectangle", func(queue cl.CommandQueue) error {
		return cl.EnqueueReadBufferRect(queue, buffer, blocking, none, none, cl.Dim(4), 0, 0, 0, 0, host, nil, nil)
	})
	r.wantHeldDespite("a read of an image", func(queue cl.CommandQueue) error {
		return cl.EnqueueReadImage(queue, image, blocking, none, cl.Dim(1, 1), 0, 0, host, nil, nil)
	})
}

// PoCL lets the next command of an in-order queue overtake all others when the last one has failed.
func TestFailedCommandDoesNotEndAnEarlierTransfer(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	r := newRig(t)
	buffer, gate := upload(r, []int32{0}), owned(t, must(cl.CreateUserEvent(r.context)))
	var failed cl.Event // PoCL crashes when it aborts a command whose event nobody holds
	r.wantHeldDespite("a failed command", func(queue cl.CommandQueue) error {
		err := cl.EnqueueFillBuffer(queue, buffer, int32(1), 0, 4, []cl.Event{gate}, &failed)
		return errors.Join(err, cl.SetUserEventStatus(gate, -1))
	})
	check(t, failed.Release())
}

func TestHeldCommandDoesNotKeepAnEarlierTransfersMemory(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	const length = 1024
	r := newRig(t)
	buffer := upload(r, make([]int32, length))
	write := func() weak.Pointer[int32] {
		host := ramp[int32](length)
		check(t, cl.EnqueueWriteBuffer(r.queue, buffer, nonBlocking, 0, cl.Bytes(host), nil, nil))
		return weak.Make(&host[0])
	}
	before := write()
	gate := owned(t, must(cl.CreateUserEvent(r.context)))
	after := write()
	check(t, cl.EnqueueFillBuffer(r.queue, buffer, int32(1), 0, 4, []cl.Event{gate}, nil))
	held := write()
	eventually(t, "the memory is let go", func() bool { return before.Value() == nil && after.Value() == nil })
	equal(t, "whether the held transfer has its memory", held.Value() != nil, true)
	check(t, errors.Join(cl.SetUserEventStatus(gate, cl.COMPLETE), cl.Finish(r.queue)))
}

// While PoCL aborts a chain of commands, it uses their events with no reference of its own.
func TestEventsAreReleasedWhileTheirCommandsAreAborted(t *testing.T) {
	if !inChild(t, onlyPoCL) {
		return
	}
	r := newRig(t)
	host := make([]byte, 4)
	for range 20 {
		queue, buffer, gate := r.newQueue(0), upload(r, []int32{0}), owned(t, must(cl.CreateUserEvent(r.context)))
		var first cl.Event
		check(t, cl.EnqueueFillBuffer(queue, buffer, int32(1), 0, 4, []cl.Event{gate}, &first))
		for range 500 {
			check(t, cl.EnqueueWriteBuffer(queue, buffer, nonBlocking, 0, host, nil, nil))
		}
		released := make(chan error)
		go func() {
			for must(first.CommandExecutionStatus()) > cl.COMPLETE {
				runtime.Gosched()
			}
			released <- first.Release()
		}()
		check(t, errors.Join(cl.SetUserEventStatus(gate, -1), <-released))
	}
}
