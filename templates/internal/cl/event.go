package cl

import (
	"context"
	"fmt"
	"sync"
	"time"
)

var (
	awaitEvents      = function{name: "clWaitForEvents", waits: true}
	getProfilingInfo = function{name: "clGetEventProfilingInfo", slot: 45, queries: []named{
		{profilingStart, "CL_PROFILING_COMMAND_START"}, {profilingEnd, "CL_PROFILING_COMMAND_END"},
	}}
)

const profilingStart, profilingEnd = 0x1282, 0x1283

// Wait flushes the event's queue, and waits until the command has ended or ctx is done.
// Unlike [WaitForEvents], it holds no thread while it waits.
//
// If the command failed, the error matches its status, as an [Error]. If ctx ends first,
// Wait returns ctx.Err(), and the command goes on. Oclgrind runs its commands inside
// the flush, so there ctx cannot end a wait for a command once that wait has begun.
func (e Event) Wait(ctx context.Context) error {
	if err := e.awaitEnd(ctx); err != nil {
		return err
	}
	return e.block(&awaitEvents) // it returns at once, but only a call that waits makes the command's results visible
}

// block waits inside the driver until the command has ended. If it failed, the error names the function blamed.
func (e Event) block(blamed *function) error {
	c := awaitEvents.begin()
	defer c.end()
	c.count(1)
	passList(c, []Event{e})
	waitErr := c.status()
	if status, err := statusOfCommand(e); err == nil && status < complete {
		const failedEvent Error = -14 // what clWaitForEvents should return, from OpenCL 1.1
		cause := fmt.Errorf("the command failed with the status %w: %w", Error(status), failedEvent)
		return &CallError{Function: blamed.name, Err: cause}
	}
	return waitErr
}

// awaitEnd polls the event, because some drivers run no callback for a command that has
// failed. The callback only cuts the pause short.
func (e Event) awaitEnd(ctx context.Context) error {
	const firstPause, longestPause = 100 * time.Microsecond, 10 * time.Millisecond
	const eventQueue Param[Event, CommandQueue] = 0x11D0
	if over, err := e.waitIsOver(ctx); over {
		return err
	}
	queue, err := GetInfo(e, eventQueue)
	if err != nil {
		return err
	}
	var ended <-chan struct{}
	// A user event has no queue. It gets no callback either: another goroutine may be
	// setting its status, and Oclgrind has no locks.
	if queue != 0 {
		const invalidQueue = -36 // the program has released the queue, which flushed it
		if err := callOn(&flushQueue, queue); err != nil && !isCode(err, invalidQueue) {
			return err
		}
		if over, err := e.waitIsOver(ctx); over {
			return err
		}
		ended = e.watch()
	}
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		select {
		case <-ended:
			return nil
		case <-ctx.Done():
		case <-time.After(pause):
		}
		if over, err := e.waitIsOver(ctx); over {
			return err
		}
	}
}

func (e Event) waitIsOver(ctx context.Context) (bool, error) {
	if status, err := statusOfCommand(e); err != nil || status <= complete {
		return true, err
	}
	err := ctx.Err()
	return err != nil, err
}

// watches holds one callback for each event that Wait has waited for, until the command ends or the event is released.
// A driver cannot take a callback back, so one for each wait would pile up.
var watches struct {
	sync.Mutex
	byEvent map[Event]eventWatch
}

type eventWatch struct {
	ended      chan struct{}
	callbackID uintptr
}

// watch returns a channel that the driver closes when the command ends.
func (e Event) watch() <-chan struct{} {
	c := setEventCallback.begin()
	defer c.end()
	c.word(uintptr(e))
	c.uint32(complete)
	watches.Lock()
	w, isWatched := watches.byEvent[e]
	if !isWatched {
		w.ended = make(chan struct{})
		c.callback(true, 2, func(callbackArgs) { forgetWatch(e); close(w.ended) })
		if watches.byEvent == nil {
			watches.byEvent = map[Event]eventWatch{}
		}
		watches.byEvent[e] = eventWatch{w.ended, c.callbackID}
	}
	watches.Unlock()
	if !isWatched {
		_ = c.status() // OpenCL 1.0 has no callbacks, and polling is enough
	}
	return w.ended
}

// forgetWatch is for an event whose handle a new one may get.
func forgetWatch(event Event) {
	watches.Lock()
	w, isWatched := watches.byEvent[event]
	delete(watches.byEvent, event)
	watches.Unlock()
	if isWatched {
		forgetCallback(w.callbackID)
	}
}

// Profiling answers the queries of clGetEventProfilingInfo. Convert an event to ask them,
// as in Profiling(event).
type Profiling Event

// Duration returns how long the command ran on the device. The command must have
// completed, on a queue that was made with QUEUE_PROFILING_ENABLE.
func (p Profiling) Duration() (time.Duration, error) {
	start, err := askOwn[uint64](&getProfilingInfo, profilingStart, uintptr(p))
	if err != nil {
		return 0, err
	}
	end, err := askOwn[uint64](&getProfilingInfo, profilingEnd, uintptr(p))
	if err != nil {
		return 0, err
	}
	if took := time.Duration(end - start); took >= 0 {
		return took, nil
	}
	return 0, fmt.Errorf("cl: the driver says that the command started at %d ns and ended at %d ns", start, end)
}
