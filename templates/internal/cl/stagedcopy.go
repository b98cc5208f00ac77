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

	// The chunks go through the area's own queue. On the program's, a marker shows when it is the transfer's turn,
	// and a second one holds up the commands that other goroutines enqueue meanwhile.
	c := ownCreateUserEvent.beginWith(uintptr(s.context))
	gate, err := createHandle[Event](c)
	if c.end(); err != nil {
		return false, nil
	}
	defer openGate(gate)
	var turn Event
	if enqueueMarker(queue, nil, &turn) != nil {
		return false, nil
	}
	defer ReleaseEvent(turn) //nolint:errcheck // the transfer's result is what counts
	if enqueueMarker(queue, []Event{gate}, nil) != nil {
		return false, nil
	}
	if err := turn.block(fn); err != nil {
		return isCode(err, _CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST), err // the plain call would have been aborted too
	}
	return area.run(&stagedCopy{fn: fn, mem: s.mem, offset: s.offset, host: host}), nil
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
