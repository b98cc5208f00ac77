package cl

import (
	"slices"
	"sync"
	"sync/atomic"
)

// ledger keeps the loans of one queue. It keeps the queue alive for the reaper, and
// ends when it has no loans and the queue is idle or released.
//
// An event and a callback for each transfer would cost several times the transfer. So
// commands share a loan, which ends when a later call proves that they have ended:
// Finish, a blocking read, or a marker that the reaper enqueues. Where no marker can
// be used, each command has a loan and an event of its own.
type ledger struct {
	shelf *shelf // whose lock guards the fields below
	queue CommandQueue
	driverTraits
	retained bool
	context  Context // the queue's, if that is retained, so that no other queue can get its handle

	users   int     // goroutines that have found the ledger, and not yet left it
	waiters int     // calls that are waiting for all of the queue
	count   uint64  // of the loans so far
	open    *loan   // the one that commands with no event are added to
	closed  []*loan // further ones with no event, oldest first
	watched []*loan // those with an event
	mayEnd  bool    // the queue is idle or released; ending after each batch would slow small ones by a tenth

	reaping
}

// shelf holds some of the ledgers, so that goroutines with a queue each seldom share a lock.
type shelf struct {
	mu       sync.Mutex
	ledgers  map[CommandQueue]*ledger
	enqueues atomic.Int64 // see enqueueCounted
	_        [40]byte     // to a cache line
}

var (
	shelves [64]shelf
	ledgers = sync.Pool{New: func() any { return new(ledger) }}
)

func shelfOf(queue CommandQueue) *shelf {
	const goldenRatio = 0x9E3779B97F4A7C15
	return &shelves[uint64(queue)*goldenRatio>>58]
}

// findLedger returns a queue's ledger, which the caller must leave, or nil if it has none.
func findLedger(queue CommandQueue) *ledger {
	s := shelfOf(queue)
	s.mu.Lock()
	defer s.mu.Unlock()
	l := s.ledgers[queue]
	if l != nil {
		l.users++
	}
	return l
}

// openLedger is like findLedger, but starts a ledger where there is none.
func openLedger(queue CommandQueue) *ledger {
	if l := findLedger(queue); l != nil {
		return l
	}
	s, l := shelfOf(queue), ledgers.Get().(*ledger)
	*l = ledger{shelf: s, queue: queue, users: 1, closed: l.closed[:0], watched: l.watched[:0]}
	if queue != 0 {
		l.driverTraits = traitsOfQueue(queue)
		// Intel's runtime hangs if a command fails while a marker waits on an out-of-order queue.
		l.hasMarkers = l.hasMarkers && isInOrder(queue)
		l.retained = !l.isSerial && callOn(&ownRetainQueue, queue) == nil
	}
	if l.retained {
		l.context = contextOf(&clGetCommandQueueInfo, queue, _CL_QUEUE_CONTEXT)
	}
	s.mu.Lock()
	if s.ledgers[queue] != nil { // another goroutine was quicker
		s.mu.Unlock()
		l.discard()
		return openLedger(queue)
	}
	if s.ledgers == nil {
		s.ledgers = map[CommandQueue]*ledger{}
	}
	s.ledgers[queue] = l
	s.mu.Unlock()
	watchLedger(l)
	return l
}

// isEmpty needs the lock.
func (l *ledger) isEmpty() bool { return !l.hasLoanUpTo(l.count) }

// hasLoanUpTo needs the lock.
func (l *ledger) hasLoanUpTo(number uint64) bool {
	return l.open != nil && l.open.number <= number ||
		len(l.closed) > 0 && l.closed[0].number <= number ||
		len(l.watched) > 0 && l.watched[0].number <= number
}

func (l *ledger) hasLoans() bool {
	l.shelf.mu.Lock()
	defer l.shelf.mu.Unlock()
	return !l.isEmpty()
}

// endLedgerSoon lets go of a queue as soon as it has no loans, so that the program's own release destroys it.
func endLedgerSoon(queue CommandQueue) {
	if l := findLedger(queue); l != nil {
		l.shelf.mu.Lock()
		l.mayEnd = true
		l.shelf.mu.Unlock()
		l.leave()
	}
}

// leave ends one use of the ledger.
func (l *ledger) leave() {
	l.shelf.mu.Lock()
	l.users--
	if l.isEmpty() {
		l.needsEvents.Store(false)
	}
	isDone := l.users == 0 && l.isEmpty() && (l.mayEnd || !l.retained)
	if isDone {
		delete(l.shelf.ledgers, l.queue)
	}
	l.shelf.mu.Unlock()
	if isDone {
		if l.isSerial {
			serialLedgers.Add(-1)
		}
		l.discard()
	}
}

func (l *ledger) discard() {
	if l.retained {
		_ = callOn(&ownReleaseQueue, l.queue)
	}
	ledgers.Put(l)
}

// lendAndLeave records a command that has been enqueued. The ledger takes over a reference to its event, if there is one.
func (l *ledger) lendAndLeave(c *call, event Event) {
	l.shelf.mu.Lock()
	defer l.shelf.mu.Unlock()
	target := l.open
	if target == nil || event != 0 {
		target = loans.Get().(*loan)
		l.count++
		if target.number, target.event = l.count, event; event != 0 {
			l.watched = append(l.watched, target)
		} else {
			l.open = target
		}
	}
	target.add(c)
	l.users-- // leave would do no more, as the ledger is not empty
}

// cut returns a number that covers the loans of all commands so far, and of no later one.
// The caller holds the lock.
func (l *ledger) cut() uint64 {
	if l.open != nil {
		l.closed, l.open = append(l.closed, l.open), nil
	}
	l.count++
	return l.count
}

func (l *ledger) beginWait() (covers uint64) {
	l.shelf.mu.Lock()
	defer l.shelf.mu.Unlock()
	l.waiters++
	return l.cut()
}

func (l *ledger) endWait(covers uint64, succeeded bool) {
	l.shelf.mu.Lock()
	l.waiters--
	if !succeeded {
		l.marked = 0 // so that the loans get another marker
	}
	l.shelf.mu.Unlock()
	if succeeded {
		l.repayUpTo(covers)
	}
}

// repayUpTo repays without the lock, because a driver may call back into the package from any of its functions.
func (l *ledger) repayUpTo(number uint64) {
	ended := make([]*loan, 0, 8)
	takeIfEnded := func(candidate *loan) bool {
		if candidate.number <= number {
			ended = append(ended, candidate)
		}
		return candidate.number <= number
	}
	l.shelf.mu.Lock()
	l.closed, l.watched = slices.DeleteFunc(l.closed, takeIfEnded), slices.DeleteFunc(l.watched, takeIfEnded)
	l.shelf.mu.Unlock()
	for _, each := range ended {
		each.repay()
	}
}
