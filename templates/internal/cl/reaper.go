package cl

import (
	"slices"
	"sync/atomic"
	"time"
)

// The reaper ends the loans that no call of the program ends. It is a timer that runs
// only while there are ledgers. It asks events for their status, because some drivers
// run no callback for a command that has failed.

const reapInterval = 20 * time.Millisecond

var (
	reaperIsSet   atomic.Bool
	serialLedgers atomic.Int32
)

// pollBudget is how many commands that are still running the reaper asks about in one turn.
const pollBudget = 64

// reaping is what the reaper keeps in a ledger.
type reaping struct {
	// These are the ledger's count at the last look, flush and marker. Most loans end before the next look.
	seen, flushed, marked uint64
	nextPolled            int // an index of watched
	// needsEvents says that markers do not serve this queue, so further commands get events.
	// Finish alone might never return on a queue that is kept busy.
	needsEvents atomic.Bool
}

func watchLedger(l *ledger) {
	if l.isSerial {
		serialLedgers.Add(1)
	} else {
		setReaper()
	}
}

func setReaper() {
	if !reaperIsSet.Load() && reaperIsSet.CompareAndSwap(false, true) {
		time.AfterFunc(reapInterval, reap)
	}
}

func reap() {
	for _, l := range useLedgers(false) {
		l.pollEvents()
		l.driveQueue()
		l.leave()
	}
	reaperIsSet.Store(false)
	for _, l := range useLedgers(false) { // one may have begun while the timer still counted as set
		setReaper()
		l.leave()
	}
}

func tendSerialLedgers() {
	if serialLedgers.Load() > 0 {
		for _, l := range useLedgers(true) {
			l.pollEvents()
			l.leave()
		}
	}
}

// useLedgers returns the ledgers of serial drivers, or of the others. The caller must leave each.
func useLedgers(serial bool) (all []*ledger) {
	for i := range shelves {
		shelves[i].mu.Lock()
		for _, l := range shelves[i].ledgers {
			if l.isSerial == serial {
				l.users++
				all = append(all, l)
			}
		}
		shelves[i].mu.Unlock()
	}
	return all
}

// pollEvents ends the loans whose events have ended. Commands mostly end in order, so it starts
// with the oldest. Of those behind one that still runs, it asks about a few in each turn.
func (l *ledger) pollEvents() {
	l.shelf.mu.Lock()
	watched, next := l.watched, l.nextPolled
	l.watched = nil
	l.shelf.mu.Unlock()
	for len(watched) > 0 && l.settle(watched[0]) {
		watched, next = watched[1:], next-1
	}
	if next < 1 || next >= len(watched) {
		next = 1
	}
	kept := next
	for first := next; next < len(watched) && kept-first < pollBudget; next++ {
		if !l.settle(watched[next]) {
			watched[kept] = watched[next]
			kept++
		}
	}
	if kept < next {
		watched = slices.Delete(watched, kept, next)
	}
	l.shelf.mu.Lock()
	defer l.shelf.mu.Unlock()
	l.watched, l.nextPolled = append(watched, l.watched...), kept
}

// settle repays a loan if its event has ended.
func (l *ledger) settle(watched *loan) (hasEnded bool) {
	status, err := statusOfCommand(watched.event)
	switch {
	case watched.isMarker && (err != nil || status < _CL_COMPLETE):
		l.finishInBackground(true) // a marker fails as soon as one command does, while others may still run
	case err != nil || status > _CL_COMPLETE:
		return false
	case watched.isMarker:
		l.repayUpTo(watched.number)
	}
	watched.repay()
	return true
}

// driveQueue sees to it that loans which have lasted since the last look will end.
func (l *ledger) driveQueue() {
	l.shelf.mu.Lock()
	isDue := l.waiters == 0 && l.retained && l.hasLoanUpTo(l.seen)
	l.mayEnd, l.seen = l.mayEnd || l.seen == l.count, l.count
	l.shelf.mu.Unlock()
	if !isDue {
		return
	}
	l.enqueueMarker()
	l.shelf.mu.Lock()
	needsFlush := l.flushed != l.count
	l.flushed = l.count
	l.shelf.mu.Unlock()
	if needsFlush { // a driver need not start a command before this
		_ = callOn(&ownFlush, l.queue)
	}
}

// enqueueMarker enqueues a marker for the loans that have neither an event nor a marker yet.
func (l *ledger) enqueueMarker() {
	l.shelf.mu.Lock()
	isNeeded := l.retained && (l.open != nil || len(l.closed) > 0 && l.closed[len(l.closed)-1].number > l.marked)
	if isNeeded {
		l.marked = l.cut()
	}
	covers := l.marked
	l.shelf.mu.Unlock()
	if !isNeeded {
		return
	}
	var marker Event
	if enqueueMarker(l.queue, nil, &marker) != nil || marker == 0 {
		l.finishInBackground(false)
		return
	}
	l.shelf.mu.Lock()
	defer l.shelf.mu.Unlock()
	l.watched = append(l.watched, &loan{number: covers, event: marker, isMarker: true})
}

// finishInBackground waits for the queue where a marker cannot tell that it has
// drained. After a command has failed, even a Finish that fails has waited.
func (l *ledger) finishInBackground(afterFailure bool) {
	l.needsEvents.Store(true)
	findLedger(l.queue) // as one more user, for the goroutine
	covers := l.beginWait()
	go func() {
		err := callOn(&ownFinish, l.queue)
		l.endWait(covers, err == nil || afterFailure)
		l.leave()
	}()
}
