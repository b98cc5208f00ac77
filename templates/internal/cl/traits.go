package cl

import (
	"reflect"
	"unsafe"
)

// Integral is any integer type, which includes enums, bitfields, queries and core handles.
type Integral interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Floating is any OpenCL floating-point type.
type Floating interface{ Half | ~float32 | ~float64 }

// Scalar is any OpenCL scalar type, [Half] included. Go's int and uint are not among
// them, because their size depends on the machine.
type Scalar interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Category is the kind of number that a type holds.
type Category uint8

// The categories.
const (
	NotANumber Category = iota
	Signed
	Unsigned
	FloatingPoint
)

// String returns the category in words.
func (c Category) String() string {
	return formatEnum(c, []named{{0, "not a number"}, {1, "signed"}, {2, "unsigned"}, {3, "floating point"}})
}

func categoryOf(t reflect.Type) Category {
	switch kind := t.Kind(); {
	case kind == reflect.Float32 || kind == reflect.Float64 || t == reflect.TypeFor[Half]():
		return FloatingPoint
	case kind >= reflect.Int && kind <= reflect.Int64:
		return Signed
	case kind >= reflect.Uint && kind <= reflect.Uint64: // not Uintptr, which handles are
		return Unsigned
	default:
		return NotANumber
	}
}

// scalarType is a row of the generated table of cl_platform.h's scalars.
type scalarType struct {
	name     string
	size     uintptr
	category Category
	bits     Type
	max      uint64 // as bits
}

// Traits describes a type to generic code, as cub::BaseTraits does in CUDA.
type Traits[T any] struct {
	Name      string // of the OpenCL scalar type, such as "cl_float"; empty for any other
	Size      uintptr
	Category  Category
	Primitive bool // T is a scalar; if not, the fields below are zero
	Bits      Type // the unsigned integer type of the same size

	Max, Lowest T // the greatest and the least finite value

	// LowestKey and MaxKey are the bits of the values that sort first and last: those that
	// TwiddleIn maps to 0 and to all ones. For floating-point types they are NaNs, which
	// makes them suitable for padding the input of a sort.
	LowestKey, MaxKey uint64
}

// TraitsOf returns the traits of T. A named number type has those of the OpenCL
// scalar of its size and category.
func TraitsOf[T any]() Traits[T] {
	t := reflect.TypeFor[T]()
	traits := Traits[T]{Size: t.Size(), Category: categoryOf(t)}
	for _, scalar := range scalarTypes {
		if scalar.size != traits.Size || scalar.category != traits.Category {
			continue
		}
		traits.Name, traits.Primitive, traits.Bits = scalar.name, true, scalar.bits
		traits.Max = fromBits[T](scalar.max)
		switch traits.Category {
		case Signed:
			traits.Lowest = fromBits[T](traits.signBit())
		case FloatingPoint:
			traits.Lowest = fromBits[T](scalar.max | traits.signBit())
		}
		traits.LowestKey, traits.MaxKey = toBits(traits.TwiddleOut(0)), toBits(traits.TwiddleOut(traits.allBits()))
	}
	return traits
}

func (t Traits[T]) signBit() uint64 {
	if !t.Primitive {
		panic("cl: only a scalar type has keys, and " + reflect.TypeFor[T]().String() + " is none")
	}
	return 1 << (8*t.Size - 1)
}

func (t Traits[T]) allBits() uint64 { return t.signBit()<<1 - 1 }

// TwiddleIn maps a value to an unsigned key of Size bytes that sorts as the
// value does, with -0 before +0. It panics unless T is primitive.
func (t Traits[T]) TwiddleIn(value T) uint64 {
	sign, bits := t.signBit(), toBits(value)
	switch {
	case t.Category == Unsigned:
		return bits
	case t.Category == FloatingPoint && bits&sign != 0:
		return bits ^ t.allBits()
	default:
		return bits ^ sign
	}
}

// TwiddleOut is the inverse of TwiddleIn.
func (t Traits[T]) TwiddleOut(key uint64) T {
	switch sign := t.signBit(); {
	case t.Category == Unsigned:
		return fromBits[T](key)
	case t.Category == FloatingPoint && key&sign == 0:
		return fromBits[T](key ^ t.allBits())
	default:
		return fromBits[T](key ^ sign)
	}
}

func toBits[T any](value T) uint64 {
	switch p := unsafe.Pointer(&value); unsafe.Sizeof(value) {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	default:
		return *(*uint64)(p)
	}
}

func fromBits[T any](bits uint64) (value T) {
	switch p := unsafe.Pointer(&value); unsafe.Sizeof(value) {
	case 1:
		*(*uint8)(p) = uint8(bits)
	case 2:
		*(*uint16)(p) = uint16(bits)
	case 4:
		*(*uint32)(p) = uint32(bits)
	default:
		*(*uint64)(p) = bits
	}
	return value
}
