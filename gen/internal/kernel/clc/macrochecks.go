package clc

import (
	"fmt"
	"go/constant"
	"math"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
)

// macros checks each macro that has a Go constant. A kernel need not use the macro, so its check must not cause the
// warnings that a use would, such as that of a literal like 0.5 on a device with no double.
func (c *checker) macros(macros []*boundMacro) {
	if len(macros) == 0 {
		return
	}
	c.printf("#pragma clang diagnostic push")
	// An old clang knows no -Weverything here, and the first two keep it from saying so.
	for _, warnings := range []string{"unknown-pragmas", "unknown-warning-option", "everything"} {
		c.printf(`#pragma clang diagnostic ignored "-W%s"`, warnings)
	}
	if slices.ContainsFunc(macros, (*boundMacro).hasDouble) {
		c.out.WriteString(enable("cl_khr_fp64"))
	}
	for _, m := range macros {
		if c.isFull() {
			return
		}
		c.macro(m)
	}
	c.printf("#pragma clang diagnostic pop")
}

// macro compares a macro with the expression that it was read as. The device computes both, so they agree
// whatever precision it gives to literals.
func (c *checker) macro(m *boundMacro) {
	written := "(" + lex.Join(m.written) + ")"
	if m.definition != nil {
		c.printf("#if defined(%s)", strings.Join(m.prerequisites(), ") && defined("))
		defer c.printf("#endif")
	}
	if m.hasHalf() {
		c.out.WriteString(enable("cl_khr_fp16"))
	}
	c.explain(m.site, "the Go code expects %s to be %s, with the type that it had", m.Name, m.Value)
	conditions := []string{sameType(typeOf(m.Name), typeOf(written))}
	hasFloat, hasDeclared := slices.ContainsFunc(m.tokens, isFloating), len(m.needs) > 0
	if hasFloat {
		conditions = append(conditions, fmt.Sprintf("(%s) == %s", m.Name, written))
	}
	if !hasFloat || hasDeclared { // a type or an enumerator would change on both sides
		conditions = append(conditions, m.hasValue())
	}
	if hasFloat || hasDeclared {
		// C has no floats in the length of an array, but for this form.
		conditions = []string{fmt.Sprintf("__builtin_constant_p(%s) ? (%s) : 1", written, strings.Join(conditions, ") & ("))}
	}
	c.assert(conditions...)
}

// prerequisites lists the macros without which a device cannot compute this one: itself,
// those that it uses and a device may lack, and the extensions of its types.
func (m *boundMacro) prerequisites() []string {
	names := slices.Clone(m.optional)
	for _, t := range m.written {
		if t.Kind == lex.Word && !slices.ContainsFunc(m.tokens, lex.IsText(t.Text)) {
			names = append(names, t.Text)
		} else if extension := extensionOf(t.Text); extension != "" {
			names = append(names, extension)
		}
	}
	slices.Sort(names)
	return append([]string{m.Name}, slices.Compact(names)...)
}

func (m *boundMacro) hasHalf() bool {
	return slices.ContainsFunc(m.tokens, func(t lex.Token) bool { return extensionOf(t.Text) == "cl_khr_fp16" })
}

func (m *boundMacro) hasDouble() bool {
	return m.Value.Kind() == constant.Float && !m.single || slices.ContainsFunc(m.tokens, func(t lex.Token) bool {
		isLiteral := t.Kind == lex.Number && isFloating(t) && !strings.HasSuffix(strings.ToLower(t.Text), "f")
		return isLiteral || extensionOf(t.Text) == "cl_khr_fp64"
	})
}

// hasValue is the condition that the macro equals its Go constant.
func (m *boundMacro) hasValue() string {
	value := string(m.value)
	if m.Value.Kind() == constant.Int {
		value = spellInteger(m.Value)
	} else if m.single {
		value += "f"
	}
	condition := fmt.Sprintf("(%s) == %s", m.Name, value)
	if len(m.needs) > 0 { // C takes -1 and the largest unsigned number for equal
		condition = fmt.Sprintf("(%s) & (((%s) > 0) == %d)", condition, m.Name, asInt(constant.Sign(m.Value) > 0))
	}
	if m.hasDouble() { // the device may read each literal as a float
		condition = "(" + condition + ") | (sizeof(1.0) < 8)"
	}
	return condition
}

// spellInteger spells a number so that no compiler warns of it.
func spellInteger(v constant.Value) string {
	switch n, fits := constant.Int64Val(v); {
	case !fits:
		return v.ExactString() + "UL"
	case n == math.MinInt64:
		return fmt.Sprintf("(%d - 1)", n+1)
	}
	return v.ExactString()
}

// asInt returns the value of a condition in C.
func asInt(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
