package csyntax

import (
	"math"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// Literal gives the value of an expression that is one number or one plain
// string, as most constants are. That spares the parser, and rounds a float
// once, from its digits. Single says that the type is float.
func Literal(expression string) (value model.Value, single, ok bool) {
	for strings.HasPrefix(expression, "(") && strings.HasSuffix(expression, ")") {
		expression = expression[1 : len(expression)-1]
	}
	if strings.HasPrefix(expression, `"`) {
		s := strings.TrimSuffix(expression[1:], `"`)
		return model.String(s), false, !strings.ContainsAny(s, `"\`) && len(s) == len(expression)-2
	}
	digits, negative := strings.CutPrefix(strings.TrimPrefix(expression, "+"), "-")
	if strings.ContainsAny(digits, "_oO") && !strings.HasPrefix(digits, "__builtin_") {
		return "", false, false // Go's spellings of a number
	}
	if n, err := strconv.ParseUint(digits, 0, 64); err == nil {
		if negative { // a larger number might have an unsigned type
			return model.Int(-int64(n)), false, n <= math.MaxInt32
		}
		return model.Uint(n), false, true
	}
	if spelled, isBuiltin := builtins[digits]; isBuiltin {
		digits = spelled
	} else if digits == "" || !strings.ContainsAny(digits[:1], ".0123456789") || !strings.ContainsAny(digits, ".eEpP") {
		return "", false, false
	}
	bits := 64
	if single = digits[len(digits)-1]|0x20 == 'f'; single {
		digits, bits = digits[:len(digits)-1], 32
	}
	f, err := strconv.ParseFloat(digits, bits)
	if negative {
		f = -f
	}
	return model.Float(f), single, err == nil || math.IsInf(f, 0)
}

// builtins are the compiler's infinities and NaNs, each as a literal.
var builtins = map[string]string{
	"__builtin_huge_valf()": "1e999f", "__builtin_inff()": "1e999f", `__builtin_nanf("")`: "NaNf",
	"__builtin_huge_val()": "1e999", "__builtin_inf()": "1e999", `__builtin_nan("")`: "NaN",
}
