package cl

import (
	"bytes"
	"reflect"
	"unsafe"
)

// Owner is anything that answers queries. Each info function has an owner type of its
// own: a handle such as [Device], a converted handle such as Image(mem), or a small
// struct such as [ProgramBuild].
type Owner interface {
	// request begins a call of the info function, and adds every argument except those for the reply.
	request(param uint32) *call
}

// Param is a query that an O answers with a T. A program can declare its own:
//
//	const busID cl.Param[cl.Device, uint32] = 0x4008
//
// T can be a number, bool, string, handle, unsafe.Pointer, [Extents], an array
// or a struct with C's layout, or a slice of any of these but bool and Extents.
// It must match the reply: []string is an array of C pointers, which are followed.
type Param[O Owner, T any] uint32

// GetInfo asks the owner a query.
//
// A reply of the wrong size gives a [*SizeError], except that 4 bytes for an
// 8-byte integer are widened. Handles in a reply are borrowed: they are not
// retained, and must not be released.
func GetInfo[O Owner, T any](owner O, param Param[O, T]) (T, error) {
	var value T
	t := reflect.TypeFor[T]()
	if device, ok := any(owner).(Device); ok {
		// Programs ask devices for numbers in loops, so those have a fast path with no pooled
		// call. Any unusual reply falls through to the general path.
		if kind, address := t.Kind(), clGetDeviceInfo.address.Load(); address != 0 && kind <= reflect.Float64 {
			size := unsafe.Sizeof(value)
			if kind == reflect.Bool {
				size = unsafe.Sizeof(Bool(0))
			}
			if bits, ok := queryNumber(address, uintptr(device), uint32(param), size); ok {
				if kind == reflect.Bool && uint32(bits) != 0 {
					bits = 1
				}
				return *(*T)(unsafe.Pointer(&bits)), nil // every target with a back end is little-endian
			}
		}
	}
	c := owner.request(uint32(param))
	err := c.decode(t, unsafe.Pointer(&value))
	c.end()
	return value, err
}

// GetInfoRaw asks the owner a query, given as a [Param] or as a number, and
// returns the reply's bytes as they are. For PROGRAM_BINARIES, whose reply goes
// to the caller's buffers, it returns the binaries one after the other.
func GetInfoRaw[O Owner, P Integral](owner O, param P) ([]byte, error) {
	if program, ok := any(owner).(Program); ok && uint64(param) == uint64(_CL_PROGRAM_BINARIES) {
		binaries, err := GetInfo(program, _CL_PROGRAM_BINARIES)
		return bytes.Join(binaries, nil), err
	}
	c := owner.request(uint32(param))
	defer c.end()
	if uint64(param) != uint64(uint32(param)) {
		c.reject(INVALID_VALUE, "query %#x does not fit 32 bits", param)
	}
	reply, err := c.readList()
	if len(reply) == 0 && (err == nil || isCode(err, INVALID_VALUE)) {
		if unprobed := c.readUnprobed(); len(unprobed) > 0 {
			return cloned(unprobed), nil
		}
	}
	return cloned(reply), err
}

// name passes a query's name.
func (c *call) name(param uint32) {
	c.isQuery, c.query = true, param
	c.uint32(param)
}

// input passes the extra input of a sub-group query. For a reply that is a work size,
// the driver infers the number of dimensions from the buffer's size, so replyRank sets
// that size.
func (c *call) input(input Extents, replyRank int) {
	c.word(uintptr(input.rank) * wordSize)
	c.sizes(input, input.rank, 0)
	if replyRank < 0 || replyRank > maxRank {
		c.reject(INVALID_VALUE, "Rank is %d, not 1 to %d", replyRank, maxRank)
	} else if replyRank == 0 {
		replyRank = maxRank
	}
	c.replySize = uintptr(replyRank) * wordSize
}
