package cpp

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// branch is the current arm of an open #if.
type branch struct {
	line     int
	active   bool
	settled  bool // no later arm can be active
	isElse   bool
	guard    bool // the #if opens the file, and asks that a macro be undefined
	requires []string
	later    []string // what the arms that follow require
}

func (r *reader) beginIf(at Site, directive string, condition []lex.Token) error {
	if len(r.branches) >= MaxNesting {
		return TooDeep(at.Pos(), "conditions")
	}
	condition, ok := conditionOf(directive, condition)
	if !ok && at.Active {
		return at.Pos().Errorf("#%s names no macro; add the name", directive)
	}
	b := branch{line: at.Line, settled: !at.Active, later: at.Requires}
	if name := Absent(condition); name != "" && !r.started {
		r.guardCandidate, b.guard = name, true
	}
	err := r.enter(&b, at, condition)
	r.branches = append(r.branches, b)
	return err
}

func (r *reader) continueIf(at Site, directive string, condition []lex.Token) error {
	if len(r.branches) == 0 {
		return NoIf(at.Pos(), directive)
	}
	b := &r.branches[len(r.branches)-1]
	if r.openCL && b.guard && directive != "endif" {
		r.guardCandidate, r.guard = "", "" // a second reading would take this arm
	}
	switch {
	case directive == "endif":
		r.branches = r.branches[:len(r.branches)-1]
	case b.isElse:
		return at.Pos().Errorf("#%s follows #else; add the missing #endif", directive)
	case directive == "else":
		b.active, b.isElse, b.requires = !b.settled, true, b.later
	default:
		condition, _ = conditionOf(directive, condition)
		return r.enter(b, at, condition)
	}
	return nil
}

func (r *reader) announceBranch(at Site) {
	if r.OnBranch != nil && r.site(at.Line).Active {
		r.OnBranch(at)
	}
}

// NoIf is the error for a directive that continues or ends no condition.
func NoIf(pos model.Pos, directive string) error {
	return pos.Errorf("#%s has no #if; remove it, or restore the lines above", directive)
}

// NoEndif is the error for a condition that its file leaves open.
func NoEndif(pos model.Pos) error { return pos.Errorf("this #if has no #endif; %s", lex.CutOff) }

// conditionOf spells #ifdef and its kin as an #if would.
func conditionOf(directive string, operand []lex.Token) (condition []lex.Token, ok bool) {
	switch {
	case !strings.HasSuffix(directive, "def"):
		return operand, true
	case len(operand) == 0 || operand[0].Kind != lex.Word:
		return nil, false
	case strings.HasSuffix(directive, "ndef"):
		condition = []lex.Token{{Text: "!", Kind: lex.Punct}}
	}
	return append(condition, lex.Token{Text: "defined"}, operand[0]), true
}

// enter starts the arm of b that has the given condition.
func (r *reader) enter(b *branch, at Site, condition []lex.Token) error {
	b.active, b.requires = false, b.later
	for _, name := range Present(condition) {
		b.requires = r.require(b.requires, name)
	}
	b.later = r.require(b.later, Absent(condition))
	if b.settled {
		return nil
	}
	var err error
	if b.active, err = r.holds(at, condition); err != nil {
		return at.Pos().Errorf("%w", err)
	}
	b.settled = b.active
	return nil
}

func (r *reader) require(names []string, name string) []string {
	if !r.watch(name) || slices.Contains(names, name) {
		return names
	}
	return append(slices.Clip(names), name)
}

// Present lists the macros that must be defined for a condition to hold: those
// that stand alone between its && operators.
func Present(condition []lex.Token) []string {
	var names []string
	start := 0
	condition = unwrap(condition)
	for i := 0; i < len(condition); i++ {
		switch condition[i].Text {
		case "(":
			i = lex.Closing(condition, i)
		case "||", "?":
			return nil
		case "&&":
			names, start = append(names, tested(condition[start:i])), i+1
		}
	}
	return append(names, tested(condition[start:]))
}

// Absent returns X for the condition !defined(X), and otherwise "".
func Absent(condition []lex.Token) string {
	if condition = unwrap(condition); lex.TextAt(condition, 0) == "!" {
		return tested(condition[1:])
	}
	return ""
}

// tested returns X for the conditions X and defined(X), and otherwise "".
func tested(condition []lex.Token) string {
	if condition = unwrap(condition); lex.TextAt(condition, 0) == "defined" {
		condition = unwrap(condition[1:])
	}
	if len(condition) == 1 && condition[0].Kind == lex.Word {
		return condition[0].Text
	}
	return ""
}

// unwrap removes one pair of parentheses around the whole of a condition.
func unwrap(tokens []lex.Token) []lex.Token {
	if lex.TextAt(tokens, 0) == "(" && lex.Closing(tokens, 0) == len(tokens)-1 {
		return tokens[1 : len(tokens)-1]
	}
	return tokens
}
