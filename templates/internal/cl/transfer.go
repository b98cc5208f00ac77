package cl

import (
	"bytes"
	"cmp"
	"unsafe"
)

// Write copies values to the start of the buffer. Like Read and Fill, it follows all the
// commands that the queue has, and waits until it is done.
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
	if err := awaitEarlierCommands(queue); err != nil {
		return err
	}
	if span.size >= stagingLimits.smallest {
		if isDone, err := span.transferStaged(fn, queue, uncheckedBytes(values)); isDone {
			return err
		}
	}
	c := fn.beginWith(uintptr(queue), uintptr(span.mem))
	defer c.end()
	c.bool(true)
	c.words(span.offset, span.size)
	c.bytes(uncheckedBytes(values))
	return c.runBlocking(queue)
}

// runBlocking adds the events to a call that enqueues a command, and waits until the command has completed.
func (c *call) runBlocking(queue CommandQueue) error {
	c.count(0)
	c.word(0)
	c.passEvent(queue, false, true)
	return c.status()
}

// awaitEarlierCommands waits for a queue on which the next command could overtake them.
func awaitEarlierCommands(queue CommandQueue) error {
	if isInOrder(queue) && (!userEvents.anyAborted.Load() || !traitsOfQueue(queue).hidesAborts) {
		return nil
	}
	var marker Event
	if traitsOfQueue(queue).hidesAborts && enqueueMarker(queue, nil, &marker) == nil && marker != 0 {
		defer ReleaseEvent(marker) //nolint:errcheck // the commands' result is what counts
		return cmp.Or(callOn(&ownFinish, queue), marker.block(&ownFinish))
	}
	return callOn(&ownFinish, queue)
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
	if err := awaitEarlierCommands(queue); err != nil {
		return err
	}
	element := bytesAt(unsafe.Pointer(&value), unsafe.Sizeof(value))
	pattern := patternOf(element)
	if pattern != nil && span.offset+span.size <= fillPatternsEnd && traitsOfQueue(queue).has12 {
		return span.fillWithPattern(queue, pattern)
	}
	return span.fillByCopying(queue, element)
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

func (s bufferSpan) fillWithPattern(queue CommandQueue, pattern []byte) error {
	c := ownFillBuffer.beginWith(uintptr(queue), uintptr(s.mem))
	defer c.end()
	passList(c, pattern)
	c.words(uintptr(len(pattern)), s.offset, s.size)
	return c.runBlocking(queue)
}

// fillByCopying goes through a second buffer, as the flags of the first may forbid writes from the host.
func (s bufferSpan) fillByCopying(queue CommandQueue, element []byte) error {
	const largestCopy = 4 << 20
	source, err := BufferOf(s.context, 0, bytes.Repeat(element, max(1, int(min(s.size, largestCopy))/len(element))))
	for err == nil && s.size > 0 {
		size := min(s.size, uintptr(source.Len()))
		c := ownCopyBuffer.beginWith(uintptr(queue), uintptr(source.core.mem), uintptr(s.mem), 0, s.offset, size)
		err = c.runBlocking(queue)
		c.end()
		s.offset, s.size = s.offset+size, s.size-size
	}
	return cmp.Or(err, source.Release())
}
