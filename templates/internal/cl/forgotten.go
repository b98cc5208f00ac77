package cl

import (
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"weak"
)

// A buffer, an image or a program that becomes unreachable is released by a cleanup. Go's collector does not
// see the device's memory, and might not run before that is full. So each device has an account of the
// memory that such objects hold, and a collection is started when that has grown enough.

const (
	leastGrowth = 64 << 20 // between two collections, unless the device is nearly full
	// These guess what a driver needs for any object, and for a program.
	objectOverhead, programSize = 1 << 10, 1 << 20
)

// account holds the objects of one device that will be released if they are forgotten.
// A context with several devices uses the account of its first.
type account struct {
	driverTraits
	capacity byteCount
	// needsSweep is set by a cleanup that must not call the driver.
	// Its object is then released when the program next creates one.
	needsSweep atomic.Bool

	mu        sync.Mutex
	objects   map[*forgettable]struct{}
	held      byteCount // by those
	surviving byteCount // what was held after the last collection, with the object that was about to be made
}

// forgettable is all that is needed to release an object, and has no pointer that keeps it alive.
type forgettable struct {
	account *account
	size    byteCount
	owner   weak.Pointer[tether]
	cleanup runtime.Cleanup
	destroy func() error
	closed  sync.Once // the object has been released, or is left to the program
}

// tether is reachable only from its object. The weak pointer goes to it, because one to the object
// itself would be cleared before a finalizer of the program's, which may still use or release the object.
type tether struct{ *forgettable }

// accounts maps each Device to its *account.
var accounts sync.Map

// accountOf returns nil for a context that is not valid.
func accountOf(context Context) *account {
	devices, _ := GetInfo(context, _CL_CONTEXT_DEVICES)
	if len(devices) == 0 {
		return nil
	}
	known, isKnown := accounts.Load(devices[0])
	if !isKnown {
		platform, _ := devices[0].platform()
		capacity, err := GetInfo(devices[0], _CL_DEVICE_GLOBAL_MEM_SIZE)
		if err != nil {
			capacity = math.MaxUint64
		}
		known, _ = accounts.LoadOrStore(devices[0], &account{
			capacity: byteCount(capacity), driverTraits: traitsOf(platform), objects: map[*forgettable]struct{}{},
		})
	}
	return known.(*account)
}

// makeRoom releases the forgotten objects, if that is due before one of the given size is made.
// It returns the context's account, which may be nil.
func makeRoom(context Context, size byteCount) *account {
	a := accountOf(context)
	if a == nil {
		return nil
	}
	if a.needsSweep.Swap(false) {
		a.sweep()
	}
	a.mu.Lock()
	a.surviving = min(a.surviving, a.held.plus(a.capacity/2)) // it may count memory that was refused, or is gone
	isDue, isEmpty := a.held.plus(size) > a.goal(), a.held == 0
	a.mu.Unlock()
	if isDue {
		if !isEmpty {
			runtime.GC()
			a.sweep() // the cleanups may come too late
		}
		a.mu.Lock()
		a.surviving = a.held.plus(size)
		a.mu.Unlock()
	}
	return a
}

// goal is how much may be held before the next collection. As in Go's own heap, that is twice what
// has survived, but here the growth takes at most half of the room that is left. It needs the lock.
func (a *account) goal() byteCount {
	room := a.capacity - min(a.surviving, a.capacity)
	return a.surviving.plus(min(max(a.surviving, leastGrowth), max(room/2, a.capacity/64)))
}

// sweep releases the objects that the collector has found, and waits for any that a cleanup is releasing.
func (a *account) sweep() {
	if a.dropsOperands && userEvents.anyUnset.Load() {
		a.needsSweep.Store(true)
		return
	}
	a.mu.Lock()
	all := slices.Collect(maps.Keys(a.objects))
	a.mu.Unlock()
	for _, f := range all {
		if f.owner.Value() == nil {
			f.release()
		}
	}
}

// destroyIfForgotten arranges for destroy to run when the object that holds l becomes unreachable, so destroy
// must have no pointer to that object. A use keeps the object reachable, as it ends with l.leave.
func (l *sharedLifetime) destroyIfForgotten(context Context, size byteCount, destroy func() error) {
	size = size.plus(objectOverhead)
	a := makeRoom(context, size)
	if a == nil {
		return
	}
	f := &forgettable{account: a, size: size, destroy: destroy}
	l.ifForgotten = &tether{f}
	f.owner, f.cleanup = weak.Make(l.ifForgotten), runtime.AddCleanup(l.ifForgotten, (*forgettable).cleanUp, f)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.objects[f], a.held = struct{}{}, a.held+size
}

// leaveToProgram undoes destroyIfForgotten, as the program has released the object or taken a plain handle.
func (l *sharedLifetime) leaveToProgram() {
	if f := l.ifForgotten; f != nil {
		f.closed.Do(func() {
			f.cleanup.Stop()
			f.leaveAccount()
		})
	}
	runtime.KeepAlive(l)
}

func (f *forgettable) cleanUp() {
	if f.account.isSerial || f.account.dropsOperands {
		f.account.needsSweep.Store(true)
	} else {
		f.release()
	}
}

func (f *forgettable) release() {
	f.closed.Do(func() {
		_ = f.destroy() // there is nobody to tell
		f.leaveAccount()
	})
}

func (f *forgettable) leaveAccount() {
	f.account.mu.Lock()
	defer f.account.mu.Unlock()
	delete(f.account.objects, f)
	f.account.held -= f.size
}
