package cl

import "unsafe"

const (
	// A reply larger than these limits is taken for a driver's fault, and no memory is
	// allocated for it.
	maxSmallReply = 16 << 20
	maxReply      = 1 << 30
)

// replyCounter is the type in which a function counts its reply: cl_uint for entries,
// or size_t for bytes.
type replyCounter interface{ uint32 | uint }

// ask runs a function whose last parameters are (room, buffer, size_ret), and returns
// size_ret. It leaves the call ready to be asked again. Asking with no buffer, only to
// learn the size, is called a probe.
func ask[N replyCounter](c *call, room N, buffer unsafe.Pointer) (N, error) {
	count, halfFree, used := c.args.count, c.args.halfFree, c.used
	if halfFree {
		c.args.words[count-1] = uintptr(uint32(c.args.words[count-1]))
	}
	if unsafe.Sizeof(room) == 4 {
		c.uint32(uint32(room))
	} else {
		c.word(uintptr(room))
	}
	c.word(uintptr(buffer))
	size := passResult[N](c)
	err := c.status()
	c.args.count, c.args.halfFree, c.used = count, halfFree, used
	return *size, err
}

// fetch asks for the size of a reply and then for the reply, which stays valid
// until the call ends. The function counts in units of the given size.
func fetch[N replyCounter](c *call, unit uintptr) ([]byte, error) {
	room, err := ask[N](c, 0, nil)
	if err != nil {
		return nil, err
	}
	const attempts = 3 // a reply, such as a build log, can grow between the two calls
	for attempt := 1; room != 0; attempt++ {
		if size := uint64(byteCount(room).times(uint(unit))); size > c.replyLimit() {
			return nil, c.failure(&SizeError{Got: size, Want: c.replyLimit(), Rule: SizeAtMost})
		}
		buffer := zeroed[byte](c, int(uintptr(room)*unit))
		got, err := ask(c, room, unsafe.Pointer(&buffer[0]))
		if err == nil && got <= room {
			if got == 0 { // some drivers report the size only to a probe
				got = room
			}
			return buffer[:uintptr(got)*unit], nil
		}
		if err == nil {
			err = c.failure(&SizeError{Got: uint64(byteCount(got).times(uint(unit))), Want: uint64(len(buffer)), Rule: SizeAtMost})
		} else if !isCode(err, INVALID_VALUE) {
			return nil, err
		}
		grown, probeErr := ask[N](c, 0, nil)
		if probeErr != nil || grown <= room || attempt == attempts {
			return nil, err
		}
		room = grown
	}
	return nil, nil
}

func (c *call) replyLimit() uint64 {
	if c.fn.quiet || c.fn.lists {
		return maxSmallReply
	}
	return maxReply
}

// fetchList runs a function that ends in (num_entries, entries, num_entries_ret).
func fetchList[T any, N replyCounter](c *call) ([]T, error) {
	var entry T
	reply, err := fetch[N](c, unsafe.Sizeof(entry))
	if len(reply) == 0 {
		return nil, err
	}
	return cloned(unsafe.Slice((*T)(unsafe.Pointer(&reply[0])), uintptr(len(reply))/unsafe.Sizeof(entry))), nil
}
