package cl

import (
	"fmt"
	"unsafe"
)

// EnqueueWrite enqueues a copy of values to the elements from start on, and does not wait for it. The values are
// kept alive until the command has ended, and must not be changed before then. The values of a [HostSlice] move fastest.
func (b *Buffer[T]) EnqueueWrite(queue CommandQueue, start int, values []T, order Order) error {
	return b.enqueueTransfer(&ownWriteBuffer, queue, start, values, order)
}

// EnqueueRead enqueues a copy of the elements from start on into values, and does not wait for it.
// The values are kept alive until the command has ended, and must not be used before then.
func (b *Buffer[T]) EnqueueRead(queue CommandQueue, start int, values []T, order Order) error {
	return b.enqueueTransfer(&ownReadBuffer, queue, start, values, order)
}

func (b *Buffer[T]) enqueueTransfer(fn *function, queue CommandQueue, start int, values []T, order Order) error {
	span, err := b.use(start, len(values))
	if err != nil {
		return err
	}
	defer span.leave()
	if err := checkWaitList(fn, queue, "Order.Wait", order.Wait); err != nil {
		return err
	}
	if len(values) > 0 {
		return span.enqueueTransfer(fn, queue, unsafe.Pointer(&values[0]), order)
	}
	if err := span.checkQueue(queue); err != nil {
		return err
	}
	return enqueueNothing(queue, order)
}

func (s bufferSpan) enqueueTransfer(fn *function, queue CommandQueue, host unsafe.Pointer, order Order) error {
	c := fn.beginWith(uintptr(queue), uintptr(s.mem))
	defer c.end()
	c.bool(false)
	c.words(s.offset, s.size, c.hold(host)) // the loan pins it, and a second pin would cost more than the call
	c.passWaitList(order.Wait)
	event := c.passEvent(queue, order.Done != nil, false)
	if ledger := c.lending.ledger; ledger == nil || ledger.context != s.context { // which mostly saves a query
		if err := s.checkQueue(queue); err != nil {
			return err
		}
	}
	return c.runForEvent(event, order.Done)
}

// EnqueueCopy enqueues a copy of the n elements of from that start at fromStart, to the elements
// from start on. It does not wait. The buffers may be the same, but the two ranges must not overlap.
func (b *Buffer[T]) EnqueueCopy(queue CommandQueue, start int, from *Buffer[T], fromStart, n int, order Order) error {
	target, err := b.useOn(queue, start, n)
	if err != nil {
		return err
	}
	defer target.leave()
	source, err := from.use(fromStart, n)
	if err != nil {
		return fmt.Errorf("%w: it is the source of the copy", err)
	}
	defer source.leave()
	if err := checkWaitList(&ownCopyBuffer, queue, "Order.Wait", order.Wait); err != nil {
		return err
	}
	switch {
	case n == 0:
		return enqueueNothing(queue, order)
	case source.context != target.context:
		return fmt.Errorf("cl: the source of the copy belongs to another context than the buffer: %w", _CL_INVALID_CONTEXT)
	case target.overlaps(source):
		return fmt.Errorf("cl: the %d elements from index %d on overlap their source, which starts at index %d: %w",
			n, start, fromStart, _CL_MEM_COPY_OVERLAP)
	}
	return target.enqueueCopy(queue, source.mem, source.offset, order)
}

func (s bufferSpan) enqueueCopy(queue CommandQueue, from Mem, fromOffset uintptr, order Order) error {
	c := ownCopyBuffer.beginWith(uintptr(queue), uintptr(from), uintptr(s.mem), fromOffset, s.offset, s.size)
	defer c.end()
	return c.submit(order)
}
