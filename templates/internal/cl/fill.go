package cl

import (
	"bytes"
	"cmp"
)

// Fill sets every element to value, and waits until that is done.
func (b *Buffer[T]) Fill(queue CommandQueue, value T) error {
	return b.FillAt(queue, 0, b.Len(), value)
}

// FillAt is like Fill, for n elements from start on.
func (b *Buffer[T]) FillAt(queue CommandQueue, start, n int, value T) error {
	span, err := b.useOn(queue, start, n)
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
	var done Event
	if err := span.enqueueFill(queue, uncheckedBytes([]T{value}), Order{Done: &done}); err != nil {
		return err
	}
	defer ReleaseEvent(done) //nolint:errcheck // the command's result is what counts
	return done.block(&ownFillBuffer)
}

// EnqueueFill enqueues the setting of n elements from start on to value, and does not wait for it.
// It may take several commands, and then the event is that of the last.
func (b *Buffer[T]) EnqueueFill(queue CommandQueue, start, n int, value T, order Order) error {
	span, err := b.useOn(queue, start, n)
	if err != nil {
		return err
	}
	defer span.leave()
	if err := checkWaitList(&ownFillBuffer, queue, "Order.Wait", order.Wait); err != nil {
		return err
	}
	if n == 0 {
		return enqueueNothing(queue, order)
	}
	return span.enqueueFill(queue, uncheckedBytes([]T{value}), order)
}

func (s bufferSpan) enqueueFill(queue CommandQueue, element []byte, order Order) error {
	pattern := patternOf(element)
	if pattern == nil || s.offset+s.size > fillPatternsEnd || !traitsOfQueue(queue).has12 {
		return s.fillByCopying(queue, element, order)
	}
	c := ownFillBuffer.beginWith(uintptr(queue), uintptr(s.mem))
	defer c.end()
	passList(c, pattern)
	c.words(uintptr(len(pattern)), s.offset, s.size)
	return c.submit(order)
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

// fillByCopying goes through a second buffer, as the flags of the first may forbid writes from the host.
// Each copy waits for the one before, so that the last one's event stands for all on any queue.
func (s bufferSpan) fillByCopying(queue CommandQueue, element []byte, order Order) error {
	const largestCopy = 4 << 20
	source, err := BufferOf(s.context, 0, bytes.Repeat(element, max(1, int(min(s.size, largestCopy))/len(element))))
	if err != nil {
		return err
	}
	var last Event
	for wait := order.Wait; err == nil && s.size > 0; wait = []Event{last} {
		before, piece := last, bufferSpan{s.bufferCore, s.offset, min(s.size, uintptr(source.Len()))}
		if err = piece.enqueueCopy(queue, source.core.mem, 0, Order{wait, &last}); err == nil && before != 0 {
			letGoAfter(queue, before, func() {})
		}
		s.offset, s.size = s.offset+piece.size, s.size-piece.size
	}
	if last == 0 {
		return cmp.Or(err, source.Release())
	}
	if err == nil && order.Done != nil {
		if err = RetainEvent(last); err == nil {
			*order.Done = last
		}
	}
	letGoAfter(queue, last, func() { _ = source.Release() })
	return err
}
