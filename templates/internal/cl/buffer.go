package cl

import (
	"cmp"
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
//
// A buffer that becomes unreachable is released some time later, unless [Buffer.Mem] was called.
type Buffer[T any] struct {
	_    [0]*T // so that no conversion changes the type of the elements
	core bufferCore
}

// bufferCore is the part of a Buffer that does not depend on T. An image has one too.
type bufferCore struct {
	life    sharedLifetime
	mem     Mem // 0 if the length is, as OpenCL has no empty buffers
	length  int
	context Context
	serial  uint64 // unlike a handle, it is never used again
	whole   Mem    // what a part was cut from, retained so that further parts can be
	isImage bool
}

var bufferSerials atomic.Uint64

func wrapBuffer[T any](context Context, mem Mem, length int) *Buffer[T] {
	return wrapPart[T](context, mem, length, 0)
}

// wrapPart retains whole, unless that is 0.
func wrapPart[T any](context Context, mem Mem, length int, whole Mem) *Buffer[T] {
	b := &Buffer[T]{core: bufferCore{mem: mem, length: length, context: context}}
	if whole != 0 && callOn(&ownRetainMem, whole) == nil {
		b.core.whole = whole
	}
	b.core.begin(byteCount(reflect.TypeFor[T]().Size()).times(uint(length)))
	return b
}

// begin starts the life of an object whose other fields are set.
func (b *bufferCore) begin(size byteCount) {
	b.serial = bufferSerials.Add(1)
	if mem, whole := b.mem, b.whole; mem != 0 {
		b.life.destroyIfForgotten(b.context, size, func() error { return releaseMem(mem, whole) })
	}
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
	size, err := sizeOfElements[T](n)
	if err != nil {
		return nil, err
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
	makeRoom(context, byteCount(size))
	if host != nil && size >= stagingLimits.smallest {
		if mem := createStaged(context, flags, uncheckedBytes(host)); mem != 0 {
			return wrapBuffer[T](context, mem, n), nil
		}
	}
	c := ownCreateBuffer.beginWith(uintptr(context))
	defer c.end()
	c.uint64(uint64(flags))
	c.word(size)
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

// sizeOfElements returns the bytes of n elements, if a buffer can hold them.
func sizeOfElements[T any](n int) (uintptr, error) {
	t := reflect.TypeFor[T]()
	if err := checkElementType(t); err != nil {
		return 0, err
	}
	size := byteCount(t.Size()).times(uint(n))
	if n < 0 || size > math.MaxUint || size == math.MaxUint64 {
		return 0, fmt.Errorf("cl: a buffer cannot have %d elements of %v: %w", n, t, _CL_INVALID_BUFFER_SIZE)
	}
	return uintptr(size), nil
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
	whole, _ := GetInfo(mem, _CL_MEM_ASSOCIATED_MEMOBJECT) // OpenCL 1.0 has no parts
	return wrapPart[T](context, mem, int(length), whole), nil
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
// Go cannot see who holds a handle, so from now on only Release releases the buffer.
func (b *Buffer[T]) Mem() Mem {
	if b == nil {
		return 0
	}
	return b.core.takeHandle()
}

func (b *bufferCore) takeHandle() Mem {
	if b.life.hasEnded() {
		return 0
	}
	b.life.leaveToProgram()
	return b.mem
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
	return wrapPart[T](span.context, mem, n, whole), nil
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
	if b == nil {
		return nil
	}
	return b.core.release()
}

func (b *bufferCore) release() error {
	if !b.life.end() {
		return nil
	}
	return releaseMem(b.mem, b.whole)
}

func (b *bufferCore) leave() {
	if b != nil && b.life.leave() {
		_ = releaseMem(b.mem, b.whole) // Release has returned, so there is nobody to tell
	}
}

func releaseMem(mem, whole Mem) error {
	if mem == 0 {
		return nil
	}
	if whole != 0 {
		defer callOn(&ownReleaseMem, whole) //nolint:errcheck // the program did not ask for this reference
	}
	return callOn(&ownReleaseMem, mem)
}

// noun is for errors.
func (b *bufferCore) noun() string {
	if b.isImage {
		return "image"
	}
	return "buffer"
}

func (b *bufferCore) checkQueue(queue CommandQueue) error {
	if b == nil || b.mem == 0 {
		return nil
	}
	return checkQueue(queue, b.context, b.noun())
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

// useOn is like use, for a command on a queue.
func (b *Buffer[T]) useOn(queue CommandQueue, start, n int) (bufferSpan, error) {
	span, err := b.use(start, n)
	if err == nil {
		if err = span.checkQueue(queue); err != nil {
			span.leave()
		}
	}
	return span, err
}

// overlaps reports whether two spans share a byte, as those of different parts may too.
func (s bufferSpan) overlaps(other bufferSpan) bool {
	if cmp.Or(s.whole, s.mem) != cmp.Or(other.whole, other.mem) {
		return false
	}
	_, origin, _, err := s.placeInWhole()
	_, otherOrigin, _, otherErr := other.placeInWhole()
	start, otherStart := origin+s.offset, otherOrigin+other.offset
	return cmp.Or(err, otherErr) == nil && start < otherStart+other.size && otherStart < start+s.size
}
