package cl

import (
	"cmp"
	"sync"
	"sync/atomic"
	"unsafe"
)

// stagedCopy is one transfer between host memory and a buffer.
type stagedCopy struct {
	fn     *function // ownReadBuffer or ownWriteBuffer
	mem    Mem
	offset uintptr
	host   []byte

	claimed atomic.Uintptr // the bytes that workers have taken on
	failed  atomic.Bool
}

// transferStaged reports whether it has dealt with a transfer, and if so with which result.
func (s bufferSpan) transferStaged(fn *function, queue CommandQueue, host []byte) (isDone bool, _ error) {
	device, deviceErr := GetInfo(queue, _CL_QUEUE_DEVICE)
	flags, flagsErr := GetInfo(s.mem, _CL_MEM_FLAGS)
	if cmp.Or(deviceErr, flagsErr) != nil || flags&memOnHostFlags != 0 {
		return false, nil
	}
	area := stagingFor(s.context, device, host, 1)
	if area == nil {
		return false, nil
	}
	defer area.leave()

	for range 2 { // the first try has waited for the commands before it, so the second may find the queue quiet
		gate, err := holdQueue(fn, s.context, queue)
		if err != nil {
			return isCode(err, _CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST), err // the plain call would have been aborted too
		}
		if gate != 0 {
			isDone = area.run(&stagedCopy{fn: fn, mem: s.mem, offset: s.offset, host: host})
			openGate(gate)
			break
		}
	}
	return isDone, nil
}

// holdQueue gives a transfer its place in the program's queue, as the chunks go through the area's own. One marker
// shows when it is the transfer's turn. A second one holds up all later commands until the caller opens the gate.
// The gate is 0 if another goroutine may have put a command between the two, as that would run during the transfer.
func holdQueue(fn *function, context Context, queue CommandQueue) (gate Event, err error) {
	c := ownCreateUserEvent.beginWith(uintptr(context))
	gate, err = createHandle[Event](c)
	if c.end(); err != nil {
		return 0, err
	}
	var turn Event
	enqueues := &shelfOf(queue).enqueues
	before := enqueues.Load()
	if err = enqueueMarker(queue, nil, &turn); err == nil {
		defer ReleaseEvent(turn) //nolint:errcheck // the transfer's result is what counts
		err = enqueueMarker(queue, []Event{gate}, nil)
	}
	wasAlone := before%enqueueBegun == 0 && enqueues.Load() == before+2*enqueueBegun
	if err == nil {
		err = turn.block(fn)
	}
	if err != nil || !wasAlone {
		openGate(gate)
		return 0, err
	}
	return gate, nil
}

// A shelf's count of enqueues is a sum of these: one for each call so far, and one for each that has not returned.
const enqueueBegun, enqueueUnderWay = 1 << 32, 1

// enqueueCounted runs a function that enqueues a command, in a way that holdQueue notices.
func (c *call) enqueueCounted() uintptr {
	enqueues := &shelfOf(CommandQueue(c.args.words[0])).enqueues
	enqueues.Add(enqueueBegun + enqueueUnderWay)
	result := invoke(c.address, &c.args)
	enqueues.Add(-enqueueUnderWay)
	return result
}

// openGate tries more than once, because a gate that stays shut would stop the program's queue for good.
func openGate(gate Event) {
	for isOpen, tries := false, 0; !isOpen && tries < 3; tries++ {
		c := ownSetUserEventStatus.beginWith(uintptr(gate))
		c.uint32(_CL_COMPLETE)
		isOpen = c.status() == nil
		c.end()
	}
	_ = ReleaseEvent(gate)
}

// createStaged is BufferOf by staging. It returns 0 if it has not made the buffer.
func createStaged(context Context, flags MemFlags, host []byte) Mem {
	const weight = 8 // NVIDIA's driver fills a new buffer that much slower than it writes to one
	devices, _ := GetInfo(context, _CL_CONTEXT_DEVICES)
	if len(devices) != 1 || flags&(memOnHostFlags|_CL_MEM_HOST_READ_ONLY|_CL_MEM_HOST_NO_ACCESS) != 0 {
		return 0
	}
	area := stagingFor(context, devices[0], host, weight)
	if area == nil {
		return 0
	}
	defer area.leave()
	c := ownCreateBuffer.beginWith(uintptr(context))
	defer c.end()
	c.uint64(uint64(flags &^ MEM_COPY_HOST_PTR))
	c.words(uintptr(len(host)), 0)
	mem, err := createHandle[Mem](c)
	if err == nil && !area.run(&stagedCopy{fn: &ownWriteBuffer, mem: mem, host: host}) {
		_ = callOn(&ownReleaseMem, mem)
		return 0
	}
	return mem
}

// run reports whether the whole copy has been made. None of its commands still runs afterwards.
func (a *stagingArea) run(s *stagedCopy) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.open() != nil {
		s.failed.Store(true)
	}
	var workers sync.WaitGroup
	share := 2 * int(stagingLimits.chunk)
	for at := 0; at < len(a.memory.bytes) && at/2 < len(s.host); at += share { // no more workers than chunks
		workers.Go(func() { s.work(a.queue, a.memory.bytes[at:at+share]) })
	}
	workers.Wait()
	if s.failed.Load() {
		a.close()
		staging.Lock()
		a.passed = 0 // so that a failure that lasts does not slow down every transfer
		staging.Unlock()
	}
	return !s.failed.Load()
}

// stagedChunk is a piece of a transfer on its way.
type stagedChunk struct {
	pinned, host []byte
	done         Event // 0 if there is none
}

// work takes on chunks until none is left. It copies one half of its memory while the other is on its way.
func (s *stagedCopy) work(queue CommandQueue, pinned []byte) {
	size := uintptr(len(pinned) / 2)
	this, other := &stagedChunk{pinned: pinned[:size]}, &stagedChunk{pinned: pinned[size:]}
	for !s.failed.Load() {
		start := s.claimed.Add(size) - size
		if start >= uintptr(len(s.host)) {
			break
		}
		this.host = s.host[start:min(start+size, uintptr(len(s.host)))]
		s.begin(this, queue, start)
		s.finish(other)
		this, other = other, this
	}
	s.finish(other)
}

func (s *stagedCopy) begin(chunk *stagedChunk, queue CommandQueue, start uintptr) {
	if s.fn == &ownWriteBuffer {
		copy(chunk.pinned, chunk.host)
	}
	c := s.fn.beginWith(uintptr(queue), uintptr(s.mem))
	defer c.end()
	c.bool(false)
	c.words(s.offset+start, uintptr(len(chunk.host)), uintptr(unsafe.Pointer(&chunk.pinned[0])))
	if c.submit(Order{Done: &chunk.done}) != nil || callOn(&ownFlush, queue) != nil {
		s.failed.Store(true)
	}
}

func (s *stagedCopy) finish(chunk *stagedChunk) {
	if chunk.done == 0 {
		return
	}
	if chunk.done.block(s.fn) != nil {
		s.failed.Store(true)
	} else if s.fn == &ownReadBuffer {
		copy(chunk.host, chunk.pinned)
	}
	_ = ReleaseEvent(chunk.done)
	chunk.done = 0
}
