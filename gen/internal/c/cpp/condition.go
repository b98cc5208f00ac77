package cpp

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
)

// holds evaluates the condition of an #if.
func (p *Preprocessor) holds(at Site, condition []lex.Token) (bool, error) {
	p.inCondition = true
	tokens, err := p.expandAt(at, p.expanded[:0], condition)
	p.expanded, p.inCondition = tokens, false
	if err != nil {
		return false, err
	}
	ev := evaluator{Preprocessor: p, at: at, rest: tokens}
	n := ev.ternary(true)
	if len(ev.rest) > 0 {
		ev.fail(malformed)
	}
	if ev.problem != "" {
		remedy := "correct it"
		if ev.undefined != "" {
			remedy += ", or define " + Excerpt(ev.undefined) + " with -D"
		}
		return false, fmt.Errorf("the condition `%s` %s; %s", Excerpt(Spell(condition)), ev.problem, remedy)
	}
	return n.bits != 0, nil
}

// hasInclude is an operator, which counts as a defined macro.
const hasInclude = "__has_include"

const malformed = "is no integer expression"

// number is an intmax_t or a uintmax_t, the only types that a condition has.
type number struct {
	bits     uint64
	unsigned bool
}

func truth(b bool) number {
	if b {
		return number{bits: 1}
	}
	return number{}
}

// evaluator descends through a condition. Where live is false, the operand is
// one that C parses but does not evaluate.
type evaluator struct {
	*Preprocessor
	at        Site
	rest      []lex.Token
	depth     int
	problem   string
	undefined string // the last name of a kernel's condition that is no macro
}

func (ev *evaluator) fail(problem string) number {
	ev.problem, ev.rest = cmp.Or(ev.problem, problem), nil
	return number{}
}

func (ev *evaluator) accept(text string) bool {
	ok := lex.TextAt(ev.rest, 0) == text
	if ok {
		ev.rest = ev.rest[1:]
	}
	return ok
}

func (ev *evaluator) nested(parse func(live bool) number, live bool) number {
	if ev.depth >= MaxNesting {
		return ev.fail(fmt.Sprintf("nests more than %d deep", MaxNesting))
	}
	ev.depth++
	n := parse(live)
	ev.depth--
	return n
}

func (ev *evaluator) ternary(live bool) number {
	test := ev.binary(1, live)
	if !ev.accept("?") {
		return test
	}
	yes := ev.nested(ev.ternary, live && test.bits != 0)
	if !ev.accept(":") {
		return ev.fail(malformed)
	}
	no := ev.nested(ev.ternary, live && test.bits == 0)
	if test.bits == 0 {
		yes.bits = no.bits
	}
	return number{yes.bits, yes.unsigned || no.unsigned}
}

var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, ">": 7, "<=": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

func (ev *evaluator) binary(lowest int, live bool) number {
	x := ev.unary(live)
	for len(ev.rest) > 0 && precedence[ev.rest[0].Text] >= lowest {
		op := ev.rest[0].Text
		ev.rest = ev.rest[1:]
		decided := op == "&&" && x.bits == 0 || op == "||" && x.bits != 0
		y := ev.binary(precedence[op]+1, live && !decided)
		if (op == "/" || op == "%") && y.bits == 0 {
			if live {
				return ev.fail("divides by zero")
			}
			y.bits = 1
		}
		if x.unsigned || y.unsigned && op != "<<" && op != ">>" {
			x = apply(op, x.bits, y.bits, true)
		} else {
			x = apply(op, int64(x.bits), int64(y.bits), false)
		}
	}
	return x
}

func apply[T int64 | uint64](op string, x, y T, unsigned bool) number {
	switch op {
	case "||":
		return truth(x != 0 || y != 0)
	case "&&":
		return truth(x != 0 && y != 0)
	case "==":
		return truth(x == y)
	case "!=":
		return truth(x != y)
	case "<":
		return truth(x < y)
	case ">":
		return truth(x > y)
	case "<=":
		return truth(x <= y)
	case ">=":
		return truth(x >= y)
	case "|":
		x |= y
	case "^":
		x ^= y
	case "&":
		x &= y
	case "<<":
		x <<= uint64(y)
	case ">>":
		x >>= uint64(y)
	case "+":
		x += y
	case "-":
		x -= y
	case "*":
		x *= y
	case "/":
		x /= y
	case "%":
		x %= y
	}
	return number{uint64(x), unsigned}
}

func (ev *evaluator) unary(live bool) number {
	if len(ev.rest) == 0 {
		return ev.fail(malformed)
	}
	t := ev.rest[0]
	ev.rest = ev.rest[1:]
	switch t.Text {
	case "(":
		if n := ev.nested(ev.ternary, live); ev.accept(")") {
			return n
		}
	case "+":
		return ev.nested(ev.unary, live)
	case "-":
		n := ev.nested(ev.unary, live)
		return number{-n.bits, n.unsigned}
	case "~":
		n := ev.nested(ev.unary, live)
		return number{^n.bits, n.unsigned}
	case "!":
		return truth(ev.nested(ev.unary, live).bits == 0)
	case "defined":
		enclosed := ev.accept("(")
		if len(ev.rest) > 0 && ev.rest[0].Kind == lex.Word {
			name := ev.rest[0].Text
			if ev.rest = ev.rest[1:]; !enclosed || ev.accept(")") {
				return truth(ev.macros[name] != nil || name == hasInclude)
			}
		}
	case hasInclude, hasInclude + "_next":
		if include, ok := IncludeOf(ev.arguments()); ok {
			include.Next, include.Probe = t.Text != hasInclude, true
			return truth(ev.visitor.Find(ev.at, include) != nil)
		}
	default:
		return ev.operand(t)
	}
	return ev.fail(malformed)
}

// arguments takes what stands in parentheses, if any come next.
func (ev *evaluator) arguments() []lex.Token {
	if len(ev.rest) == 0 || ev.rest[0].Text != "(" {
		return nil
	}
	end := lex.Closing(ev.rest, 0)
	if end == len(ev.rest) {
		return nil
	}
	inside := ev.rest[1:end]
	ev.rest = ev.rest[end+1:]
	return inside
}

func (ev *evaluator) operand(t lex.Token) number {
	if t.Kind == lex.Word {
		if ev.at.Incomplete { // it may be a function-like macro of the missing header
			ev.arguments()
		}
		if ev.openCL && t.Text != "true" && t.Text != "false" {
			ev.undefined = t.Text
		}
		return truth(ev.openCL && t.Text == "true")
	}
	if n, ok := character(t); ok {
		return n
	}
	n, err := strconv.ParseUint(strings.TrimRight(t.Text, "uUlL"), 0, 64)
	if err != nil {
		return ev.fail(malformed)
	}
	return number{n, n > math.MaxInt64 || strings.ContainsAny(t.Text, "uU")}
}
