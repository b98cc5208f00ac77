package cl

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"sync/atomic"
	"unsafe"
)

// Buffer is device memory that holds elements of type T. All its sizes and offsets count
// elements. Its methods are safe to call from many goroutines.
//
// T must have OpenCL's layout on every target. It may be a number of a fixed size, a vector,
// or an array or a struct of those, with all padding written out.
//
// A nil *Buffer is empty, and a kernel gets NULL for an empty buffer.
type Buffer[T any] struct {
	_    [0]*T // so that no conversion changes the type of the elements
	core bufferCore
}

// bufferCore is the part of a Buffer that does not depend on T.
type bufferCore struct {
	life    sharedLifetime
	mem     Mem // 0 if the length is, as OpenCL has no empty buffers
	length  int
	context Context
	serial  uint64 // unlike a handle, it is never used again
	whole   Mem    // what a part was cut from, retained so that further parts can be
}

var bufferSerials atomic.Uint64

func wrapBuffer[T any](context Context, mem Mem, length int) *Buffer[T] {
	return &Buffer[T]{core: bufferCore{mem: mem, length: length, context: context, serial: bufferSerials.Add(1)}}
}

// NewBuffer returns a buffer of n elements, whose values are undefined.
func NewBuffer[T any](context Context, flags MemFlags, n int) (*Buffer[T], error) {
	return createTypedBuffer[T](context, flags, n, nil)
}

// BufferOf returns a buffer that holds a copy of values.
//
// If flags has MEM_USE_HOST_PTR, it makes no copy. The buffer then uses the slice's own memory,
// which must be aligned as a kernel expects. [MakeAligned] gives such memory.
func BufferOf[T any](context Context, flags MemFlags, values []T) (*Buffer[T], error) {
	if flags&MEM_USE_HOST_PTR == 0 {
		flags |= MEM_COPY_HOST_PTR
	}
	return createTypedBuffer(context, flags, len(values), values)
}

func createTypedBuffer[T any](context Context, flags MemFlags, n int, host []T) (*Buffer[T], error) {
	t := reflect.TypeFor[T]()
	if err := checkElementType(t); err != nil {
		return nil, err
	}
	size := byteCount(t.Size()).times(uint(n))
	if n < 0 || size > math.MaxUint || size == math.MaxUint64 {
		return nil, fmt.Errorf("cl: a buffer cannot have %d elements of %v: %w", n, t, _CL_INVALID_BUFFER_SIZE)
	}
	if n == 0 {
		return wrapBuffer[T](context, 0, 0), nil
	}
	inPlace := flags&MEM_USE_HOST_PTR != 0
	if inPlace {
		if err := checkHostAlignment(t, uintptr(unsafe.Pointer(unsafe.SliceData(host)))); err != nil {
			return nil, err
		}
	}
	if bytes := uncheckedBytes(host); uintptr(len(bytes)) >= stagingLimits.smallest {
		if mem := createStaged(context, flags, bytes); mem != 0 {
			return wrapBuffer[T](context, mem, n), nil
		}
	}
	c := ownCreateBuffer.beginWith(uintptr(context))
	defer c.end()
	c.uint64(uint64(flags))
	c.word(uintptr(size))
	c.optionalBytes(uncheckedBytes(host))
	mem, err := createHandle[Mem](c)
	if err != nil {
		return nil, withSubject(err, fmt.Sprintf("%d elements of %v", n, t))
	}
	if inPlace {
		c.keepUntilDestroyed(mem)
	}
	return wrapBuffer[T](context, mem, n), nil
}

// checkHostAlignment checks host memory that kernels will use in place.
func checkHostAlignment(t reflect.Type, address uintptr) error {
	if align := onDevice.align(t); address%align != 0 {
		return fmt.Errorf("cl: with MEM_USE_HOST_PTR, a slice of %v must start at a multiple of %d bytes; "+
			"make it with MakeAligned: %w", t, align, INVALID_VALUE)
	}
	return nil
}

// BufferFromMem returns a typed buffer for one that was made in another way, such as one
// that is shared with OpenGL. It retains mem, so release both.
func BufferFromMem[T any](mem Mem) (*Buffer[T], error) {
	t := reflect.TypeFor[T]()
	if err := checkElementType(t); err != nil {
		return nil, err
	}
	kind, err := GetInfo(mem, _CL_MEM_TYPE)
	if err != nil {
		return nil, err
	}
	if kind != _CL_MEM_OBJECT_BUFFER {
		return nil, fmt.Errorf("cl: the memory object is an image or a pipe, not a buffer: %w", _CL_INVALID_MEM_OBJECT)
	}
	size, err := GetInfo(mem, _CL_MEM_SIZE)
	if err != nil {
		return nil, err
	}
	length := size / uint(t.Size())
	if size%uint(t.Size()) != 0 || uint64(length) > math.MaxInt {
		return nil, fmt.Errorf("cl: a buffer of %d bytes cannot be read as elements of %v, which have %d bytes: %w",
			size, t, t.Size(), _CL_INVALID_BUFFER_SIZE)
	}
	address, _ := GetInfo(mem, _CL_MEM_HOST_PTR) // 0 without MEM_USE_HOST_PTR
	if err := checkHostAlignment(t, address); err != nil {
		return nil, err
	}
	context, err := GetInfo(mem, _CL_MEM_CONTEXT)
	if err == nil {
		err = callOn(&ownRetainMem, mem)
	}
	if err != nil {
		return nil, err
	}
	buffer := wrapBuffer[T](context, mem, int(length))
	whole, _ := GetInfo(mem, _CL_MEM_ASSOCIATED_MEMOBJECT) // OpenCL 1.0 has no parts
	buffer.core.retainWhole(whole)
	return buffer, nil
}

