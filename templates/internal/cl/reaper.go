package cl

import (
	"slices"
	"sync"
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

// reaping is what the reaper keeps in a ledger.
type reaping struct {
	seen         uint64 // the ledger's count at the last look; most loans end before the next one
	flushed      uint64
	marker       Event
	markerCovers uint64
	// needsEvents says that markers do not serve this queue, so further commands get events.
	// Finish alone might never return on a queue that is kept busy.
	needsEvents atomic.Bool
}

// driverTraits say how the end of a driver's commands can be seen.
type driverTraits struct {
	hasMarkers bool
	// isSerial marks Oclgrind, which has no locks and runs commands only inside calls that
	// wait. The reaper must not call it, so those calls end its loans.
	isSerial bool
	// hidesImages marks PoCL, which from version 7 declares the image functions only if
	// __opencl_c_images is defined, and does not define that for OpenCL C 1.2.
	hidesImages bool
	// cachesPrograms marks PoCL, which has a cache of its own. Asking it for a binary makes it
	// compile each kernel for any size of work-group, which takes several times as long as the build.
	cachesPrograms bool
	// overlooksFiles marks rusticl, whose own cache gives an old program after an included file has changed.
	overlooksFiles bool
}

var traitsByPlatform struct {
	sync.RWMutex
	known map[Platform]driverTraits
}

func traitsOfDriver(queue CommandQueue) driverTraits {
	platform, err := queue.platform()
	if err != nil {
		return driverTraits{}
	}
	return traitsOf(platform)
}

func traitsOf(platform Platform) driverTraits {
	cache := &traitsByPlatform
	cache.RLock()
	traits, known := cache.known[platform]
	cache.RUnlock()
	if !known {
		const platformName = 0x0902
		name, _ := GetInfo(platform, Param[Platform, string](platformName))
		traits.isSerial = name == "Oclgrind"
		isPoCL := name == "Portable Computing Language"
		traits.hidesImages, traits.cachesPrograms = isPoCL, isPoCL
		traits.overlooksFiles = name == "rusticl"
		// When the last command of a queue has failed, PoCL completes the next marker at once,
		// though earlier commands still wait.
		traits.hasMarkers = !traits.isSerial && name != "Portable Computing Language" && platform.isAtLeast(1, 2)
		cache.Lock()
		if cache.known == nil {
			cache.known = map[Platform]driverTraits{}
		}
		cache.known[platform] = traits
		cache.Unlock()
	}
	return traits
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
		l.pollMarker()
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

// pollEvents ends each loan whose own event has ended.
func (l *ledger) pollEvents() {
	running := slices.DeleteFunc(l.take(nil, func(candidate *loan) bool { return candidate.event != 0 }), func(candidate *loan) bool {
		status, err := statusOfCommand(candidate.event)
		hasEnded := err == nil && status <= complete
		if hasEnded {
			candidate.repay()
		}
		return hasEnded
	})
	l.shelf.mu.Lock()
	defer l.shelf.mu.Unlock()
	l.closed = append(l.closed, running...)
}

// pollMarker ends the loans before a marker that has completed, and enqueues the next marker.
func (l *ledger) pollMarker() {
	if l.marker != 0 {
		status, err := statusOfCommand(l.marker)
		if err == nil && status > complete {
			return
		}
		_ = ReleaseEvent(l.marker)
		if l.marker = 0; err == nil && status == complete {
			l.repayUpTo(l.markerCovers)
		} else { // a marker fails as soon as one command does, while others may still run
			l.finishInBackground(true)
		}
	}
	l.shelf.mu.Lock()
	all := l.closed
	if l.open != nil {
		all = append(slices.Clip(all), l.open)
	}
	isDue := l.waiters == 0 && l.retained && slices.ContainsFunc(all, func(each *loan) bool { return each.number <= l.seen })
	needsMarker := isDue && slices.ContainsFunc(all, func(each *loan) bool { return each.event == 0 })
	if needsMarker {
		l.markerCovers = l.cut()
	}
	needsFlush := isDue && l.flushed != l.count
	if needsFlush {
		l.flushed = l.count
	}
	l.mayEnd, l.seen = l.mayEnd || l.seen == l.count, l.count
	l.shelf.mu.Unlock()
	if needsMarker {
		if l.marker = newMarker(l.queue); l.marker == 0 {
			l.finishInBackground(false)
		}
	}
	if needsFlush { // a driver need not start a command before this
		_ = callOn(&flushQueue, l.queue)
	}
}

// finishInBackground waits for the queue where a marker cannot tell that it has
// drained. After a command has failed, even a Finish that fails has waited.
func (l *ledger) finishInBackground(afterFailure bool) {
	l.needsEvents.Store(true)
	findLedger(l.queue) // as one more user, for the goroutine
	covers := l.beginWait()
	go func() {
		err := callOn(&finishQueue, l.queue)
		l.endWait(covers, err == nil || afterFailure)
		l.leave()
	}()
}
