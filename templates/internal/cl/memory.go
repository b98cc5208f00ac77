package cl

import (
	"fmt"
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
// lacks the padding to align its vectors to their size, as C does.
func Bytes[T any](elements []T) []byte {
	return bytesAt(unsafe.Pointer(unsafe.SliceData(elements)), uintptr(len(elements))*plainSize[T]("Bytes"))
}

// View returns bytes, such as those of a mapped buffer, as a slice of T, with no copy.
// It panics if [Bytes] would refuse T, or if data is not a whole number of aligned
// elements.
func View[T any](data []byte) []T {
	size, first := plainSize[T]("View"), unsafe.Pointer(unsafe.SliceData(data))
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
	plainSize[T]("ViewAt")
	return unsafe.Slice((*T)(address), n)
}

func plainSize[T any](function string) uintptr {
	t := reflect.TypeFor[T]()
	if !isPlain(t) {
		panic(fmt.Sprintf("cl: %s: %v is not %s", function, t, plainTypes))
	}
	return t.Size()
}

// mapped returns the memory that a map function gave.
func mapped(address uintptr, size byteCount) []byte {
	if address == 0 || size > byteCount(^uint(0)>>1) {
		return nil
	}
	return bytesAt(foreign(address), uintptr(size))
}

// These two functions came with OpenCL 1.1, so a generated package may lack them, and
// the runtime declares its own.
var (
	setEventCallback = function{name: "clSetEventCallback"}
	setMemDestructor = function{name: "clSetMemObjectDestructorCallback"}
)

// takePins takes the pins away from the call, so that the memory stays pinned after
// the call ends.
func (c *call) takePins() *runtime.Pinner {
	pins := c.pins
	c.pins = nil
	if pins == nil {
		return new(runtime.Pinner)
	}
	return pins
}

// keepUntilComplete keeps the memory of a non-blocking transfer pinned and alive
// until its event completes. An event that the caller did not ask for is released.
func (c *call) keepUntilComplete(event Event, release bool) {
	pins := c.takePins()
	watch := setEventCallback.begin()
	defer watch.end()
	watch.word(uintptr(event))
	watch.uint32(0) // CL_COMPLETE
	watch.callback(true, 2, func(callbackArgs) { pins.Unpin() })
	if watch.status() != nil {
		// Waiting here could deadlock on a user event that the caller sets later.
		_ = RetainEvent(event)
		go func() {
			_ = WaitForEvents([]Event{event}) // an error also means that the command has ended
			_ = ReleaseEvent(event)
			pins.Unpin()
		}()
	}
	if release {
		_ = ReleaseEvent(event) // an error here does not affect the transfer
	}
}

// keepUntilDestroyed keeps the memory behind a memory object pinned and alive
// until the driver destroys it, or for good if the driver will not say when.
func (c *call) keepUntilDestroyed(mem Mem) {
	pins := c.takePins()
	watch := setMemDestructor.begin()
	defer watch.end()
	watch.word(uintptr(mem))
	watch.callback(true, 1, func(callbackArgs) { pins.Unpin() })
	if watch.status() != nil {
		registerCallback(registration{run: func(callbackArgs) { pins.Unpin() }}) // never called: it only holds the pins
	}
}
