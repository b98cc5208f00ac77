package cl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
)

// pinnedMemory is host memory that a device can reach directly. OpenCL gives it only as a mapped buffer.
type pinnedMemory struct {
	bytes []byte
	mem   Mem
	queue CommandQueue // retained, to unmap the buffer on
}

// newPinnedMemory returns size bytes, which must be more than 0. It waits for a command on the queue.
func newPinnedMemory(queue CommandQueue, size uintptr) (pinnedMemory, error) {
	context, err := GetInfo(queue, _CL_QUEUE_CONTEXT)
	if err != nil {
		return pinnedMemory{}, err
	}
	c := ownCreateBuffer.beginWith(uintptr(context))
	defer c.end()
	c.uint64(_CL_MEM_READ_WRITE | _CL_MEM_ALLOC_HOST_PTR)
	c.words(size, 0)
	mem, err := createHandle[Mem](c)
	if err != nil {
		return pinnedMemory{}, err
	}
	if err := callOn(&ownRetainQueue, queue); err != nil {
		return pinnedMemory{}, errors.Join(err, callOn(&ownReleaseMem, mem))
	}
	memory := pinnedMemory{mem: mem, queue: queue}
	if memory.bytes, err = mapBuffer(queue, mem, _CL_MAP_READ|_CL_MAP_WRITE, 0, size); err != nil {
		memory.releaseHandles()
		return pinnedMemory{}, err
	}
	return memory, nil
}

// release does not wait. No command may still use the bytes.
func (p pinnedMemory) release() error {
	c := beginUnmap(p.queue, p.mem, p.bytes)
	defer c.end()
	var unmapped Event
	if err := c.submit(Order{Done: &unmapped}); err != nil {
		p.releaseHandles()
		return err
	}
	letGoAfter(p.queue, unmapped, p.releaseHandles)
	return nil
}

func (p pinnedMemory) releaseHandles() {
	_ = callOn(&ownReleaseMem, p.mem)
	_ = callOn(&ownReleaseQueue, p.queue) // which flushes it
}

func (p pinnedMemory) address() uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(p.bytes))) }

// HostSlice is host memory that the driver has pinned. A GPU transfers it at the full speed of
// the bus, and while kernels run. T must be a type that a [Buffer] can hold.
//
// It is released only by [HostSlice.Release], as Go cannot see who still holds its values.
type HostSlice[T any] struct {
	values []T
	core   hostSliceCore
}

// hostSliceCore is the part of a HostSlice that does not depend on T. Its users are calls and loans.
type hostSliceCore struct {
	life sharedLifetime
	pinnedMemory
}

// hostSlices lets a call find the HostSlice behind the memory that it is given.
var hostSlices struct {
	sync.Mutex                                  // for changes, which replace the list
	byAddress  atomic.Pointer[[]*hostSliceCore] // sorted
}

// NewHostSlice returns n zero elements, for transfers on any queue of the given queue's context.
// It may wait for the commands that the queue has.
func NewHostSlice[T any](queue CommandQueue, n int) (*HostSlice[T], error) {
	size, err := sizeOfElements[T](n)
	if err != nil {
		return nil, err
	}
	host := new(HostSlice[T])
	if n == 0 {
		return host, nil
	}
	if host.core.pinnedMemory, err = newPinnedMemory(queue, size); err != nil {
		return nil, withSubject(err, fmt.Sprintf("a host slice of %d bytes", size))
	}
	clear(host.core.bytes)
	host.values = unsafe.Slice((*T)(unsafe.Pointer(&host.core.bytes[0])), n)
	changeHostSlices(func(all []*hostSliceCore) []*hostSliceCore {
		at, _ := searchHostSlices(all, host.core.address())
		return slices.Insert(all, at, &host.core)
	})
	return host, nil
}

// Values returns the elements, or nil after Release. Do not touch them after Release.
func (h *HostSlice[T]) Values() []T {
	if h == nil || h.core.life.hasEnded() {
		return nil
	}
	return h.values
}

// Release gives up the memory. It does not wait: the memory stays until the transfers
// that use it have ended. A second Release does nothing.
func (h *HostSlice[T]) Release() error {
	if h == nil || h.values == nil || !h.core.life.end() {
		return nil
	}
	return h.core.destroy()
}

func (h *hostSliceCore) destroy() error {
	changeHostSlices(func(all []*hostSliceCore) []*hostSliceCore {
		return slices.DeleteFunc(all, func(each *hostSliceCore) bool { return each == h })
	})
	return h.release()
}

func changeHostSlices(change func([]*hostSliceCore) []*hostSliceCore) {
	hostSlices.Lock()
	defer hostSlices.Unlock()
	changed := change(slices.Clone(orZero(hostSlices.byAddress.Load())))
	hostSlices.byAddress.Store(&changed)
}

func searchHostSlices(all []*hostSliceCore, address uintptr) (at int, found bool) {
	return slices.BinarySearchFunc(all, address, func(h *hostSliceCore, address uintptr) int {
		if address-h.address() < uintptr(len(h.bytes)) {
			return 0
		}
		return cmp.Compare(h.address(), address)
	})
}

// hostSliceAt returns the HostSlice that p points into, or nil.
func hostSliceAt(p unsafe.Pointer) *hostSliceCore {
	if all := hostSlices.byAddress.Load(); all != nil {
		if at, found := searchHostSlices(*all, uintptr(p)); found {
			return (*all)[at]
		}
	}
	return nil
}

// leaveHostSlices ends a use of each, and returns the emptied list.
func leaveHostSlices(used []*hostSliceCore) []*hostSliceCore {
	for i, h := range used {
		if used[i] = nil; h.life.leave() {
			_ = h.destroy() // Release has returned, so there is nobody to tell
		}
	}
	return used[:0]
}
