package cl

import (
	"context"
	"fmt"
	"sync"
	"time"
)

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
	return e.block(&ownWaitForEvents) // it returns at once, but only a call that waits makes the command's results visible
}

// block waits inside the driver until the command has ended. If it failed, the error has the name of blamed.
func (e Event) block(blamed *function) error {
	c := ownWaitForEvents.begin()
	defer c.end()
	c.count(1)
	passList(c, []Event{e})
	waitErr := c.status()
	if status, err := statusOfCommand(e); err == nil && status < _CL_COMPLETE {
		cause := fmt.Errorf("the command failed with the status %w: %w",
			Error(status), _CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
		return &CallError{Function: blamed.name, Err: cause}
	}
	return waitErr
}

// awaitEnd polls the event, because some drivers run no callback for a command that has
// failed. The callback only cuts the pause short.
func (e Event) awaitEnd(ctx context.Context) error {
	const firstPause, longestPause = 100 * time.Microsecond, 10 * time.Millisecond
	if over, err := e.waitIsOver(ctx); over {
		return err
	}
	queue, err := GetInfo(e, _CL_EVENT_COMMAND_QUEUE)
	if err != nil {
		return err
	}
	var ended <-chan struct{}
	// A user event has no queue. It gets no callback either: another goroutine may be
	// setting its status, and Oclgrind has no locks.
	if queue != 0 {
		// The queue is invalid if the program has released it, which flushed it.
		if err := callOn(&ownFlush, queue); err != nil && !isCode(err, _CL_INVALID_COMMAND_QUEUE) {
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
	if status, err := statusOfCommand(e); err != nil || status <= _CL_COMPLETE {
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
	c := ownSetEventCallback.beginWith(uintptr(e))
	defer c.end()
	c.uint32(_CL_COMPLETE)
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
	start, err := GetInfo(profiledEvent(p), _CL_PROFILING_COMMAND_START)
	if err != nil {
		return 0, err
	}
	end, err := GetInfo(profiledEvent(p), _CL_PROFILING_COMMAND_END)
	if err != nil {
		return 0, err
	}
	if took := time.Duration(end - start); took >= 0 {
		return took, nil
	}
	return 0, fmt.Errorf("cl: the driver says that the command started at %d ns and ended at %d ns", start, end)
}
