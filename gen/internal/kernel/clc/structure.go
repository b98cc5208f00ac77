package clc

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// structure is what a file holds in all of its branches, whichever are taken.
type structure struct {
	sections []section
	guard    string // the macro of an include guard that encloses the whole file
	hasOnce  bool   // it has a #pragma once
	isOnce   bool   // and no condition can turn that off
}

// section is a run of C, and the directive that ends it. The last section of a file has none.
type section struct {
	code  string // as the user wrote it
	first int    // its first line
	directive
}

// tokens reads the section's C again, since it would take much memory to keep the tokens of all files.
func (s section) tokens() (all []lex.Token) {
	source, _ := lex.Source("", []byte(s.code)) // the whole file has been read before
	for lines := lex.NewScanner("", source); lines.Scan(); {
		for _, t := range lines.Tokens {
			t.Line += int32(s.first - 1)
			all = append(all, t)
		}
	}
	return all
}

// directive is a line of the preprocessor.
type directive struct {
	name       string
	text       string // as the user wrote it
	args       []lex.Token
	line       int // of its #
	start, end int // its first line and the one after its last, with any comments that touch it
}

func (d directive) opens() bool { return d.name == "if" || d.name == "ifdef" || d.name == "ifndef" }

func (d directive) switches() bool { return d.name == "else" || strings.HasPrefix(d.name, "elif") }

func (d directive) includes() bool {
	return d.name == "include" || d.name == "include_next" || d.name == "import"
}

func (d directive) isOnce() bool { return d.name == "pragma" && d.operand() == "once" }

func (d directive) operand() string { return lex.TextAt(d.args, 0) }

// absent returns X for #ifndef X and for #if !defined(X), and otherwise "".
func (d directive) absent() string {
	switch d.name {
	case "ifndef":
		return d.operand()
	case "if":
		return cpp.Absent(d.args)
	}
	return ""
}

const maxDirectives = 200_000

// tally counts what all files hold together.
type tally struct{ tokens, directives int }

func (t *tally) add(pos model.Pos, line []lex.Token) error {
	const tooMany = "the source and its includes have more than %d %s; leave some files out"
	if t.tokens += len(line); t.tokens > cpp.MaxTokens {
		return pos.Errorf(tooMany, cpp.MaxTokens, "tokens")
	}
	if line[0].Text == "#" || line[0].Text == "_Pragma" {
		if t.directives++; t.directives > maxDirectives {
			return pos.Errorf(tooMany, maxDirectives, "directives")
		}
	}
	return nil
}

// scan cuts a file into sections.
func scan(f *cpp.File, text string, total *tally) (structure, error) {
	var s structure
	var open []int // the line of each open #if
	outermost := 0 // how many things stand outside of every condition
	lines := lex.NewScanner(f.Path, f.Source)
	for lines.Scan() {
		if len(lines.Tokens) == 0 {
			continue
		}
		pos := model.Pos{File: f.Path, Line: int(lines.Tokens[0].Line)}
		if err := total.add(pos, lines.Tokens); err != nil {
			return s, err
		}
		d, ok := directiveOf(lines)
		if len(open) == 0 || len(open) == 1 && d.switches() {
			outermost++
		}
		if !ok {
			continue
		}
		if d.isOnce() {
			s.hasOnce, s.isOnce = true, s.isOnce || len(open) == 0
		}
		var err error
		if open, err = nest(open, d, pos); err != nil {
			return s, err
		}
		s.sections = append(s.sections, section{directive: d})
	}
	if err := lines.Err(); err != nil {
		return s, err
	}
	if len(open) > 0 {
		return s, cpp.NoEndif(model.Pos{File: f.Path, Line: open[len(open)-1]})
	}
	s.sections = append(s.sections, section{directive: directive{start: lines.NextLine(), end: lines.NextLine()}})
	if outermost == 1 && len(s.sections) > 2 && s.sections[1].name == "define" &&
		s.sections[1].operand() == s.sections[0].absent() {
		s.guard = s.sections[0].absent()
	}
	s.distribute(text)
	return s, nil
}

// nest returns the lines of the conditions that are open after a directive.
func nest(open []int, d directive, pos model.Pos) ([]int, error) {
	switch {
	case d.opens() && len(open) == cpp.MaxNesting:
		return nil, cpp.TooDeep(pos, "conditions")
	case d.opens():
		return append(open, d.line), nil
	case len(open) == 0 && (d.switches() || d.name == "endif"):
		return nil, cpp.NoIf(pos, d.name)
	case d.name == "endif":
		return open[:len(open)-1], nil
	}
	return open, nil
}

// distribute gives each section its lines of the text.
func (s *structure) distribute(text string) {
	line := 1
	takeUpTo := func(end int) (taken string) {
		n := 0
		for ; line < end; line++ {
			n += strings.IndexByte(text[n:], '\n') + 1
		}
		taken, text = text[:n], text[n:]
		return taken
	}
	for i := range s.sections {
		section := &s.sections[i]
		section.first = line
		section.code = takeUpTo(section.start)
		section.text = takeUpTo(section.end)
	}
}

func directiveOf(lines *lex.Scanner) (d directive, ok bool) {
	tokens := lines.Tokens
	switch {
	case tokens[0].Text == "#" && len(tokens) > 1:
		d.name, d.args = tokens[1].Text, slices.Clone(tokens[2:])
	case tokens[0].Text == "_Pragma" && lex.Join(tokens) == `_Pragma("once")`:
		d.name, d.args = "pragma", []lex.Token{{Text: "once"}}
	default:
		return d, false
	}
	d.line, d.start, d.end = int(tokens[0].Line), int(tokens[0].Line), lines.NextLine()
	if len(lines.Comments) > 0 {
		d.start = min(d.start, lines.Comments[0].Line)
	}
	return d, true
}
