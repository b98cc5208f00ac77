package cl

import (
	"sync"
	"sync/atomic"
)

// A user event can hold commands up for any length of time, and can abort them. The
// package follows the program's user events, so that neither does harm.
var userEvents struct {
	sync.Mutex
	unset    map[Event]bool
	retained map[Event]int // for any event, its references beyond the first; a driver's count includes its own
	aborting int           // calls that are giving an event an error as its status
	released []Event       // releases that were asked for during those calls, and wait until all have returned

	anyUnset, anyAborted atomic.Bool
}

// createUserEvent runs clCreateUserEvent. A marker behind a command that waits for the new event
// could not show that an earlier transfer has ended. So the transfers so far get their markers
// now, and further ones get events of their own until the status is set.
func (c *call) createUserEvent() uintptr {
	event := invoke(c.address, &c.args)
	if event != 0 {
		noteUserEvent(Event(event), true)
		for _, l := range useLedgers(false) {
			l.enqueueMarker()
			l.leave()
		}
	}
	return event
}

func noteUserEvent(event Event, isUnset bool) {
	userEvents.Lock()
	defer userEvents.Unlock()
	if userEvents.unset == nil {
		userEvents.unset = map[Event]bool{}
	}
	if delete(userEvents.unset, event); isUnset {
		userEvents.unset[event] = true
	}
	userEvents.anyUnset.Store(len(userEvents.unset) > 0)
}

// setUserEventStatus runs clSetUserEventStatus. Until that returns, PoCL uses the events of
// the commands that it has aborted, with no reference of its own. So no event is released meanwhile.
func (c *call) setUserEventStatus() uintptr {
	noteUserEvent(Event(c.args.words[0]), false)
	if int32(c.args.words[1]) < _CL_COMPLETE {
		userEvents.anyAborted.Store(true)
		countAborts(+1)
		defer countAborts(-1)
	}
	return invoke(c.address, &c.args)
}

func countAborts(change int) {
	var due []Event
	userEvents.Lock()
	if userEvents.aborting += change; userEvents.aborting == 0 {
		due, userEvents.released = userEvents.released, nil
	}
	userEvents.Unlock()
	for _, event := range due {
		_ = ReleaseEvent(event) // its caller has returned, so there is nobody to tell
	}
}

// letGoAfter runs letGo, which releases what a command of the package's own uses. While a user event may hold the
// command up, that waits until the command has ended: PoCL crashes when it aborts a command whose event
// nobody holds, and Clover when it runs one whose buffer nobody holds. letGoAfter releases the event too.
func letGoAfter(queue CommandQueue, event Event, letGo func()) {
	if userEvents.anyUnset.Load() {
		openLedger(queue).lendAndLeave(&call{lending: lending{letGo: letGo}}, event)
		return
	}
	_ = ReleaseEvent(event)
	letGo()
}

// retainEvent runs clRetainEvent.
func (c *call) retainEvent() uintptr {
	status := invoke(c.address, &c.args)
	if int32(status) == 0 {
		userEvents.Lock()
		defer userEvents.Unlock()
		if userEvents.retained == nil {
			userEvents.retained = map[Event]int{}
		}
		userEvents.retained[Event(c.args.words[0])]++
	}
	return status
}

// releaseEvent runs clReleaseEvent, or leaves it for when no commands are being aborted.
// The last release makes the package forget the event, as a new one may get its handle.
func (c *call) releaseEvent() uintptr {
	event := Event(c.args.words[0])
	userEvents.Lock()
	if userEvents.aborting > 0 {
		userEvents.released = append(userEvents.released, event)
		userEvents.Unlock()
		return 0
	}
	others := userEvents.retained[event]
	if delete(userEvents.retained, event); others > 1 {
		userEvents.retained[event] = others - 1
	}
	userEvents.Unlock()
	if others == 0 {
		forgetWatch(event)
		if userEvents.anyUnset.Load() {
			noteUserEvent(event, false)
		}
	}
	return invoke(c.address, &c.args)
}
