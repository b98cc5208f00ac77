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
	heads       headSearch
	naming      map[string][]namingMacro
}

// macroFacts sums up the #define and #undef lines of one macro so far.
type macroFacts struct {
	lines    int
	onDevice bool // one of them is in a branch that depends on the device
	varies   bool // the macro's value may differ between devices
	words    headWords
}

type lineRange struct{ first, end int }

// seeDirective follows the branches and the macros.
func (s *survey) seeDirective(d directive, isTaken, isGuard bool) {
	switch current := s.branch; {
	case isGuard:
		s.branch = branch{outer: current}.next(directive{}, isTaken, false)
		s.branch.isGuard = true
	case d.opens():
		s.branch = branch{outer: current}.next(d, isTaken, s.asksDevice(d))
	case d.switches():
		s.branch, current.hasEnded = current.next(d, isTaken, s.asksDevice(d)), true
	case d.name == "endif":
		s.branch, current.hasEnded = current.outer, true
	case (d.name == "define" || d.name == "undef") && len(d.args) > 0:
		m := s.macroFacts[d.operand()]
		m.lines++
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
		onlyAsksIfDefined := strings.HasSuffix(d.name, "def") ||
			lex.TextAt(d.args, i-1) == "defined" || lex.TextAt(d.args, i-2) == "defined"
		if s.macroFacts[t.Text].onDevice || s.varies(t.Text) && (t.Text != "__OPENCL_VERSION__" || !onlyAsksIfDefined) {
			return true
		}
	}
	return false
}

// varies reports whether a word is a macro that may have another value on another device.
func (s *survey) varies(word string) bool {
	if m, ok := s.macroFacts[word]; ok {
		return m.varies
	}
	return isDeviceMacro(word)
}

// typesOnDevice returns the declarations that another device may have in another form, among those that are needed.
func (s *survey) typesOnDevice() map[*declaration]bool {
	found := map[*declaration]bool{}
	for _, t := range s.types { // each comes after those that it needs
		first, last := t.site.Line, t.at(t.tokens[len(t.tokens)-1]).Line
		overlaps := func(lines lineRange) bool { return lines.first <= last && first < lines.end }
		found[t] = t.examined && (slices.ContainsFunc(s.deviceLines[t.site.File], overlaps) || t.needsOneOf(found))
	}
	return found
}
