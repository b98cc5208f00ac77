package clc

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// survey is what the text of all branches shows, where the preprocessor sees only those that it takes.
// Another device, or other options of a build, may take the rest. The embedder shows it each section in turn.
type survey struct {
	*unit
	branch      *branch // the current one
	macroFacts  map[string]macroFacts
	deviceLines map[*cpp.File][]lineRange // the C in branches that depend on the device
	tunedLines  map[*cpp.File][]lineRange // the C that depends on the value of a tunable
	heads       headSearch
	naming      map[string][]namingMacro
}

// macroFacts sums up the #define and #undef lines of one macro so far.
type macroFacts struct {
	lines    int
	onDevice bool // one of them is in a branch that depends on the device
	varies   bool // the macro's value may differ between devices
	isTuned  bool // its value may depend on that of a tunable
	words    headWords
}

type lineRange struct{ first, end int }

// seeDirective follows the branches and the macros.
func (s *survey) seeDirective(d directive, isTaken, isGuard bool) {
	switch current := s.branch; {
	case isGuard:
		s.branch = branch{outer: current}.next(directive{}, isTaken, false)
		s.branch.isGuard, s.branch.isTuned = true, current.isTuned
	case d.opens():
		s.branch = branch{outer: current}.next(d, isTaken, s.asksDevice(d))
		s.branch.isTuned = current.isTuned || s.asksTunable(d)
	case d.switches():
		s.branch, current.hasEnded = current.next(d, isTaken, s.asksDevice(d)), true
		s.branch.isTuned = current.isTuned || s.asksTunable(d)
	case d.name == "endif":
		s.branch, current.hasEnded = current.outer, true
	case (d.name == "define" || d.name == "undef") && len(d.args) > 0:
		m := s.macroFacts[d.operand()]
		m.lines++
		m.isTuned = m.isTuned || current.isTuned || slices.ContainsFunc(d.args[1:], s.isTunedToken)
		m.onDevice = m.onDevice || current.onDevice
		m.varies = m.varies || isDriversOwn(d.operand()) || m.onDevice && m.lines > 1
		for _, t := range d.args[1:] {
			m.varies, m.words = m.varies || s.varies(t.Text), m.words|s.headWordsOf(t.Text)
		}
		s.macroFacts[d.operand()] = m
	}
}

// asksDevice reports whether a condition may hold on one device and not on another.
func (s *survey) asksDevice(d directive) bool {
	for i, t := range d.args {
		if s.macroFacts[t.Text].onDevice || s.varies(t.Text) && (t.Text != "__OPENCL_VERSION__" || !d.onlyAsksIfDefined(i)) {
			return true
		}
	}
	return false
}

// onlyAsksIfDefined reports whether a condition ignores the value of the macro at an index.
func (d directive) onlyAsksIfDefined(i int) bool {
	return strings.HasSuffix(d.name, "def") || lex.TextAt(d.args, i-1) == "defined" || lex.TextAt(d.args, i-2) == "defined"
}

// varies reports whether a word is a macro that may have another value on another device.
func (s *survey) varies(word string) bool {
	if m, ok := s.macroFacts[word]; ok {
		return m.varies
	}
	return isDeviceMacro(word)
}

// typesIn returns the declarations that touch some lines or need one that does, among those that are needed.
func (s *survey) typesIn(ranges map[*cpp.File][]lineRange) map[*declaration]bool {
	found := map[*declaration]bool{}
	for _, t := range s.types { // each comes after those that it needs
		first, last := t.site.Line, t.at(t.tokens[len(t.tokens)-1]).Line
		overlaps := func(lines lineRange) bool { return lines.first <= last && first < lines.end }
		found[t] = t.examined && (slices.ContainsFunc(ranges[t.site.File], overlaps) || t.needsOneOf(found))
	}
	return found
}
