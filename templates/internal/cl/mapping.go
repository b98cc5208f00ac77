package cl

import (
	"errors"
	"unsafe"
)

// Map calls use with the buffer's own elements, which needs no copy where the device shares the host's memory.
// It first waits for all the commands that the queue has. When it returns, the changes are in the buffer.
//
// The flags say whether use reads the values or writes them. It must not keep the slice,
// which is unmapped when it returns or panics. Map returns the error of use.
func (b *Buffer[T]) Map(queue CommandQueue, flags MapFlags, use func(values []T) error) error {
	return b.MapAt(queue, 0, b.Len(), flags, use)
}

// MapAt is like Map, for n elements from start on.
func (b *Buffer[T]) MapAt(queue CommandQueue, start, n int, flags MapFlags, use func(values []T) error) (err error) {
	span, err := b.useOn(queue, start, n)
	if err != nil {
		return err
	}
	defer span.leave()
	if n == 0 {
		return use(nil)
	}
	if err := awaitEarlierCommands(queue); err != nil {
		return err
	}
	memory, err := mapBuffer(queue, span.mem, flags, span.offset, span.size)
	if err != nil {
		return err
	}
	defer func() {
		c := beginUnmap(queue, span.mem, memory)
		defer c.end()
		if unmapErr := c.runBlocking(queue); unmapErr != nil {
			err = errors.Join(err, unmapErr)
		}
	}()
	return use(unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n))
}

// mapBuffer waits until the bytes are mapped.
func mapBuffer(queue CommandQueue, mem Mem, flags MapFlags, offset, size uintptr) ([]byte, error) {
	c := ownMapBuffer.beginWith(uintptr(queue), uintptr(mem))
	defer c.end()
	c.bool(true)
	c.uint64(uint64(flags))
	c.words(offset, size)
	c.passWaitList(nil)
	c.passEvent(queue, false, true)
	address, err := createHandle[uintptr](c)
	memory := mapped(address, byteCount(size))
	if err == nil && memory == nil {
		err = c.failure(errors.New("the driver gave no memory that a slice can hold"))
	}
	return memory, err
}

// beginUnmap starts a call that lacks only its events.
func beginUnmap(queue CommandQueue, mem Mem, memory []byte) *call {
	return ownUnmap.beginWith(uintptr(queue), uintptr(mem), uintptr(unsafe.Pointer(&memory[0])))
}
