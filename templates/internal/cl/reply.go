package cl

import (
	"bytes"
	"unsafe"
)

const (
	// slack is spare room after a buffer, for a driver that writes a larger type than it should.
	slack = 64
	// guessedSize is the buffer size that is tried before a reply's size is known. It is
	// enough for a device's list of extensions.
	guessedSize = 6144
)

// readFixed reads a reply whose size is known. It does not probe for the size first,
// because some drivers fail a probe. With mayWiden it also accepts a reply of 4 bytes.
func (c *call) readFixed(size uintptr, mayWiden bool) ([]byte, error) {
	buffer := zeroed[byte](c, int(size+slack))[:size]
	got, err := ask(c, uint(size), unsafe.Pointer(&buffer[0]))
	if err != nil {
		if !isCode(err, INVALID_VALUE) {
			return nil, err
		}
		// INVALID_VALUE means either an unknown query or a wrong size. Only a probe can tell which.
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

// writtenSize works out a reply's size when the driver reports none. It asks again
// with a buffer full of a marker byte, and sees which bytes change.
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
		// Guessing the size saves a call. It is done only for a quiet function, because a
		// wrong guess would be reported to a context's error callback.
		got, err := ask(c, uint(guessedSize), unsafe.Pointer(&c.guess))
		if err == nil && got <= guessedSize && (got > 0 || c.guess[0] == 0) {
			text := untilNUL(c.guess[:got])
			clear(c.guess[:got])
			return text, nil
		}
		clear(c.guess[:])
	}
	reply, err := c.readList()
	if c.query == uint32(_CL_PROGRAM_BUILD_LOG) { // a driver may join the logs of several steps, each with its NUL
		return string(bytes.ReplaceAll(reply, []byte{0}, nil)), err
	}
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

// readUnprobed reads a reply of unknown type into a buffer of a guessed size, for a
// driver that would not report the size. It returns nil if that fails too.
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

// readBinaries reads PROGRAM_BINARIES, for which the caller must supply a buffer for each device.
func (c *call) readBinaries(program Program) ([][]byte, error) {
	sizes, err := GetInfo(program, _CL_PROGRAM_BINARY_SIZES)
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
		buffer := make([]byte, size+1) // never empty, because not every driver skips a NULL entry
		binaries[i], addresses[i] = buffer[:size], c.pin(unsafe.Pointer(&buffer[0]))
	}
	if _, err := ask(c, uint(len(sizes))*wordSize, unsafe.Pointer(&addresses[0])); err != nil {
		return nil, err
	}
	return binaries, nil
}
