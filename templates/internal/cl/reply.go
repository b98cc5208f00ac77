package cl

import (
	"bytes"
	"unsafe"
)

const (
	// slack follows a buffer, for drivers that write their own idea of a type's size.
	slack = 64
	// guessedSize is the room tried for a reply before its size is known. It holds a device's extensions.
	guessedSize = 6144
)

// readFixed reads a reply of a known size, with no probe: some drivers fail
// that. With mayWiden it also accepts 4 bytes.
func (c *call) readFixed(size uintptr, mayWiden bool) ([]byte, error) {
	buffer := zeroed[byte](c, int(size+slack))[:size]
	got, err := ask(c, uint(size), unsafe.Pointer(&buffer[0]))
	if err != nil {
		if !isCode(err, INVALID_VALUE) {
			return nil, err
		}
		// The code also means "unknown query". Only a probe tells that from a wrong size.
		var probeErr error
		if got, probeErr = ask[uint](c, 0, nil); probeErr != nil || got == 0 || got == uint(size) {
			return nil, err
		}
		if mayWiden && got == 4 {
			return c.readFixed(4, false)
		}
	} else if got == 0 {
		got = c.writtenSize(buffer, mayWiden)
	}
	if got != uint(size) && (got != 4 || !mayWiden) {
		return nil, c.failure(&SizeError{Got: uint64(got), Want: uint64(size), Rule: SizeExactly})
	}
	return buffer[:got], nil
}

// writtenSize stands in for a driver that reports no size. It asks again, into
// a marked buffer, to see which bytes are written.
func (c *call) writtenSize(reply []byte, mayWiden bool) uint {
	const mark = 0xA5
	marked := zeroed[byte](c, len(reply)+slack)[:len(reply)]
	for i := range marked {
		marked[i] = mark
	}
	_, err := ask(c, uint(len(marked)), unsafe.Pointer(&marked[0]))
	isUntouchedFrom := func(i int) bool {
		return bytes.Count(marked[i:], []byte{mark}) == len(marked)-i && bytes.Count(reply[i:], []byte{0}) == len(reply)-i
	}
	switch {
	case err != nil || isUntouchedFrom(0):
		return 0
	case mayWiden && isUntouchedFrom(4):
		return 4
	default:
		return uint(len(reply))
	}
}

// readText reads a string, which may lack its NUL or have several.
func (c *call) readText() (string, error) {
	if c.fn.quiet {
		// Guessing saves a call. With a context, a wrong guess would reach its error callback.
		got, err := ask(c, uint(guessedSize), unsafe.Pointer(&c.guess))
		if err == nil && got <= guessedSize && (got > 0 || c.guess[0] == 0) {
			text := untilNUL(c.guess[:got])
			clear(c.guess[:got])
			return text, nil
		}
		clear(c.guess[:])
	}
	reply, err := c.readList()
	return untilNUL(reply), err
}

func untilNUL(text []byte) string {
	if end := bytes.IndexByte(text, 0); end >= 0 {
		text = text[:end]
	}
	return string(text)
}

// readList reads a reply of any size.
func (c *call) readList() ([]byte, error) {
	if c.replySize == 0 {
		return fetch[uint](c, 1)
	}
	buffer := zeroed[byte](c, int(c.replySize))
	got, err := ask(c, uint(len(buffer)), unsafe.Pointer(&buffer[0]))
	switch {
	case err != nil:
		return nil, err
	case got > uint(len(buffer)):
		return nil, c.failure(&SizeError{Got: uint64(got), Want: uint64(len(buffer)), Rule: SizeAtMost})
	default:
		return buffer[:got], nil
	}
}

// readUnprobed reads a reply of unknown type whose size the driver would not
// tell, and returns nothing if that fails too.
func (c *call) readUnprobed() []byte {
	if !c.fn.quiet {
		return nil
	}
	buffer := zeroed[byte](c, guessedSize)
	got, err := ask(c, uint(guessedSize), unsafe.Pointer(&buffer[0]))
	if err != nil || got > guessedSize {
		return nil
	}
	return buffer[:got]
}

// readBinaries reads PROGRAM_BINARIES, for which the caller gives one buffer a device.
func (c *call) readBinaries(program Program) ([][]byte, error) {
	sizes, err := GetInfo(program, Param[Program, []uint](PROGRAM_BINARY_SIZES))
	if err != nil || len(sizes) == 0 {
		return nil, err
	}
	var total uint64
	for _, size := range sizes {
		if total += min(uint64(size), maxReply+1); total > maxReply {
			return nil, c.failure(&SizeError{Got: max(total, uint64(size)), Want: maxReply, Rule: SizeAtMost})
		}
	}
	binaries, addresses := make([][]byte, len(sizes)), zeroed[uintptr](c, len(sizes))
	for i, size := range sizes {
		buffer := make([]byte, size+1) // not every driver skips a NULL entry
		c.pin(unsafe.Pointer(&buffer[0]))
		binaries[i], addresses[i] = buffer[:size], uintptr(unsafe.Pointer(&buffer[0]))
	}
	if _, err := ask(c, uint(len(sizes))*wordSize, unsafe.Pointer(&addresses[0])); err != nil {
		return nil, err
	}
	return binaries, nil
}
