//go:build linux

package drivers

import (
	"context"
	"runtime/pprof"
	"testing"
	"time"

	"github.com/clbind/clbind/generated/cl"
)

// startRead enqueues a read of the numbers 0 to 3, and does not flush the queue.
func (r *rig) startRead(after ...cl.Event) ([]int32, cl.Event) {
	var done cl.Event
	values := make([]int32, 4)
	check(r.t, cl.EnqueueReadBuffer(r.queue, upload(r, ramp[int32](4)), nonBlocking, 0, cl.Bytes(values), after, &done))
	return values, owned(r.t, done)
}

func shortly(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	t.Cleanup(cancel)
	return ctx
}

func TestWait(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	values, done := r.startRead()
	check(t, done.Wait(t.Context()))
	equal(t, "the values", values, ramp[int32](4))
	profile := cl.Profiling(done)
	equal(t, "the duration", must(profile.Duration()), time.Duration(must(profile.CommandEnd())-must(profile.CommandStart())))

	user := owned(t, must(cl.CreateUserEvent(r.context)))
	wantError(t, "a user event that is not set", user.Wait(shortly(t)), context.DeadlineExceeded)
	check(t, cl.SetUserEventStatus(user, int32(cl.OUT_OF_RESOURCES)))
	wantError(t, "a user event that failed", user.Wait(t.Context()), cl.OUT_OF_RESOURCES)
	wantError(t, "no event", cl.Event(0).Wait(t.Context()), cl.INVALID_EVENT)
}

// PoCL runs no callback for a command that fails.
func TestWaitForAHeldCommand(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	const waiters = 100
	for _, status := range []int32{0, int32(cl.OUT_OF_RESOURCES)} {
		r := newRig(t)
		gate := owned(t, must(cl.CreateUserEvent(r.context)))
		_, done := r.startRead(gate)
		threads, results := pprof.Lookup("threadcreate").Count(), make(chan error)
		for range waiters {
			go func() { results <- done.Wait(t.Context()) }()
			time.Sleep(200 * time.Microsecond) // calls that overlap would each take a thread for a moment
		}
		wantError(t, "a held command", done.Wait(shortly(t)), context.DeadlineExceeded)
		if more := pprof.Lookup("threadcreate").Count() - threads; more >= waiters*3/4 {
			t.Errorf("%d waits took %d threads", waiters, more)
		}
		check(t, cl.SetUserEventStatus(gate, status))
		for range waiters {
			if err := <-results; status == 0 {
				check(t, err)
			} else {
				wantError(t, "a failed command", err, cl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
			}
		}
	}
}
