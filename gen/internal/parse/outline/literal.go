package outline

import (
	"math"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// Literal gives the value of an expression that is one number or one plain
// string, as most constants are. That spares the parser, and rounds a float
// once, from its digits.
func Literal(expression string) (model.Value, bool) {
	for strings.HasPrefix(expression, "(") && strings.HasSuffix(expression, ")") {
		expression = expression[1 : len(expression)-1]
	}
	if strings.HasPrefix(expression, `"`) {
		s := strings.TrimSuffix(expression[1:], `"`)
		return model.String(s), !strings.ContainsAny(s, `"\`) && len(s) == len(expression)-2
	}
	digits, negative := strings.CutPrefix(strings.TrimPrefix(expression, "+"), "-")
	if strings.ContainsAny(digits, "_oO") && !strings.HasPrefix(digits, "__builtin_") {
		return "", false // Go's spellings of a number
	}
	if n, err := strconv.ParseUint(digits, 0, 64); err == nil {
		if negative { // a larger number might have an unsigned type
			return model.Int(-int64(n)), n <= math.MaxInt32
		}
		return model.Uint(n), true
	}
	f, ok := float(digits)
	if negative {
		f = -f
	}
	if !ok {
		return "", false
	}
	return model.Float(f), true
}

func float(s string) (float64, bool) {
	switch s {
	case "__builtin_huge_valf()", "__builtin_huge_val()", "__builtin_inff()", "__builtin_inf()":
		return math.Inf(1), true
	case `__builtin_nanf("")`, `__builtin_nan("")`:
		return math.NaN(), true
	}
	if s == "" || !strings.ContainsAny(s[:1], ".0123456789") || !strings.ContainsAny(s, ".eEpP") {
		return 0, false
	}
	bits := 64
	if s[len(s)-1]|0x20 == 'f' {
		s, bits = s[:len(s)-1], 32
	}
	f, err := strconv.ParseFloat(s, bits)
	return f, err == nil || math.IsInf(f, 0)
}
