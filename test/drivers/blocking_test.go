//go:build linux

package drivers

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

// triple is an element that clEnqueueFillBuffer cannot repeat, unless its numbers are equal.
type triple = [3]int32

func (r *rig) newQueue(properties cl.CommandQueueProperties) cl.CommandQueue {
	return owned(r.t, must(cl.CreateCommandQueue(r.context, r.device, properties)))
}

// heldFill enqueues a fill that waits for the user event that it returns.
func (r *rig) heldFill(queue cl.CommandQueue, buffer *cl.Buffer[triple], value int32) cl.Event {
	gate := owned(r.t, must(cl.CreateUserEvent(r.context)))
	var done cl.Event // PoCL crashes when it aborts a command whose event nobody holds
	check(r.t, cl.EnqueueFillBuffer(queue, buffer.Mem(), value, 0, uint(12*buffer.Len()), []cl.Event{gate}, &done))
	owned(r.t, done)
	return gate
}

// behindGate makes a call, sets the gate's status while the call should be waiting, and returns its error.
func behindGate(t *testing.T, what string, gate cl.Event, status int32, call func() error) error {
	t.Helper()
	result := make(chan error, 1)
	go func() { result <- call() }()
	time.Sleep(30 * time.Millisecond) // a call that returns too early gets time to do so
	if len(result) > 0 {
		t.Errorf("%s returned while an earlier command was held up", what)
	}
	check(t, cl.SetUserEventStatus(gate, status))
	return <-result
}

// blockingWrites each set the first element to triple{7, 7, last}.
var blockingWrites = map[string]struct {
	last  int32
	write func(cl.CommandQueue, *cl.Buffer[triple]) error
}{
	"Write":          {8, func(q cl.CommandQueue, b *cl.Buffer[triple]) error { return b.Write(q, []triple{{7, 7, 8}}) }},
	"a regular Fill": {7, func(q cl.CommandQueue, b *cl.Buffer[triple]) error { return b.Fill(q, triple{7, 7, 7}) }},
	"another Fill":   {9, func(q cl.CommandQueue, b *cl.Buffer[triple]) error { return b.Fill(q, triple{7, 7, 9}) }},
}

var bothOrders = []cl.CommandQueueProperties{0, cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}

func TestBlockingMethodsFollowTheQueueAndAreDone(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	r := newRig(t)
	for _, order := range bothOrders {
		queue, buffer, got := r.newQueue(order), bufferOf(r, triple{}), []triple{{}}
		what := fmt.Sprint("Read on the queue ", order)
		check(t, behindGate(t, what, r.heldFill(queue, buffer, 5), 0, func() error { return buffer.Read(queue, got) }))
		equal(t, what, got, []triple{{5, 5, 5}})
		for name, each := range blockingWrites {
			what = fmt.Sprint(name, " on the queue ", order)
			check(t, behindGate(t, what, r.heldFill(queue, buffer, 5), 0, func() error { return each.write(queue, buffer) }))
			equal(t, what+", as another queue sees it", contents(r, buffer), []triple{{7, 7, each.last}})
		}
	}
}

func TestRawBlockingWritesAreDone(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	r := newRig(t)
	queue, buffer, host := r.newQueue(0), bufferOf(r, triple{}), cl.Bytes([]triple{{1, 2, 3}})
	var done cl.Event
	for what, write := range map[string]func() error{
		"a write": func() error { return cl.EnqueueWriteBuffer(queue, buffer.Mem(), blocking, 0, host, nil, nil) },
		"a write of a rectangle": func() error {
			return cl.EnqueueWriteBufferRect(queue, buffer.Mem(), blocking, none, none, cl.Dim(12), 0, 0, 0, 0, host, nil, &done)
		},
	} {
		check(t, behindGate(t, what, r.heldFill(queue, buffer, 5), 0, write))
		equal(t, what+", as another queue sees it", contents(r, buffer), []triple{{1, 2, 3}})
	}
	equal(t, "the event's status", must(owned(t, done).CommandExecutionStatus()), cl.COMPLETE)
}

// PoCL aborts the commands behind a failed one, and Intel's runtime runs them.
func TestBlockingCallsAreDoneOrFail(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	r, failures := newRig(t), 0
	try := func(what string, order cl.CommandQueueProperties, want triple, call func(cl.CommandQueue, *cl.Buffer[triple]) error, got *triple) {
		queue, buffer := r.newQueue(order), bufferOf(r, triple{1, 2, 3})
		err := behindGate(t, what, r.heldFill(queue, bufferOf(r, triple{}), 5), -1, func() error { return call(queue, buffer) })
		switch {
		case err != nil:
			failures++
		case got == nil:
			equal(t, what, contents(r, buffer), []triple{want})
		default:
			equal(t, what, *got, want)
		}
		_ = cl.Finish(queue) // drivers differ in whether it reports a failure
	}
	for _, order := range bothOrders {
		if order != 0 && driver == testenv.Intel {
			continue // it crashes when such a queue is used after a failure, in C too
		}
		got := make([]triple, 2)
		try("Read", order, triple{1, 2, 3}, func(q cl.CommandQueue, b *cl.Buffer[triple]) error { return b.Read(q, got[:1]) }, &got[0])
		if order == 0 {
			try("a raw read", order, triple{1, 2, 3}, func(q cl.CommandQueue, b *cl.Buffer[triple]) error {
				return cl.EnqueueReadBuffer(q, b.Mem(), blocking, 0, cl.Bytes(got[1:]), nil, nil)
			}, &got[1])
		}
		for name, each := range blockingWrites {
			try(name, order, triple{7, 7, each.last}, each.write, nil)
		}
	}
	if driver == testenv.PoCL && failures == 0 {
		t.Error("no call reported the aborted command")
	}
}

// PoCL lets the next command of an in-order queue overtake all others when the last one has failed.
func TestReadFollowsTheCommandsBeforeAnAbortedOne(t *testing.T) {
	if !inChild(t, onlyPoCL) {
		return
	}
	r := newRig(t)
	queue, buffer, got := r.newQueue(0), bufferOf(r, triple{}), []triple{{}}
	gate := r.heldFill(queue, buffer, 5)
	check(t, cl.SetUserEventStatus(r.heldFill(queue, bufferOf(r, triple{}), 6), -1))
	check(t, behindGate(t, "Read", gate, 0, func() error { return buffer.Read(queue, got) }))
	equal(t, "what was read", got, []triple{{5, 5, 5}})
}

func TestFillNeedsNoAccessFromTheHost(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	for _, flags := range []cl.MemFlags{cl.MEM_HOST_NO_ACCESS, cl.MEM_HOST_READ_ONLY | cl.MEM_READ_ONLY} {
		hidden, shown := owned(t, must(cl.NewBuffer[triple](r.context, flags, 3))), bufferOf(r, make([]triple, 3)...)
		check(t, errors.Join(hidden.Fill(r.queue, triple{1, 1, 1}), hidden.FillAt(r.queue, 1, 2, triple{1, 2, 3})))
		check(t, cl.EnqueueCopyBuffer(r.queue, hidden.Mem(), shown.Mem(), 0, 0, 36, nil, nil))
		equal(t, fmt.Sprint("the buffer with ", flags), contents(r, shown), []triple{{1, 1, 1}, {1, 2, 3}, {1, 2, 3}})
	}
}
