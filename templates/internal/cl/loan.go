package cl

import (
	"runtime"
	"slices"
	"sync"
	"time"
	"unsafe"
)

// lending is what a call knows of its queue's loans.
type lending struct {
	ledger *ledger
	covers uint64 // if the call waits and succeeds, it ends the loans up to this number

	lends     bool // the command goes on after the call
	blocks    bool // the command must have completed when the call returns
	event     *Event
	ownsEvent bool    // the caller did not ask for it
	callback  uintptr // the ID of what the command runs
	lingers   bool
	letGo     func() // see letGoAfter
}

// loan is the Go memory and the callbacks that some commands use after their calls have returned.
type loan struct {
	number     uint64 // loans with lower numbers hold only commands that were enqueued earlier
	event      Event  // if it holds one command whose event is known
	isMarker   bool   // it holds nothing, and its event completes after the commands of all lower numbers
	pins       runtime.Pinner
	latest     unsafe.Pointer // programs often transfer the same memory again and again
	callbacks  []uintptr
	hostSlices []*hostSliceCore
	letGo      func() // only beside an event
	// lingers says that the driver may still use it just after the command has ended.
	lingers bool
}

var loans = sync.Pool{New: func() any { return new(loan) }}

// add takes over what a call has pinned and registered.
func (l *loan) add(c *call) {
	for _, p := range c.pinned {
		if p != l.latest {
			l.pins.Pin(p)
			l.latest = p
		}
	}
	for _, host := range c.hostSlices {
		if !slices.Contains(l.hostSlices, host) {
			host.life.share()
			l.hostSlices = append(l.hostSlices, host)
		}
	}
	if c.lending.callback != 0 {
		l.callbacks = append(l.callbacks, c.lending.callback)
	}
	l.lingers, l.letGo = l.lingers || c.lending.lingers, c.lending.letGo
}

// lingerTime is how long a driver gets to run the callback in which it frees SVM memory.
const lingerTime = 2 * time.Second

// repay lets go of everything, once the commands have ended.
func (l *loan) repay() {
	if l.event != 0 {
		_ = ReleaseEvent(l.event)
		l.event = 0
	}
	if l.lingers {
		l.lingers = false
		time.AfterFunc(lingerTime, l.repay)
		return
	}
	l.pins.Unpin()
	l.hostSlices = leaveHostSlices(l.hostSlices)
	for _, id := range l.callbacks { // an aborted command never ran its own
		forgetCallback(id)
	}
	if l.letGo != nil {
		l.letGo()
	}
	l.latest, l.callbacks, l.letGo, l.isMarker = nil, l.callbacks[:0], nil, false
	loans.Put(l)
}

// passEvent passes room for the event of a command that may use the call's memory or
// its callback after the call returns. It comes after the arguments that hold those.
func (c *call) passEvent(queue CommandQueue, wanted, blocks bool) *Event {
	switch l := &c.lending; {
	case c.err != nil:
	case blocks:
		// Only data that comes back proves that the earlier commands have ended.
		bringsData := c.fn.readsBack && len(c.pinned) > 0
		c.waitsOn(queue, func(queue CommandQueue) bool { return bringsData && isInOrder(queue) })
		l.blocks, l.ownsEvent, l.event = true, !wanted, passResult[Event](c)
		return l.event
	case len(c.pinned) > 0 || c.callbackID != 0:
		l.ledger, l.lends, l.callback = openLedger(queue), true, c.callbackID
		// PoCL crashes when it aborts a native kernel whose event nobody holds.
		l.ownsEvent = !wanted && (l.callback != 0 || !l.ledger.hasMarkers || l.ledger.needsEvents.Load() || userEvents.anyUnset.Load())
		l.event = passOptional[Event](c, wanted || l.ownsEvent)
		return l.event
	}
	return passOptional[Event](c, wanted)
}

// awaitCommand waits for the command of a blocking call, as the driver's return proves little. Intel's
// runtime returns once it has copied the data of a write, and PoCL reports success for a command that it has aborted.
func (c *call) awaitCommand() (err error) {
	event := *c.lending.event
	if status, statusErr := statusOfCommand(event); statusErr != nil || status != _CL_COMPLETE {
		err = event.block(c.fn)
	}
	if err != nil || c.lending.ownsEvent {
		_ = ReleaseEvent(event)
	}
	return err
}

// lentPointers passes a list that the driver may read as late as in its own callback
// for the command's end, as Intel's GPU driver does when it frees SVM memory.
func (c *call) lentPointers(list []unsafe.Pointer) {
	used := c.used
	if len(list) > 0 {
		c.used = uintptr(len(c.scratch)) // with no scratch memory left, the copy is made on the heap and pinned
	}
	c.pointers(list)
	c.used, c.lending.lingers = used, true
}

// waitsOn notes that the call waits for a queue. If it succeeds, and endsAll says so,
// every command that was enqueued before it has ended.
func (c *call) waitsOn(queue CommandQueue, endsAll func(CommandQueue) bool) {
	l := &c.lending
	if l.ledger = findLedger(queue); l.ledger != nil && l.ledger.hasLoans() && endsAll(queue) {
		l.covers = l.ledger.beginWait()
	}
}

// endLending records what the call meant for its queue's loans, and leaves the ledger.
func (c *call) endLending() {
	switch l := &c.lending; {
	case l.covers != 0:
		l.ledger.endWait(l.covers, c.succeeded)
		l.ledger.leave()
	case !l.lends || !c.succeeded:
		l.ledger.leave()
	case l.event != nil && (l.ownsEvent || RetainEvent(*l.event) == nil):
		l.ledger.lendAndLeave(c, *l.event)
	default:
		l.ledger.lendAndLeave(c, 0)
	}
}
