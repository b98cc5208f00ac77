package cl

import (
	"reflect"
	"sync"
	"unsafe"
)

// LocalMem is a kernel argument in __local memory: its size in bytes.
//
//	err := cl.SetKernelArg(kernel, 2, cl.LocalMem(4*256))
type LocalMem uint

// plainStructs remembers isPlain for structs, as walking one is slow.
var plainStructs sync.Map

// isPlain reports whether the bytes of a t are all there is to it: it holds
// numbers and addresses that C can use, and nothing that only Go can follow.
func isPlain(t reflect.Type) bool {
	switch kind := t.Kind(); kind {
	case reflect.Array:
		return t.Len() > 0 && isPlain(t.Elem())
	case reflect.Struct:
		plain, known := plainStructs.Load(t)
		if !known {
			plain = hasPlainFields(t)
			plainStructs.Store(t, plain)
		}
		return plain.(bool)
	default:
		return kind >= reflect.Bool && kind <= reflect.Complex128 || kind == reflect.UnsafePointer
	}
}

func hasPlainFields(t reflect.Type) bool {
	for i := range t.NumField() {
		if field := t.Field(i).Type; field.Size() > 0 && !isPlain(field) {
			return false
		}
	}
	return t.Size() > 0 && t != reflect.TypeFor[Extents]() && !isExtensionHandle(t) // C has less of these
}

// cValue is a Go value copied to where C can read it.
type cValue struct{ size, address uintptr }

// copyValue copies an argument that C takes as void*: a plain value, a slice of
// them, an extension's handle, or LocalMem.
func copyValue[T any](c *call, value T) cValue {
	return c.copyValue(reflect.TypeFor[T](), unsafe.Pointer(&value))
}

func (c *call) copyValue(t reflect.Type, src unsafe.Pointer) cValue {
	size, elem := t.Size(), t
	switch {
	case t == reflect.TypeFor[LocalMem]():
		return cValue{size: *(*uintptr)(src)}
	case t.Kind() == reflect.Slice:
		elements := *(*[]byte)(src) // all slices have one header
		elem = t.Elem()
		src, size = unsafe.Pointer(unsafe.SliceData(elements)), uintptr(len(elements))*elem.Size()
	case isExtensionHandle(t):
		size, elem = wordSize, reflect.TypeFor[uintptr]()
	}
	for elem.Kind() == reflect.Array && elem.Len() > 0 {
		elem = elem.Elem()
	}
	if kind := elem.Kind(); kind == reflect.Int || kind == reflect.Uint {
		c.reject(INVALID_VALUE, "the size of %v depends on the machine; pass a sized type such as int32", t)
	} else if !isPlain(elem) {
		c.reject(INVALID_VALUE, "%v is not a number, handle, vector, or a struct or slice of them", t)
	}
	if size == 0 {
		return cValue{}
	}
	const leastRead = 32 // where C has no size, as for a fill colour, it reads at most this
	copied := zeroed[byte](c, int(max(size, leastRead)))
	copy(copied, bytesAt(src, size))
	return cValue{size: size, address: uintptr(unsafe.Pointer(&copied[0]))}
}

// loadMember and storeMember reach a union's member by its bytes, as Go aligns
// the union only for the first one.
func loadMember[T any](p unsafe.Pointer) (value T) {
	copy(bytesAt(unsafe.Pointer(&value), unsafe.Sizeof(value)), bytesAt(p, unsafe.Sizeof(value)))
	return value
}

func storeMember[T any](p unsafe.Pointer, value T) {
	copy(bytesAt(p, unsafe.Sizeof(value)), bytesAt(unsafe.Pointer(&value), unsafe.Sizeof(value)))
}
