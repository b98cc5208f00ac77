package cl

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"unsafe"
)

// Bytes returns the memory of a slice as bytes, with no copy. Transfers and
// buffers take their host memory this way:
//
//	err := cl.EnqueueReadBuffer(queue, buffer, true, 0, cl.Bytes(floats), nil, nil)
//
// It panics if T holds strings, slices, maps or Go pointers, or is a struct that
// lacks the padding that it has on a device. There, each vector and each number starts
// at a multiple of its size.
func Bytes[T any](elements []T) []byte {
	return bytesAt(unsafe.Pointer(unsafe.SliceData(elements)), uintptr(len(elements))*plainSize[T]("Bytes", len(elements)))
}

// View returns bytes, such as those of a mapped buffer, as a slice of T, with no copy.
// It panics if [Bytes] would refuse T, or if data is not a whole number of aligned
// elements.
func View[T any](data []byte) []T {
	var element T
	size, first := plainSize[T]("View", len(data)/max(int(unsafe.Sizeof(element)), 1)), unsafe.Pointer(unsafe.SliceData(data))
	if len(data) == 0 {
		return nil
	}
	if t := reflect.TypeFor[T](); uintptr(len(data))%size != 0 || uintptr(first)%uintptr(t.Align()) != 0 {
		panic(fmt.Sprintf("cl: View: %d bytes at %p are not aligned, whole elements of %v", len(data), first, t))
	}
	return unsafe.Slice((*T)(first), uintptr(len(data))/size)
}

// ViewAt returns the n elements at an address, such as one from an SVM or USM
// allocation, as a slice. It panics if [Bytes] would refuse T.
func ViewAt[T any](address unsafe.Pointer, n int) []T {
	plainSize[T]("ViewAt", n)
	return unsafe.Slice((*T)(address), n)
}

// hostAlignment is a page. It covers every vector, and drivers ask for no more to use memory in place.
const hostAlignment = 4096

// MakeAligned is like make([]T, n), but the slice starts at a multiple of 4096 bytes. Use it
// for the memory behind MEM_USE_HOST_PTR: a kernel may crash on vectors that are not aligned
// to their size, and Go does not align them so. It panics if [Bytes] would refuse T.
func MakeAligned[T any](n int) []T {
	size := byteCount(plainSize[T]("MakeAligned", n)).times(uint(n)).plus(hostAlignment)
	if n < 0 || size > math.MaxInt {
		panic(fmt.Sprintf("cl: MakeAligned: the length %d is out of range", n))
	}
	memory := make([]byte, size)
	start := uintptr(unsafe.Pointer(&memory[0]))
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[alignUp(start, hostAlignment)-start])), n)
}

// plainSize returns the size of T, and panics if a device would misread n of them in a row.
func plainSize[T any](function string, n int) uintptr {
	t := reflect.TypeFor[T]()
	if fault := checkLayout(t, onDevice); fault != nil {
		// The padding at a struct's end only places the next one, so a single struct does without it.
		if n > 1 || t.Kind() != reflect.Struct || fault.problem != lacksFinalPadding || fault.field != "" || !isPlain(t) {
			panic("cl: " + function + ": " + fault.describe(t))
		}
	}
	return t.Size()
}

// mapped returns the memory that a map function gave.
func mapped(address uintptr, size byteCount) []byte {
	if address == 0 || size > byteCount(^uint(0)>>1) {
		return nil
	}
	noteMapping(address, uintptr(size))
	return bytesAt(foreign(address), uintptr(size))
}

// takePins takes the pins away from the call, so that the memory stays pinned after
// the call ends.
func (c *call) takePins() *runtime.Pinner {
	pins := c.pins
	clear(c.pinned)
	c.pins, c.pinned = nil, c.pinned[:0]
	if pins == nil {
		return new(runtime.Pinner)
	}
	return pins
}

// keepUntilDestroyed keeps the memory behind a memory object pinned and alive
// until the driver destroys it, or for good if the driver will not say when.
func (c *call) keepUntilDestroyed(mem Mem) {
	pins, used := c.takePins(), c.hostSlices
	c.hostSlices = nil
	letGo := func(callbackArgs) {
		pins.Unpin()
		leaveHostSlices(used)
	}
	watch := ownSetMemDestructor.beginWith(uintptr(mem))
	defer watch.end()
	watch.callback(true, 1, letGo)
	if watch.status() != nil {
		registerCallback(registration{run: letGo}) // never called: it only holds the pins
	}
}
