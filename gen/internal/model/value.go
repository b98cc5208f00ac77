package model

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Value is a constant's value in its one canonical spelling, so equal values
// are equal strings: 0x102B, -30, 2.5, 1e+20, +Inf, NaN or "text". Except for
// Inf and NaN, that spelling is also a Go literal.
type Value string

// Int returns the value of a signed integer.
func Int(n int64) Value {
	if n < 0 {
		return Value(strconv.FormatInt(n, 10))
	}
	return Uint(uint64(n))
}

// Uint returns the value of an unsigned integer.
func Uint(n uint64) Value { return Value("0x" + strings.ToUpper(strconv.FormatUint(n, 16))) }

// Float returns the value of a floating-point number.
func Float(f float64) Value {
	s := strconv.FormatFloat(f, 'g', -1, 64)
	if !strings.ContainsAny(s, ".eIN") {
		s += ".0"
	}
	return Value(s)
}

// String returns the value of a string, given without its NUL.
func String(s string) Value { return Value(strconv.QuoteToASCII(s)) }

// ParseValue reads a number or a quoted string and gives its canonical spelling.
func ParseValue(s string) (Value, error) {
	if strings.HasPrefix(s, `"`) {
		if text, err := strconv.Unquote(s); err == nil {
			return String(text), nil
		}
	} else if n, err := strconv.ParseUint(s, 0, 64); err == nil {
		return Uint(n), nil
	} else if n, err := strconv.ParseInt(s, 0, 64); err == nil {
		return Int(n), nil
	} else if f, err := strconv.ParseFloat(s, 64); err == nil && strings.ContainsAny(s, ".eIN") {
		return Float(f), nil
	}
	return "", fmt.Errorf("%q is not a 64-bit number or a quoted string", s)
}

// Uint returns a non-negative integer value.
func (v Value) Uint() (uint64, bool) {
	digits, ok := strings.CutPrefix(string(v), "0x")
	if !ok {
		return 0, false
	}
	n, err := strconv.ParseUint(digits, 16, 64)
	return n, err == nil
}

// Int returns an integer value that fits an int64.
func (v Value) Int() (int64, bool) {
	if n, ok := v.Uint(); ok {
		return int64(n), n <= math.MaxInt64
	}
	n, err := strconv.ParseInt(string(v), 10, 64)
	return n, err == nil
}

// IsInteger reports whether v is an integer of either sign.
func (v Value) IsInteger() bool {
	_, unsigned := v.Uint()
	_, signed := v.Int()
	return unsigned || signed
}

// IsFinite is false for infinities and NaN, which Go constants cannot hold.
func (v Value) IsFinite() bool { return v != "+Inf" && v != "-Inf" && v != "NaN" }
