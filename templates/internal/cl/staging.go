package cl

import (
	"runtime"
	"slices"
	"sync"
	"time"
	"unsafe"
)

// A driver copies ordinary memory through a small pinned area of its own, on one thread. Staging does that on
// several goroutines, through an area that the package keeps while it is in use. Whenever staging
// does not do a transfer, or fails in it, the caller makes the plain call, which also gives the driver's own error.

// stagingLimits come from measurements on an NVIDIA H200.
var stagingLimits = struct {
	smallest, chunk uintptr
	// payoff is how many bytes must pass before an area has saved the time that it takes to make one.
	payoff                  uint64
	fewestCores, maxWorkers int
	maxAreas                int
	idleTime                time.Duration
}{
	smallest: 16 << 20, chunk: 1 << 20, payoff: 256 << 20,
	fewestCores: 4, maxWorkers: 12, maxAreas: 4, idleTime: 2 * time.Second,
}

// stagingArea is the staging of one device in one context.
type stagingArea struct {
	context Context
	device  Device

	// The lock of staging guards these.
	users  int
	passed uint64 // bytes, by either path
	idle   *time.Timer

	mu     sync.Mutex // held for a whole transfer, as one is enough to fill the bus
	queue  CommandQueue
	memory pinnedMemory
}

var staging struct {
	sync.Mutex
	areas []*stagingArea
	// mappings are the latest large ones. Such memory is pinned already, so nothing beats the plain call.
	mappings    [32]addressRange
	nextMapping int
}

type addressRange struct{ start, size uintptr }

func noteMapping(address, size uintptr) {
	if size >= stagingLimits.smallest {
		staging.Lock()
		defer staging.Unlock()
		staging.mappings[staging.nextMapping] = addressRange{address, size}
		staging.nextMapping = (staging.nextMapping + 1) % len(staging.mappings)
	}
}

// stagingFor returns the area to move host through, which the caller must leave, or nil if staging would not pay.
// The weight says how much slower than a plain write the alternative is.
func stagingFor(context Context, device Device, host []byte, weight uint64) *stagingArea {
	platform, err := device.platform()
	if err != nil || !traitsOf(platform).gainsByStaging || runtime.GOMAXPROCS(0) < stagingLimits.fewestCores {
		return nil
	}
	staging.Lock()
	defer staging.Unlock()
	address := uintptr(unsafe.Pointer(&host[0]))
	if hostSliceAt(unsafe.Pointer(&host[0])) != nil ||
		slices.ContainsFunc(staging.mappings[:], func(m addressRange) bool { return address-m.start < m.size }) {
		return nil
	}
	at := slices.IndexFunc(staging.areas, func(a *stagingArea) bool { return a.context == context && a.device == device })
	if at < 0 {
		if at = len(staging.areas); at == stagingLimits.maxAreas {
			return nil
		}
		staging.areas = append(staging.areas, &stagingArea{context: context, device: device})
		staging.areas[at].idle = time.AfterFunc(stagingLimits.idleTime, staging.areas[at].endIfIdle)
	}
	area := staging.areas[at]
	if area.passed += weight * uint64(len(host)); area.passed < stagingLimits.payoff {
		area.idle.Reset(stagingLimits.idleTime)
		return nil
	}
	area.users++
	return area
}

func (a *stagingArea) leave() {
	staging.Lock()
	defer staging.Unlock()
	a.users--
	a.idle.Reset(stagingLimits.idleTime)
}

func (a *stagingArea) endIfIdle() {
	staging.Lock()
	isIdle := a.users == 0
	if isIdle {
		staging.areas = slices.DeleteFunc(staging.areas, func(other *stagingArea) bool { return other == a })
	}
	staging.Unlock()
	if isIdle {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.close()
	}
}

// open makes the area's queue and memory, unless it has them. Each worker has two chunks.
func (a *stagingArea) open() (err error) {
	if a.queue != 0 {
		return nil
	}
	if a.queue, err = NewQueue(a.context, a.device); err != nil {
		return err
	}
	workers := min(runtime.GOMAXPROCS(0), stagingLimits.maxWorkers)
	a.memory, err = newPinnedMemory(a.queue, 2*uintptr(workers)*stagingLimits.chunk)
	return err
}

// close waits for the area's commands, and gives back what it has.
func (a *stagingArea) close() {
	if a.memory.mem != 0 {
		_ = callOn(&ownFinish, a.queue)
		_ = a.memory.release()
	}
	if a.queue != 0 {
		_ = callOn(&ownReleaseQueue, a.queue)
	}
	a.queue, a.memory = 0, pinnedMemory{}
}
