package cpp

import (
	"fmt"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// Limits on expansion. A step is one token read or copied, or 16 bytes of one.
const (
	maxMacroDepth = 200
	maxStepsEach  = 250_000
	maxStepsInAll = 5_000_000
)

// misuse is the error for a macro call that is wrong, and not merely too large.
type misuse struct{ error }

// expander replaces macros.
type expander struct {
	macros map[string]*Macro
	frames []frame
	steps  int
	limit  int // the step at which the current expansion fails
	err    error

	inCondition bool // the tokens are a condition, where the operand of `defined` stays as it is

	openCL  bool
	place   model.Pos // for __FILE__ and __LINE__, where they have a value
	counter int       // for __COUNTER__

	keep func(*Macro) bool // if set, it picks macros that are not replaced
}

// frame is a list of tokens being read: a macro's replacement, or the input itself.
type frame struct {
	rest  []lex.Token
	macro *Macro
}

// expand appends to out the tokens with every macro replaced.
func (e *expander) expand(out, tokens []lex.Token) ([]lex.Token, error) {
	e.limit = min(e.steps+maxStepsEach, maxStepsInAll)
	out = e.rescan(out, tokens)
	return out, e.err
}

func (e *expander) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *expander) charge(t lex.Token) {
	if e.steps += 1 + len(t.Text)/16; e.steps <= e.limit || e.err != nil {
		return
	}
	if e.limit == maxStepsInAll {
		e.fail(fmt.Errorf("the macros take more than %d steps in all to expand; simplify them", maxStepsInAll))
	} else {
		e.fail(fmt.Errorf("a macro takes more than %d steps to expand; simplify it", maxStepsEach))
	}
}

func (e *expander) push(tokens []lex.Token, m *Macro) {
	if len(e.frames) > maxMacroDepth {
		e.fail(fmt.Errorf("macros nest more than %d deep; flatten them", maxMacroDepth))
	}
	if m != nil {
		m.expanding = true
	}
	e.frames = append(e.frames, frame{tokens, m})
}

// peek drops the replacements that are used up, and returns the frame that has
// the next token, or nil at the end of the input.
func (e *expander) peek() *frame {
	for e.err == nil {
		top := &e.frames[len(e.frames)-1]
		if len(top.rest) > 0 {
			return top
		}
		if top.macro == nil {
			break
		}
		top.macro.expanding = false
		e.frames = e.frames[:len(e.frames)-1]
	}
	return nil
}

// take reads a token, and finds the macro that may replace it.
func (e *expander) take(f *frame) (lex.Token, *Macro) {
	t := f.rest[0]
	f.rest = f.rest[1:]
	e.charge(t)
	if t.Kind != lex.Word || t.Frozen {
		return t, nil
	}
	m := e.macros[t.Text]
	if t.Frozen = m != nil && (m.expanding || e.keep != nil && e.keep(m)); t.Frozen {
		return t, nil
	}
	return t, m
}

func (e *expander) rescan(out, tokens []lex.Token) []lex.Token {
	base, line := len(e.frames), int32(0)
	replaced, spaced := false, false // the last token was a macro, whose spacing goes to the next
	e.push(tokens, nil)
	for f := e.peek(); f != nil; f = e.peek() {
		written := f.macro == nil
		t, m := e.take(f)
		if written {
			line = t.Line
			if base == 0 && e.place.Line > 0 {
				e.place.Line = int(line)
			}
		}
		if replaced {
			t.Spaced = spaced || written && t.Spaced
		}
		replaced, spaced = true, t.Spaced
		if e.inCondition && isOperandOfDefined(out) {
			m, t.Frozen = nil, true
		}
		switch {
		case m != nil && !m.FunctionLike:
			e.push(e.substitute(m, nil), m)
		case m != nil && e.called():
			e.push(e.substitute(m, e.arguments(m)), m)
		default:
			if t.Line, replaced = line, false; e.place.Line > 0 && t.Text[0] == '_' {
				t = e.builtIn(t)
			}
			out = append(out, t)
		}
	}
	for _, f := range e.frames[base:] { // an error leaves some open
		if f.macro != nil {
			f.macro.expanding = false
		}
	}
	e.frames = e.frames[:base]
	return out
}

func isOperandOfDefined(before []lex.Token) bool {
	last := lex.TextAt(before, len(before)-1)
	return last == "defined" || last == "(" && lex.TextAt(before, len(before)-2) == "defined"
}

