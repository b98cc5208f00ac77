package clc

import (
	"go/constant"
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// boundMacro is a macro with what its check needs.
type boundMacro struct {
	kernel.Macro
	*expression
	// written is the expression with the macros of the language left in it, since drivers spell those in their own ways.
	written  []lex.Token
	optional []string // the user's macros in it that some devices lack
}

// bindMacros returns the macros of the main file and of -D that are numbers, and the same on every device.
func (u *unit) bindMacros(device *dependence) ([]boundMacro, error) {
	macros, expressions, err := u.expandMacros()
	if err != nil {
		return nil, err
	}
	var roots []*declaration
	for _, e := range expressions {
		roots = append(roots, &e.declaration)
	}
	u.resolve(roots)
	sound := slices.DeleteFunc(slices.Clone(expressions), func(e *expression) bool { return e.problem != nil || !isArithmetic(e.tokens) })
	if err := u.evaluate(sound); err != nil {
		// The fault is in a type that no kernel has, and which the device may well accept.
		if err := u.evaluate(slices.DeleteFunc(sound, func(e *expression) bool { return len(e.needs) > 0 })); err != nil {
			return nil, err
		}
	}
	values := map[string]map[string]bool{}
	for _, m := range u.macros {
		if values[m.Name] == nil {
			values[m.Name] = map[string]bool{}
		}
		values[m.Name][lex.Join(m.Body)] = true
	}
	var bound []boundMacro
	varying, differing := map[*cpp.Macro]bool{}, map[*declaration]bool{}
	for _, t := range u.types { // each comes after those that it needs
		differing[t] = t.examined && (device.mayDiffer(t) || slices.ContainsFunc(t.needs, func(d *declaration) bool { return differing[d] }))
	}
	for i, m := range macros {
		e, pos := expressions[i], m.Site.Pos()
		if pos.File == definitionsName {
			pos.Line = 0
		}
		switch value := e.number(); {
		case value == nil:
		case u.varies(lex.Token{Text: m.Name}, device, varying) || slices.ContainsFunc(e.needs, func(d *declaration) bool { return differing[d] }):
			u.report(model.Notice, m.Name, pos, "the macro %s gets no constant, because its value depends on the device", cpp.Excerpt(m.Name))
		case len(values[m.Name]) > 1:
			u.report(model.Notice, m.Name, pos, "the macro %s gets no constant, because it has several values; give each a name of its own", cpp.Excerpt(m.Name))
		default:
			b := boundMacro{Macro: kernel.Macro{Name: m.Name, Pos: pos, Value: value}, expression: e}
			if b.written, b.optional, err = u.expandOwn(m, device); err != nil {
				return nil, err
			}
			bound = append(bound, b)
		}
	}
	return bound, nil
}

// expandMacros returns the macros that are still defined at the end, and what each then stands for.
func (u *unit) expandMacros() (macros []*cpp.Macro, expressions []*expression, err error) {
	for _, m := range u.macros {
		if u.preprocessor.Macro(m.Name) != m {
			continue
		}
		tokens, err := u.preprocessor.Expand(m)
		if err != nil {
			return nil, nil, err
		}
		if len(tokens) == 0 || len(tokens) > csyntax.MaxConstantTokens {
			continue // a piece of a kernel, or a table
		}
		e, err := newExpression(m.Name, m.Site, tokens)
		if err != nil {
			return nil, nil, err
		}
		macros, expressions = append(macros, m), append(expressions, e)
	}
	return macros, expressions, nil
}

// expandOwn replaces only the user's own macros, and names those of them that stand under a condition on the device.
func (u *unit) expandOwn(m *cpp.Macro, device *dependence) (tokens []lex.Token, optional []string, err error) {
	tokens, err = u.preprocessor.ExpandExcept(m, func(used *cpp.Macro) bool {
		if history := device.macros[used.Name]; history != nil && history.dependent {
			optional = append(optional, used.Name)
		}
		return used.Site.File == &u.assumed.File
	})
	return slices.Clone(tokens), optional, err
}

// varies reports whether a token is a macro that may have another value on another device, or that uses such a macro.
func (u *unit) varies(t lex.Token, device *dependence, known map[*cpp.Macro]bool) bool {
	m := u.preprocessor.Macro(t.Text)
	if _, seen := known[m]; m != nil && !seen {
		known[m] = false // a macro may use itself
		known[m] = slices.ContainsFunc(m.Body, func(used lex.Token) bool { return u.varies(used, device, known) })
	}
	return known[m] || device.isVarying(t)
}

// isArithmetic reports whether an expression has only what the C parser computes as OpenCL C does.
// It has no vectors, and would take (float2)(1, 2) for 2.
func isArithmetic(tokens []lex.Token) bool {
	return !slices.ContainsFunc(tokens, func(t lex.Token) bool { return t.Text == "," || t.Text == "." || t.Text == "=" }) && !shiftsTooFar(tokens)
}

// shiftsTooFar reports whether an expression shifts by a number that is at least its width. OpenCL C
// then takes the number modulo the width, and the C parser does not.
func shiftsTooFar(tokens []lex.Token) bool {
	width, isCount := 32, false
	for _, t := range tokens {
		digits := strings.TrimRight(t.Text, "uUlL")
		if count, err := strconv.ParseInt(digits, 0, 64); isCount && err == nil && count >= int64(width) {
			return true
		}
		if strings.HasSuffix(t.Text, "long") || t.Kind == lex.Number && strings.ContainsAny(t.Text, "lL") {
			width = 64
		}
		isCount = t.Text == "<<" || t.Text == ">>" || isCount && t.Text == "("
	}
	return false
}

func isFloating(t lex.Token) bool {
	marks := ".eE"
	if len(t.Text) > 1 && t.Text[1]|0x20 == 'x' {
		marks = ".pP"
	}
	return t.Text == "float" || t.Text == "double" || t.Kind == lex.Number && strings.ContainsAny(t.Text, marks)
}

// number returns the expression's value, or nil if that is no finite number.
// A float with a fraction has the fewest digits that give it, so that 0.1f is 0.1.
func (e *expression) number() constant.Value {
	digits, negative := strings.CutPrefix(string(e.value), "-")
	value := constant.MakeFromLiteral(digits, token.INT, 0)
	if value.Kind() != constant.Int {
		f, err := strconv.ParseFloat(digits, 64)
		if err != nil || math.IsInf(f, 0) || math.IsNaN(f) {
			return nil
		}
		if e.single && f != math.Trunc(f) {
			digits = strconv.FormatFloat(f, 'e', -1, 32)
		}
		value = constant.ToFloat(constant.MakeFromLiteral(digits, token.FLOAT, 0))
	}
	if negative {
		return constant.UnaryOp(token.SUB, value, 0)
	}
	return value
}
