package cl

import (
	"bytes"
	"unsafe"
)

var (
	ownReadBuffer  = function{name: "clEnqueueReadBuffer", slot: 48, readsBack: true}
	ownWriteBuffer = function{name: "clEnqueueWriteBuffer", slot: 49}
	ownFillBuffer  = function{name: "clEnqueueFillBuffer", slot: 102}
)

// Write copies values to the start of the buffer. The slice may be changed as soon as it returns.
func (b *Buffer[T]) Write(queue CommandQueue, values []T) error { return b.WriteAt(queue, 0, values) }

// WriteAt is like Write, for the elements from start on.
func (b *Buffer[T]) WriteAt(queue CommandQueue, start int, values []T) error {
	return b.transfer(&ownWriteBuffer, queue, start, values)
}

// Read copies the first len(values) elements into values, and waits until they are there.
func (b *Buffer[T]) Read(queue CommandQueue, values []T) error { return b.ReadAt(queue, 0, values) }

// ReadAt is like Read, for the elements from start on.
func (b *Buffer[T]) ReadAt(queue CommandQueue, start int, values []T) error {
	return b.transfer(&ownReadBuffer, queue, start, values)
}

func (b *Buffer[T]) transfer(fn *function, queue CommandQueue, start int, values []T) error {
	span, err := b.use(start, len(values))
	if err != nil {
		return err
	}
	defer span.leave()
	if len(values) == 0 {
		return nil
	}
	return transferBlocking(fn, queue, span.mem, span.offset, uncheckedBytes(values))
}

func transferBlocking(fn *function, queue CommandQueue, mem Mem, offset uintptr, host []byte) error {
	c := fn.begin()
	defer c.end()
	c.word(uintptr(queue))
	c.word(uintptr(mem))
	c.bool(true)
	c.word(offset)
	c.word(uintptr(len(host)))
	c.bytes(host)
	c.count(0)
	c.word(0)
	c.passEvent(queue, false, true)
	return c.status()
}

// Fill sets every element to value, and waits until that is done.
func (b *Buffer[T]) Fill(queue CommandQueue, value T) error {
	return b.FillAt(queue, 0, b.Len(), value)
}

// FillAt is like Fill, for n elements from start on.
func (b *Buffer[T]) FillAt(queue CommandQueue, start, n int, value T) error {
	span, err := b.use(start, n)
	if err != nil {
		return err
	}
	defer span.leave()
	if n == 0 {
		return nil
	}
	element := bytesAt(unsafe.Pointer(&value), unsafe.Sizeof(value))
	if pattern := patternOf(element); pattern != nil {
		if platform, err := queue.platform(); err == nil && platform.isAtLeast(1, 2) {
			return span.fillOnDevice(queue, pattern)
		}
	}
	return span.fillFromHost(queue, element)
}

// patternOf returns the bytes that an element repeats, if their number is one that
// clEnqueueFillBuffer takes: a power of two, up to 128.
func patternOf(element []byte) []byte {
	size := min(len(element)&-len(element), 128)
	if !bytes.Equal(element[size:], element[:len(element)-size]) {
		return nil
	}
	return element[:size]
}

func (s bufferSpan) fillOnDevice(queue CommandQueue, pattern []byte) error {
	c := ownFillBuffer.begin()
	defer c.end()
	c.word(uintptr(queue))
	c.word(uintptr(s.mem))
	passList(c, pattern)
	c.word(uintptr(len(pattern)))
	c.word(s.offset)
	c.word(s.size)
	c.count(0)
	c.word(0)
	done := passResult[Event](c)
	if err := c.status(); err != nil {
		return err
	}
	defer ReleaseEvent(*done) //nolint:errcheck // the fill's result is what counts
	return done.block()
}

func (s bufferSpan) fillFromHost(queue CommandQueue, element []byte) error {
	const chunkSize = 4 << 20
	chunk := bytes.Repeat(element, max(1, int(min(s.size, chunkSize))/len(element)))
	for s.size > 0 {
		size := min(s.size, uintptr(len(chunk)))
		if err := transferBlocking(&ownWriteBuffer, queue, s.mem, s.offset, chunk[:size]); err != nil {
			return err
		}
		s.offset, s.size = s.offset+size, s.size-size
	}
	return nil
}