func (b *bufferCore) retainWhole(whole Mem) {
	if whole != 0 && callOn(&ownRetainMem, whole) == nil {
		b.whole = whole
	}
}

func checkElementType(t reflect.Type) error {
	if fault := checkLayout(t, onEveryTarget); fault != nil {
		return fmt.Errorf("cl: a buffer cannot hold this type: %s: %w", fault.describe(t), INVALID_VALUE)
	}
	return nil
}

// uncheckedBytes is Bytes for a type that has been checked before.
func uncheckedBytes[T any](values []T) []byte {
	return bytesAt(unsafe.Pointer(unsafe.SliceData(values)), uintptr(len(values))*unsafe.Sizeof(values[0]))
}

// Len returns the number of elements.
func (b *Buffer[T]) Len() int {
	if b == nil {
		return 0
	}
	return b.core.length
}

// Mem returns the buffer's handle, for the functions that take one. It is borrowed, so do
// not release it. It is 0 if the buffer is empty or has been released.
func (b *Buffer[T]) Mem() Mem {
	if b == nil || b.core.life.hasEnded() {
		return 0
	}
	return b.core.mem
}

// Part returns a buffer that shares n elements with b, from start on. It must be released
// too. The part must start at a multiple of DEVICE_MEM_BASE_ADDR_ALIGN, which counts bits.
func (b *Buffer[T]) Part(start, n int) (*Buffer[T], error) {
	span, err := b.use(start, n)
	if err != nil {
		return nil, err
	}
	defer span.leave()
	if n == 0 {
		return wrapBuffer[T](0, 0, 0), nil
	}
	whole, origin, access, err := span.placeInWhole()
	if err != nil {
		return nil, err
	}
	c := ownCreateSubBuffer.beginWith(uintptr(whole))
	defer c.end()
	c.uint64(access)
	c.uint32(_CL_BUFFER_CREATE_TYPE_REGION)
	passList(c, []uintptr{origin + span.offset, span.size})
	mem, err := createHandle[Mem](c)
	if err != nil {
		return nil, withSubject(err, fmt.Sprintf("the part starts at element %d, which is byte %d", start, span.offset))
	}
	part := wrapBuffer[T](span.context, mem, n)
	part.core.retainWhole(whole)
	return part, nil
}

// placeInWhole returns the buffer to cut parts from, as OpenCL allows no part of a part. It also returns
// where b starts in it, and the flags that give a part the access of b.
func (b *bufferCore) placeInWhole() (whole Mem, origin uintptr, access uint64, err error) {
	if b.whole == 0 {
		return b.mem, 0, 0, nil
	}
	origin, originErr := GetInfo(b.mem, _CL_MEM_OFFSET)
	flags, err := GetInfo(b.mem, _CL_MEM_FLAGS)
	return b.whole, origin, flags & memAccessFlags, errors.Join(originErr, err)
}

// Release gives up the buffer. Calls that are under way and commands that have been
// enqueued still finish. Any later use is an error, and a second Release does nothing.
func (b *Buffer[T]) Release() error {
	if b == nil || !b.core.life.end() {
		return nil
	}
	return b.core.destroy()
}

func (b *bufferCore) leave() {
	if b != nil && b.life.leave() {
		_ = b.destroy() // Release has returned, so there is nobody to tell
	}
}

func (b *bufferCore) destroy() error {
	if b.mem == 0 {
		return nil
	}
	if b.whole != 0 {
		defer callOn(&ownReleaseMem, b.whole) //nolint:errcheck // the program did not ask for this reference
	}
	return callOn(&ownReleaseMem, b.mem)
}

// bufferSpan is some bytes of a buffer that is in use.
type bufferSpan struct {
	*bufferCore  // nil for a nil Buffer
	offset, size uintptr
}

// use begins a use of n elements. The caller must leave the span.
func (b *Buffer[T]) use(start, n int) (bufferSpan, error) {
	switch {
	case start < 0 || n < 0 || n > b.Len()-start:
		return bufferSpan{}, fmt.Errorf("cl: the buffer has %d elements, and the call needs %d from index %d on: %w",
			b.Len(), n, start, INVALID_VALUE)
	case b == nil:
		return bufferSpan{}, nil
	case !b.core.life.enter():
		return bufferSpan{}, fmt.Errorf("cl: the buffer has been released: %w", _CL_INVALID_MEM_OBJECT)
	}
	size := reflect.TypeFor[T]().Size()
	return bufferSpan{&b.core, uintptr(start) * size, uintptr(n) * size}, nil
}