// called consumes the parenthesis that opens a macro's arguments, if one is next.
func (e *expander) called() bool {
	f := e.peek()
	if f == nil || f.rest[0].Text != "(" {
		return false
	}
	e.take(f)
	return true
}

func (e *expander) arguments(m *Macro) [][]lex.Token {
	args, depth := [][]lex.Token{nil}, 0
	for f := e.peek(); f != nil; f = e.peek() {
		t, _ := e.take(f)
		switch {
		case t.Text == "(":
			depth++
		case t.Text == ")" && depth > 0:
			depth--
		case t.Text == ")":
			if m.variadic && len(args) == len(m.params)-1 {
				args = append(args, nil)
			}
			if len(args) != max(len(m.params), 1) || len(m.params) == 0 && len(args[0]) > 0 {
				e.fail(misuse{fmt.Errorf("%s is given the wrong number of arguments; it takes %d",
					Excerpt(m.Name), len(m.params))})
			}
			return args
		case t.Text == "," && depth == 0 && (!m.variadic || len(args) < len(m.params)):
			args = append(args, nil)
			continue
		}
		args[len(args)-1] = append(args[len(args)-1], t)
	}
	e.fail(misuse{fmt.Errorf("the arguments of %s are never closed; add the parenthesis", Excerpt(m.Name))})
	return nil
}

// substitute returns m's body with its arguments in place and # and ## applied.
func (e *expander) substitute(m *Macro, args [][]lex.Token) []lex.Token {
	if !m.FunctionLike && len(m.Body) < 3 {
		return m.Body
	}
	out := make([]lex.Token, 0, len(m.Body))
	left := 0 // where the operand that a ## would extend starts in out
	for i := 0; i < len(m.Body) && e.err == nil; i++ {
		pasted := m.Body[i].Text == "##" && i > 0 && i+1 < len(m.Body)
		if pasted {
			i++
		} else {
			left = len(out)
		}
		e.charge(m.Body[i])
		spaced := m.Body[i].Spaced
		operand, length := e.operand(m, args, i, pasted)
		i += length - 1
		if pasted && len(out) > left {
			out, operand = e.pasteOnto(out, operand, m.variadic)
		}
		for _, t := range operand {
			e.charge(t)
		}
		if out = append(out, operand...); !pasted && len(operand) > 0 {
			out[left].Spaced = spaced
		}
	}
	return out
}

// operand returns what replaces the body's tokens at i, and how many of them it replaces.
func (e *expander) operand(m *Macro, args [][]lex.Token, i int, pasted bool) (_ []lex.Token, length int) {
	if arg, ok := m.argument(args, i+1); ok && m.Body[i].Text == "#" {
		return []lex.Token{e.stringify(arg)}, 2
	}
	switch arg, ok := m.argument(args, i); {
	case !ok:
		return m.Body[i : i+1], 1
	case pasted || lex.TextAt(m.Body, i+1) == "##":
		return arg, 1
	default:
		return e.rescan(nil, arg), 1
	}
}

// argument returns the argument that token i of the body stands for, if any.
func (m *Macro) argument(args [][]lex.Token, i int) ([]lex.Token, bool) {
	if i < len(m.Body) && m.Body[i].Kind == lex.Word {
		if n, ok := m.params[m.Body[i].Text]; ok {
			return args[n], true
		}
	}
	return nil, false
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (e *expander) stringify(arg []lex.Token) lex.Token {
	for _, t := range arg {
		e.charge(t)
	}
	return e.token(`"` + escaper.Replace(Spell(arg)) + `"`)
}

// pasteOnto applies a ## between two lists of tokens, and returns what is left of each.
func (e *expander) pasteOnto(left, right []lex.Token, variadic bool) (_, _ []lex.Token) {
	last := &left[len(left)-1]
	switch isComma := last.Text == "," && variadic; {
	case isComma && len(right) == 0: // GNU's `, ##__VA_ARGS__`
		return left[:len(left)-1], nil
	case isComma || len(right) == 0:
		return left, right
	}
	t := e.token(last.Text + right[0].Text)
	t.Spaced = last.Spaced
	e.charge(t)
	*last = t
	return left, right[1:]
}

func (e *expander) token(text string) lex.Token {
	kind, n := lex.Next(text)
	if n != len(text) || n > lex.MaxTokenLen {
		e.fail(fmt.Errorf("a macro builds `%s`, which is not one token of at most %d bytes; correct it",
			Excerpt(text), lex.MaxTokenLen))
	}
	return lex.Token{Text: text, Kind: kind}
}
