package cl

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
)

// on64Bit and on32Bit are 1 and 0, or 0 and 1. They pick a constant's value.
const (
	on64Bit = bits.UintSize / 64
	on32Bit = 1 - on64Bit
)

// named is a constant in a table sorted by value. A negative one is sign-extended.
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

// formatBits names a value as a whole where it can, and otherwise bit by bit.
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
