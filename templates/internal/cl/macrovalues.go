package cl

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// MacroValue is the value of a macro that `clbind kernels --param` has named. Like a [Launcher], it serves generated code.
type MacroValue struct {
	Name  string
	Type  string  // in OpenCL C: int, uint, long, ulong, float or double
	Int   int     // for the first four
	Float float64 // for the last two
}

// Macro returns the value with the given index in [ProgramSource.Macros], or the zero value if there is none.
func (l *Launcher) Macro(index int) MacroValue {
	if l == nil || index < 0 || index >= len(l.macros) {
		return MacroValue{}
	}
	return l.macros[index]
}

// defineMacros returns the lines that give a source its values.
func defineMacros(source ProgramSource) (string, error) {
	var lines strings.Builder
	for _, m := range source.Macros {
		literal, fits := m.literal()
		if !fits {
			return "", fmt.Errorf("cl: %s: the parameter %s has the type %s, which cannot hold %s: %w",
				source.Name, m.Name, m.Type, literal, INVALID_VALUE)
		}
		if literal[0] == '-' { // other numbers stay bare, so that a source can paste them into a name
			literal = "(" + literal + ")"
		}
		fmt.Fprintf(&lines, "#define __clbind_param_%s %s\n", m.Name, literal)
	}
	return lines.String(), nil
}

// literal spells the value so that it has its type in OpenCL C. If it does not fit, it is spelled for a message.
func (m MacroValue) literal() (_ string, fits bool) {
	switch m.Type { // in hexadecimal, no compiler can round a float
	case "float":
		if single := float64(float32(m.Float)); isFinite(single) {
			return strconv.FormatFloat(single, 'x', -1, 32) + "f", true
		}
	case "double":
		if isFinite(m.Float) {
			return strconv.FormatFloat(m.Float, 'x', -1, 64), true
		}
	default:
		return m.integerLiteral()
	}
	return fmt.Sprint(m.Float), false
}

func isFinite(f float64) bool { return !math.IsInf(f, 0) && !math.IsNaN(f) }

func (m MacroValue) integerLiteral() (_ string, fits bool) {
	t, isKnown := map[string]struct { // a map outside a function would be work at start-up
		suffix      string
		least, most int64
	}{
		"int": {"", math.MinInt32, math.MaxInt32}, "uint": {"u", 0, math.MaxUint32},
		"long": {"L", math.MinInt64, math.MaxInt64}, "ulong": {"uL", 0, math.MaxInt64},
	}[m.Type]
	switch n := int64(m.Int); {
	case !isKnown || n < t.least || n > t.most:
		return fmt.Sprint(n), false
	case n < 0 && n == t.least: // C would negate a number of a wider type
		return fmt.Sprintf("%d%s - 1", n+1, t.suffix), true
	default:
		return fmt.Sprintf("%d%s", n, t.suffix), true
	}
}
