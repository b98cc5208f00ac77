package cl

import (
	"math"
	"strings"
	"unsafe"
)

func (c *call) word(v uintptr)  { c.args.addWord(v) }
func (c *call) uint32(v uint32) { c.args.add32(hostConvention(), v) }
func (c *call) uint64(v uint64) { c.args.add64(hostConvention(), v) }

func (c *call) bool(v bool) {
	if v {
		c.uint32(1)
	} else {
		c.uint32(0)
	}
}

// count passes a slice's length as a cl_uint.
func (c *call) count(n int) {
	if uint64(n) > math.MaxUint32 {
		c.reject(INVALID_VALUE, "a list of %d entries is too long", n)
	}
	c.uint32(uint32(n))
}

// pointer passes memory that the caller owns, and pins it if it is Go's.
func (c *call) pointer(p unsafe.Pointer) { c.word(c.pin(p)) }

// noBytes gives an address to a nil slice.
var noBytes uint64

// bytes passes the caller's memory without a copy. It never passes NULL, which drivers
// refuse even when the size is 0. An empty slice keeps its address, as it may name a mapping.
func (c *call) bytes(data []byte) {
	switch {
	case data == nil:
		c.word(uintptr(unsafe.Pointer(&noBytes)))
	case len(data) == 0:
		c.word(uintptr(unsafe.Pointer(unsafe.SliceData(data))))
	default:
		c.pointer(unsafe.Pointer(&data[0]))
	}
}

// optionalBytes is like bytes, but passes NULL for an empty slice.
func (c *call) optionalBytes(data []byte) {
	if len(data) == 0 {
		c.word(0)
		return
	}
	c.bytes(data)
}

// passReserved passes a list that zeroed allocated. An empty list is passed as NULL,
// as OpenCL requires.
func passReserved[T any](c *call, list []T) {
	if len(list) == 0 {
		c.word(0)
		return
	}
	c.word(uintptr(unsafe.Pointer(&list[0])))
}

// passList passes a copy of a list, so that the caller's can stay on its stack.
func passList[T any](c *call, list []T) {
	if len(list) == 0 {
		c.word(0)
		return
	}
	size := uintptr(len(list)) * unsafe.Sizeof(list[0])
	memory := c.reserve(size)
	copy(bytesAt(memory, size), bytesAt(unsafe.Pointer(&list[0]), size))
	c.word(uintptr(memory))
}

// passEach converts each element of a list to a word, and passes the list of words.
func passEach[T any](c *call, list []T, convert func(T) uintptr) {
	words := zeroed[uintptr](c, len(list))
	for i, element := range list {
		words[i] = convert(element)
	}
	passReserved(c, words)
}

// extensionHandle is the form of every handle that an extension creates.
type extensionHandle = struct {
	Pointer  uintptr
	Platform Platform
}

func passHandles[H ~extensionHandle](c *call, list []H) {
	passEach(c, list, func(h H) uintptr { return extensionHandle(h).Pointer })
}

func (c *call) pointers(list []unsafe.Pointer) { passEach(c, list, c.pin) }

func (c *call) blobs(list [][]byte) {
	passEach(c, list, func(blob []byte) uintptr {
		if len(blob) == 0 {
			return 0
		}
		return c.pin(unsafe.Pointer(&blob[0]))
	})
}

func passLengths[T string | []byte](c *call, list []T) {
	passEach(c, list, func(element T) uintptr { return uintptr(len(element)) })
}

func (c *call) text(s string) { c.word(c.cString(s)) }

func (c *call) texts(list []string) { passEach(c, list, c.cString) }

func (c *call) cString(s string) uintptr {
	if at := strings.IndexByte(s, 0); at >= 0 {
		c.reject(INVALID_VALUE, "a string holds a NUL at byte %d, where C would cut it off", at)
	}
	copied := zeroed[byte](c, len(s)+1)
	copy(copied, s)
	return uintptr(unsafe.Pointer(&copied[0]))
}

// sameLength checks the length of a list that shares its count with another list. An
// optional list may also be empty, and is then passed as NULL.
func (c *call) sameLength(name string, length, count int, optional bool) {
	if length != count && (length != 0 || !optional) {
		c.reject(INVALID_VALUE, "%s has %d entries, not %d", name, length, count)
	}
}

// passResult passes a pointer for C to write one result to.
func passResult[T any](c *call) *T { return &passResults[T](c, 1)[0] }

// passResults passes a pointer for C to write n results to.
func passResults[T any](c *call, n int) []T {
	results := zeroed[T](c, n)
	passReserved(c, results)
	return results
}

// passOptional is like passResult, but passes NULL if the result is not wanted.
func passOptional[T any](c *call, wanted bool) *T {
	if !wanted {
		c.word(0)
		return nil
	}
	return passResult[T](c)
}

// cloned copies results out of a call that is about to end.
func cloned[T any](results []T) []T { return append([]T(nil), results...) }

// adopted turns the pointers that a call created into handles on the call's platform.
func adopted[H ~extensionHandle](c *call, pointers []uintptr) []H {
	var handles []H
	for _, pointer := range pointers {
		handles = append(handles, H{pointer, c.platform})
	}
	return handles
}

// goString copies a string that the driver owns.
func goString(address uintptr) string {
	if address == 0 {
		return ""
	}
	var length uintptr
	for *(*byte)(foreign(address + length)) != 0 {
		length++
	}
	return string(bytesAt(foreign(address), length))
}

// foreignList copies a list that the driver owns.
func foreignList[T any](address, length uintptr) []T {
	if address == 0 {
		return nil
	}
	return cloned(unsafe.Slice((*T)(foreign(address)), length))
}
