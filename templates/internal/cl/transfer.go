package cl

import "cmp"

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
	span, err := b.useOn(queue, start, len(values))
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
	c.passWaitList(nil)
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
