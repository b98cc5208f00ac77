package mock_test

import (
	"bytes"
	"fmt"
	"runtime"
	"sync"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

// journal collects what callbacks saw. The race detector cannot see the order that C gives them.
type journal struct {
	sync.Mutex
	entries []string
}

func (j *journal) note(args ...any) {
	j.Lock()
	defer j.Unlock()
	j.entries = append(j.entries, fmt.Sprint(args...))
}

func (j *journal) want(t *testing.T, entries ...string) {
	t.Helper()
	j.Lock()
	defer j.Unlock()
	gives(t, entries)(j.entries, nil)
}

func TestEventCallback(t *testing.T) {
	withQuirks(t, []string{"plain", "thread"}, func(t *testing.T, d driver) {
		var seen journal
		var done cl.Event
		d.set("eventStatus", -5)
		succeed(t, cl.EnqueueNDRangeKernel(d.queue, d.kernel(), cl.Extents{}, cl.Dim(1), cl.Extents{}, nil, &done))
		captured := lend(func(host []byte) {
			succeed(t, cl.SetEventCallback(done, 0, func(event cl.Event, status int32) {
				name, err := d.platform.Name() // a callback may call the driver
				seen.note(event == done, status, host[0], " "+name+" ", err)
			}))
		})
		wantAlive(t, captured)
		seen.want(t)
		succeed(t, cl.Finish(d.queue))
		seen.want(t, "true -5 1 Mock <nil>")
		wantFreed(t, captured)
	})
}

func TestContextCallbackLivesWithItsContext(t *testing.T) {
	withQuirks(t, []string{"plain", "thread"}, func(t *testing.T, d driver) {
		var seen journal
		var context cl.Context
		captured := lend(func(host []byte) {
			context = must(cl.CreateContext(nil, []cl.Device{d.device}, func(text string, private []byte) {
				seen.note(text, private, host[0])
			}))
		})
		queue := must(cl.CreateCommandQueue(context, d.device, 0))
		for range 2 {
			wantAlive(t, captured)
			succeed(t, cl.Flush(queue))
		}
		seen.want(t, "flushed[1 0 2] 1", "flushed[1 0 2] 1")
		succeed(t, context.Release())
		wantFreed(t, captured)
	})
}

func TestRefusedCallbackIsDropped(t *testing.T) {
	d := newDriver(t)
	d.fail("clCreateContext", cl.INVALID_DEVICE)
	wantFreed(t, lend(func(host []byte) {
		_, err := cl.CreateContext(nil, []cl.Device{d.device}, func(string, []byte) { host[0]++ })
		wantError(t, err, cl.INVALID_DEVICE)
	}))
}

//go:noinline
func growStack(depth int) byte {
	var frame [1024]byte
	if depth > 0 {
		frame[depth%len(frame)] = growStack(depth - 1)
	}
	return frame[depth%7]
}

// The driver reads the wait list, and writes the memory and the event, after the stack has moved.
func TestCallbackThatGrowsTheStack(t *testing.T) {
	d := newDriver(t)
	grown := 0
	context := must(cl.CreateContext(nil, []cl.Device{d.device}, func(string, []byte) {
		growStack(1000)
		runtime.GC()
		grown++
	}))
	queue, buffer := must(cl.CreateCommandQueue(context, d.device, 0)), d.buffer()
	var group sync.WaitGroup
	group.Go(func() { // a new goroutine has a small stack
		var host [16]byte
		var done cl.Event
		err := cl.EnqueueReadBuffer(queue, buffer, true, 0, host[:], []cl.Event{300, 45}, &done)
		if err != nil || done == 0 || bytes.Count(host[:], []byte{0x5A}) != len(host) {
			t.Errorf("the read gave %x, event %v and error %v", string(host[:]), done, err)
		}
	})
	group.Wait()
	gives(t, 1)(grown, nil)
	d.wantVariable("waitedFor", 345)
}
