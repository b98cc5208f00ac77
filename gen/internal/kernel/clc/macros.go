package clc

import (
	"go/constant"
	"go/token"
	"maps"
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
	definition *cpp.Macro // nil for an enumerator
	uses       []string   // the macros that its expansion meets, and the tokens that it leaves
	// written is the expression with the macros of the language left in it, since drivers spell those in their own ways.
	written  []lex.Token
	optional []string // the user's macros in it that some devices lack
}

// bindMacros returns those of the numbers that are the same on every device and in every build.
func (u *unit) bindMacros(numbers []*boundMacro, s *survey) (bound []*boundMacro, err error) {
	typesOnDevice, tunedTypes, hasSeveral := s.typesIn(s.deviceLines), s.typesIn(s.tunedLines), u.macrosWithSeveralValues()
	const noConstant = "the macro %s gets no constant, because %s"
	for _, m := range numbers {
		if matches(u.export, m.Name) {
			u.exported = append(u.exported, m.Name)
		}
		switch name := cpp.Excerpt(m.Name); {
		case s.isTuned(m.Name) || slices.ContainsFunc(m.uses, s.isTuned) || m.needsOneOf(tunedTypes):
			if slices.Contains(u.export, m.Name) { // otherwise nobody has asked for one
				u.report(model.Notice, m.Name, m.Pos, noConstant, name, "its value depends on a --param")
			}
		case s.varies(m.Name) || slices.ContainsFunc(m.uses, s.varies) || m.needsOneOf(typesOnDevice):
			u.report(model.Notice, m.Name, m.Pos, noConstant, name, "its value depends on the device")
		case hasSeveral[m.Name]:
			u.report(model.Notice, m.Name, m.Pos, noConstant, name, "it has several values; give each a name of its own")
		case m.definition == nil:
			bound = append(bound, m)
		default:
			written, err := u.preprocessor.ExpandExcept(m.definition, func(used *cpp.Macro) bool {
				if s.macroFacts[used.Name].onDevice {
					m.optional = append(m.optional, used.Name)
				}
				return used.Site.File == &u.assumed.File
			})
			if err != nil {
				return nil, err
			}
			m.written, bound = slices.Clone(written), append(bound, m)
		}
	}
	return bound, nil
}

func (u *unit) macrosWithSeveralValues() map[string]bool {
	found := map[string]bool{}
	sameText := func(a, b lex.Token) bool { return a.Text == b.Text }
	for _, m := range u.macros {
		if last := u.preprocessor.Macro(m.Name); last != nil && !slices.EqualFunc(last.Body, m.Body, sameText) {
			found[m.Name] = true
		}
	}
	return found
}

// numericMacros returns the macros that stand for a finite number at the end of the source,
// and the exported enumerators that have no type.
func (u *unit) numericMacros() (macros []*boundMacro, err error) {
	for _, definition := range u.macros {
		m, err := u.expandMacro(definition)
		if err != nil {
			return nil, err
		}
		if m != nil {
			macros = append(macros, m)
		}
	}
	macros = append(macros, u.enumerators...)
	var expressions []*expression
	var roots []*declaration
	for _, m := range macros {
		expressions, roots = append(expressions, m.expression), append(roots, &m.declaration)
	}
	u.resolve(roots)
	sound := slices.DeleteFunc(expressions, func(e *expression) bool { return e.problem != nil || !isArithmetic(e.tokens) })
	if u.evaluate(sound) != nil {
		// The fault is in a type that no kernel has, and which the device may well accept.
		err = u.evaluate(slices.DeleteFunc(sound, func(e *expression) bool { return len(e.needs) > 0 }))
	}
	for _, m := range macros {
		m.Value = m.number()
	}
	return slices.DeleteFunc(macros, func(m *boundMacro) bool { return m.Value == nil }), err
}

// expandMacro returns nil for a definition that does not last to the end, and for a table or an empty macro.
func (u *unit) expandMacro(definition *cpp.Macro) (*boundMacro, error) {
	if u.preprocessor.Macro(definition.Name) != definition {
		return nil, nil
	}
	m := &boundMacro{Macro: kernel.Macro{Name: definition.Name, Pos: definition.Site.Pos()}, definition: definition}
	if m.Pos.File == definitionsName {
		m.Pos.Line = 0
	}
	uses := map[string]bool{}
	tokens, err := u.preprocessor.ExpandExcept(definition, func(used *cpp.Macro) bool {
		uses[used.Name] = true
		return false
	})
	if err != nil || len(tokens) == 0 || len(tokens) > csyntax.MaxConstantTokens {
		return nil, err
	}
	for _, t := range tokens {
		uses[t.Text] = true
	}
	m.uses = slices.Collect(maps.Keys(uses))
	m.expression, err = newExpression(m.Name, definition.Site, tokens)
	return m, err
}

// isArithmetic reports whether an expression has only what the C parser computes as OpenCL C does.
// It has no vectors, and would take (float2)(1, 2) for 2.
func isArithmetic(tokens []lex.Token) bool {
	isUnsafe := func(t lex.Token) bool { return t.Text == "," || t.Text == "." || t.Text == "=" }
	return !slices.ContainsFunc(tokens, isUnsafe) && !shiftsTooFar(tokens)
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
