package cl

import (
	"reflect"
	"unsafe"
)

// LocalMem is a kernel argument in __local memory: its size in bytes.
//
//	err := cl.SetKernelArg(kernel, 2, cl.LocalMem(4*256))
type LocalMem uint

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
	// A fillPattern is repeated in a device's memory.
	fillPattern
	// An imageColor has no size beside it. C reads up to four channels of 4 bytes each.
	imageColor
)

// layout returns the rule for a value. Only the driver itself reads an anyValue.
func (use valueUse) layout() layoutRule {
	if use == anyValue {
		return onHost
	}
	return onDevice
}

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
	} else if fault := checkLayout(elem, use.layout()); fault != nil {
		c.reject(INVALID_VALUE, "%s", fault.describe(elem))
	} else if use == imageColor && !isColor(elem, bytesAt(src, size)) {
		c.reject(INVALID_VALUE, "%v of %d bytes is no fill color; pass four float32, int32 or uint32, such as a Float4", t, size)
	}
	if size == 0 && use == kernelArgument { // only there does NULL mean something
		return cValue{}
	}
	const leastRead = 32 // the most that C reads when it is given no size, as for a fill colour
	copied := zeroed[byte](c, int(max(size, leastRead)))
	copy(copied, bytesAt(src, size))
	return cValue{size: size, address: uintptr(unsafe.Pointer(&copied[0]))}
}

// isColor reports whether C reads the color that is meant from data, which is made of elems.
// Channels that are left out are 0.
func isColor(elem reflect.Type, data []byte) bool {
	const colorSize = 16
	isRaw := len(data) == colorSize && (elem.Kind() == reflect.Uint8 || elem.Kind() == reflect.Uint64)
	return len(data) > 0 && (hasOnlyChannels(elem) || isRaw || isAllZero(data)) // zero is zero in any type
}

// hasOnlyChannels reports whether every number in t has 4 bytes.
func hasOnlyChannels(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return hasOnlyChannels(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if field := t.Field(i); field.Name != "_" && !hasOnlyChannels(field.Type) {
				return false
			}
		}
		return true
	default:
		return t.Size() == 4
	}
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
