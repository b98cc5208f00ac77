//go:build linux

package drivers

import (
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"weak"

	"github.com/clbind/clbind/generated/cl"
)

// witness is what a closure captures, to show when the closure is collected. It
// is too large to share an allocation with another.
type witness [4]int64

func TestEventCallbacksDoNotLeak(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	const count = 10_000 // five times the callbacks that purego has room for
	r := newRig(t)
	var fired, wrong, collected atomic.Int64
	for i := range count {
		var event cl.Event
		check(t, cl.EnqueueMarkerWithWaitList(r.queue, nil, &event))
		captured := new(witness)
		runtime.AddCleanup(captured, func(struct{}) { collected.Add(1) }, struct{}{})
		check(t, cl.SetEventCallback(event, cl.COMPLETE, func(got cl.Event, status int32) {
			if captured[0]++; got != event || status != cl.COMPLETE {
				wrong.Add(1)
			}
			fired.Add(1)
		}))
		if i%100 == 99 {
			check(t, cl.Finish(r.queue))
		}
		check(t, event.Release())
	}
	eventually(t, "every closure is collected", func() bool { return collected.Load() == count })
	equal(t, "calls", fired.Load(), count)
	equal(t, "calls with wrong arguments", wrong.Load(), 0)
}

func TestFailingQueryReachesTheContextCallback(t *testing.T) {
	if !inChild(t, onlyOclgrind) {
		return
	}
	_, device := firstDevice()
	var messages []string
	context := owned(t, must(cl.CreateContext(nil, []cl.Device{device}, func(message string, _ []byte) {
		runtime.GC() // may shrink the stack under the call
		messages = append(messages, message)
	})))
	must(context.Devices())
	equal(t, "messages from a good query", messages, nil)
	for range 2 {
		messages = nil
		_, err := cl.GetInfo(context, cl.Param[cl.Context, uint32](0x7777))
		wantError(t, "an unknown query", err, cl.INVALID_VALUE)
		if len(messages) == 0 || !strings.Contains(messages[0], "clGetContextInfo") {
			t.Errorf("the callback got %q, want a message about clGetContextInfo", messages)
		}
	}
}

func TestContextCallbackEndsWithItsContext(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	_, device := firstDevice()
	captured := new(witness)
	watched := weak.Make(captured)
	context := must(cl.CreateContext(nil, []cl.Device{device}, func(string, []byte) { captured[0]++ }))
	destroyed := make(chan cl.Context, 1)
	check(t, cl.SetContextDestructorCallback(context, func(context cl.Context) { destroyed <- context }))
	check(t, context.Retain())
	check(t, context.Release())
	runtime.GC()
	if watched.Value() == nil {
		t.Fatal("the callback was dropped while its context lived")
	}
	check(t, context.Release())
	equal(t, "the destroyed context", <-destroyed, context)
	eventually(t, "the callback is let go", func() bool { return watched.Value() == nil })
}

func TestBuildCallback(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	program, built := r.source(doubling), make(chan cl.Program, 1)
	check(t, cl.BuildProgram(program, nil, "", func(program cl.Program) { built <- program }))
	equal(t, "the built program", <-built, program)
}
