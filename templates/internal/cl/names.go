package cl

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
)

// on64Bit is 1 on a 64-bit target and 0 elsewhere, and on32Bit is the reverse. A
// constant that depends on the word size uses them to pick its value.
const (
	on64Bit = bits.UintSize / 64
	on32Bit = 1 - on64Bit
)

// named is an entry in a table of constants, which is sorted by value. A negative
// value is sign-extended.
type named struct {
	value uint64
	name  string
}

// negative lets a table write -30 as negative-30.
const negative = math.MaxUint64 + 1

func nameOf(value uint64, names []named) (string, bool) {
	for _, n := range names {
		if n.value == value {
			return n.name, true
		}
	}
	return "", false
}

func formatEnum[T Integral](value T, names []named) string {
	if name, ok := nameOf(uint64(value), names); ok {
		return name
	}
	if value < 0 {
		return fmt.Sprintf("%#x", int64(value))
	}
	return fmt.Sprintf("%#x", uint64(value))
}

// formatBits returns the name of the whole value if it has one, and otherwise the
// names of its bits.
func formatBits(value uint64, names []named) string {
	if name, ok := nameOf(value, names); ok {
		return name
	}
	if value == 0 {
		return "0"
	}
	var parts []string
	for _, n := range names {
		if bits.OnesCount64(n.value) == 1 && value&n.value != 0 {
			parts, value = append(parts, n.name), value&^n.value
		}
	}
	if value != 0 {
		parts = append(parts, fmt.Sprintf("%#x", value))
	}
	return strings.Join(parts, "|")
}
