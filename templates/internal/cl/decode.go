package cl

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

// decode reads the reply to a query into dst, which points to a zero value of type t.
// Only the type decides how the reply is decoded, so a program's own queries work like
// the package's. Nothing is written on an error.
func (c *call) decode(t reflect.Type, dst unsafe.Pointer) error {
	switch kind := t.Kind(); {
	case c.fn == &clGetProgramInfo && c.query == uint32(_CL_PROGRAM_BINARIES): // the driver would read the buffer as pointers to write to
		if t != reflect.TypeFor[[][]byte]() {
			return c.failure(fmt.Errorf("binaries cannot be read as %v", t))
		}
		binaries, err := c.readBinaries(Program(c.args.words[0]))
		*(*[][]byte)(dst) = binaries
		return err
	case kind == reflect.String:
		text, err := c.readText()
		*(*string)(dst) = text
		return err
	case kind == reflect.Bool:
		reply, err := c.readFixed(unsafe.Sizeof(Bool(0)), false)
		*(*bool)(dst) = err == nil && binary.NativeEndian.Uint32(reply) != 0
		return err
	case kind == reflect.Slice:
		return c.decodeSlice(t, dst)
	case t == reflect.TypeFor[Extents]():
		return c.decodeExtents((*Extents)(dst))
	case isExtensionHandle(t):
		handle := (*extensionHandle)(dst)
		if err := c.decodeFixed(reflect.TypeFor[uintptr](), unsafe.Pointer(&handle.Pointer)); err != nil {
			return err
		}
		handle.Platform = c.platform
		return nil
	default:
		return c.decodeFixed(t, dst)
	}
}

func (c *call) decodeFixed(t reflect.Type, dst unsafe.Pointer) error {
	if !isPlain(t) {
		return c.failure(fmt.Errorf("a reply cannot be read as %v", t))
	}
	category := categoryOf(t)
	reply, err := c.readFixed(t.Size(), t.Size() == 8 && (category == Signed || category == Unsigned))
	switch {
	case err != nil && (t.Kind() == reflect.Uintptr || t.Kind() == reflect.UnsafePointer) && isEmptyReply(err):
		return nil // there is no such object, as when a GL context has no current device
	case err != nil:
		return err
	case uintptr(len(reply)) == t.Size():
		copy(bytesAt(dst, t.Size()), reply)
	case category == Signed:
		*(*int64)(dst) = int64(int32(binary.NativeEndian.Uint32(reply)))
	default:
		*(*uint64)(dst) = uint64(binary.NativeEndian.Uint32(reply))
	}
	return nil
}

func isEmptyReply(err error) bool {
	var size *SizeError
	return errors.As(err, &size) && size.Got == 0
}

func (c *call) decodeExtents(dst *Extents) error {
	var sizes [maxRank]uint
	if err := c.decodeFixed(reflect.TypeFor[[maxRank]uint](), unsafe.Pointer(&sizes)); err != nil {
		return err
	}
	*dst = Extents{rank: maxRank, sizes: sizes}
	return nil
}

func (c *call) decodeSlice(t reflect.Type, dst unsafe.Pointer) error {
	elem := t.Elem()
	elemSize := elem.Size()
	isText, isHandle := elem.Kind() == reflect.String, isExtensionHandle(elem)
	if isText || isHandle {
		elemSize = wordSize
	} else if !isPlain(elem) || elem.Kind() == reflect.Bool {
		return c.failure(fmt.Errorf("a reply cannot be read as %v", t))
	}
	reply, err := c.readList()
	// Some drivers give an empty list as a terminator that is narrower than an element.
	if err != nil || uintptr(len(reply)) < elemSize && isAllZero(reply) {
		return err
	}
	if uintptr(len(reply))%elemSize != 0 {
		return c.failure(&SizeError{Got: uint64(len(reply)), Want: uint64(elemSize), Rule: SizeMultipleOf})
	}
	length := int(uintptr(len(reply)) / elemSize)
	switch first := unsafe.Pointer(&reply[0]); {
	case isText && wordSize == 8 && bytes.IndexByte(reply[:wordSize], 0) < 0: // a real 64-bit address has a zero byte
		return c.failure(fmt.Errorf("the reply is text, and %v is for an array of C strings", t))
	case isText:
		texts := make([]string, length)
		for i, address := range unsafe.Slice((*uintptr)(first), length) {
			texts[i] = goString(address)
		}
		*(*[]string)(dst) = texts
	case isHandle:
		*(*[]extensionHandle)(dst) = adopted[extensionHandle](c, unsafe.Slice((*uintptr)(first), length))
	default:
		elements := bytesAt(reflect.MakeSlice(t, length, length).UnsafePointer(), uintptr(len(reply)))
		copy(elements, reply)
		*(*[]byte)(dst) = elements[:length:length] // all slices have one header: this is a []T of that length
	}
	return nil
}

func isExtensionHandle(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.ConvertibleTo(reflect.TypeFor[extensionHandle]())
}

func isAllZero(data []byte) bool { return len(bytes.TrimLeft(data, "\x00")) == 0 }
