package cl

import (
	"fmt"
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

// isPlain reports whether a value of type t can be given to C as its bytes. It may
// hold numbers and addresses that C can use, but no Go pointer, string, slice or map.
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
		field := t.Field(i)
		hidesPointer := !field.IsExported() && field.Type.Kind() == reflect.UnsafePointer // as atomic.Pointer does
		if field.Type.Size() > 0 && (!isPlain(field.Type) || hidesPointer || field.Offset%vectorAlign(field.Type) != 0) {
			return false
		}
	}
	isLargerThanInC := t == reflect.TypeFor[Extents]() || isExtensionHandle(t)
	return t.Size() > 0 && t.Size()%vectorAlign(t) == 0 && !isLargerThanInC
}

// vectorAlign returns the alignment that C needs for the vectors in t. C aligns a
// vector to its whole size, and Go only to the size of an element, so a struct may
// need padding to match.
func vectorAlign(t reflect.Type) uintptr {
	align := uintptr(1)
	switch {
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			align = max(align, vectorAlign(t.Field(i).Type))
		}
	case t.Kind() != reflect.Array:
	case t.PkgPath() == reflect.TypeFor[Half]().PkgPath() && !t.Implements(reflect.TypeFor[fmt.Stringer]()): // the package's char arrays have a String method, and its vectors do not
		align = t.Size()
	default:
		align = vectorAlign(t.Elem())
	}
	return align
}

const plainTypes = "a number, a handle, a vector, or a struct of them whose vectors are padded to start at multiples of their size"

// valueUse says what C does with a value. The rows of the generator's functions.tsv
// refer to these constants by name.
type valueUse int

const (
	anyValue valueUse = iota
	// A kernelArgument may be a slice only if it is a []byte. A slice of data that is
	// passed by mistake for a buffer would be read as the buffer's handle.
	kernelArgument
	// A specializationConstant's bool is one byte, not a cl_bool.
	specializationConstant
)

// cValue is a Go value copied to where C can read it.
type cValue struct{ size, address uintptr }

// copyValue copies an argument that C takes as void*: a plain value, a slice of
// them, an extension's handle or LocalMem, or an interface that holds one.
func copyValue[T any](c *call, value T, use valueUse) cValue {
	t := reflect.TypeFor[T]()
	if t == reflect.TypeFor[any]() {
		if held := *(*any)(unsafe.Pointer(&value)); held != nil {
			addressable := reflect.New(reflect.TypeOf(held))
			addressable.Elem().Set(reflect.ValueOf(held))
			return c.copyValue(reflect.TypeOf(held), addressable.UnsafePointer(), use)
		}
	}
	return c.copyValue(t, unsafe.Pointer(&value), use)
}

func (c *call) copyValue(t reflect.Type, src unsafe.Pointer, use valueUse) cValue {
	size, elem := t.Size(), t
	var widened Bool
	switch {
	case t == reflect.TypeFor[LocalMem]():
		return cValue{size: *(*uintptr)(src)}
	case t.Kind() == reflect.Slice:
		elements := *(*[]byte)(src) // all slices have one header
		elem = t.Elem()
		src, size = unsafe.Pointer(unsafe.SliceData(elements)), uintptr(len(elements))*elem.Size()
		if use == kernelArgument && elem.Kind() != reflect.Uint8 {
			c.reject(INVALID_VALUE, "a kernel takes no %v: put it in a buffer and pass that, or pass an array by value", t)
		}
	case t.Kind() == reflect.Bool && use != specializationConstant:
		widened = Bool(*(*uint8)(src))
		src, size = unsafe.Pointer(&widened), unsafe.Sizeof(widened)
	case isExtensionHandle(t):
		size, elem = wordSize, reflect.TypeFor[uintptr]()
	}
	for elem.Kind() == reflect.Array && elem.Len() > 0 {
		elem = elem.Elem()
	}
	if kind := elem.Kind(); kind == reflect.Int || kind == reflect.Uint {
		c.reject(INVALID_VALUE, "the size of %v depends on the machine; pass a sized type such as int32", t)
	} else if !isPlain(elem) {
		c.reject(INVALID_VALUE, "%v is not %s", t, plainTypes)
	}
	if size == 0 && use == kernelArgument { // only there does NULL mean something
		return cValue{}
	}
	const leastRead = 32 // the most that C reads when it is given no size, as for a fill colour
	copied := zeroed[byte](c, int(max(size, leastRead)))
	copy(copied, bytesAt(src, size))
	return cValue{size: size, address: uintptr(unsafe.Pointer(&copied[0]))}
}

// loadMember and storeMember copy a union's member byte by byte, because Go aligns the
// union only for its first member.
func loadMember[T any](p unsafe.Pointer) (value T) {
	copy(bytesAt(unsafe.Pointer(&value), unsafe.Sizeof(value)), bytesAt(p, unsafe.Sizeof(value)))
	return value
}

func storeMember[T any](p unsafe.Pointer, value T) {
	copy(bytesAt(p, unsafe.Sizeof(value)), bytesAt(unsafe.Pointer(&value), unsafe.Sizeof(value)))
}
