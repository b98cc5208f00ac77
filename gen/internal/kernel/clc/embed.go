package clc

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// embedder replaces each #include with the file's text, in every branch, and leaves the rest to the device's
// preprocessor. This is the one walk through all branches, so it also feeds the survey.
type embedder struct {
	*survey
	out           strings.Builder
	kernelsAt     map[place][]*kernelHead
	leavesInclude bool              // an #include is left to the driver
	includedIn    map[*file]*branch // where each file that is read only once was last included
	onceGuard     map[*file]string  // the macro that stands for a #pragma once
	open          map[*file]int     // how many copies of each file are being written
	depth         int
	size          int // of all copies of files

	shifts int  // how often lines were added or dropped
	synced bool // a driver gives the next line the number that it has in the user's file
}

// embed writes the source for a driver.
func (u *unit) embed(kernels []*kernelHead) (*embedder, error) {
	e := &embedder{
		survey: &survey{
			unit: u, branch: &branch{isTaken: true, isRead: true}, naming: u.namingMacros(kernels),
			macroFacts: map[string]macroFacts{}, deviceLines: map[*cpp.File][]lineRange{},
			tunedLines: map[*cpp.File][]lineRange{}, heads: headSearch{isRead: map[string]bool{}},
		},
		kernelsAt:  map[place][]*kernelHead{},
		includedIn: map[*file]*branch{}, onceGuard: map[*file]string{}, open: map[*file]int{},
	}
	for _, k := range kernels {
		p := u.placeOf(k.nameSite)
		e.kernelsAt[p] = append(e.kernelsAt[p], k)
	}
	e.reserveTunables()
	// A macro that is defined before the first line comes from the build's options, and may name any parameters.
	for _, macro := range slices.Sorted(maps.Keys(e.naming)) {
		e.insert("#ifdef " + macro)
		for _, m := range e.naming[macro] {
			e.insert("#define " + m.kernel.markReordered())
		}
		e.insert("#endif")
	}
	for _, f := range u.roots {
		if err := e.file(f, place{}); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// insert writes lines that the user's file does not have.
func (e *embedder) insert(line string) {
	e.out.WriteString(line + "\n")
	e.shift()
}

// shift notes that lines were added or dropped.
func (e *embedder) shift() { e.shifts, e.synced = e.shifts+1, false }

// stringEscaper writes a string that both C and Go can read. Two question marks could start a trigraph.
var stringEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "??", `?\077`)

// lineDirective tells a driver the number and the file of the next line.
func lineDirective(line int, name string) string {
	return fmt.Sprintf("#line %d \"%s\"\n", line, stringEscaper.Replace(text.Printable(name)))
}

func (e *embedder) sync(f *file, line int) {
	if !e.synced {
		e.out.WriteString(lineDirective(line, f.Name))
	}
	e.synced = true
}

// copy writes the user's own text, which starts at the given line.
func (e *embedder) copy(f *file, line int, text string) {
	if text != "" {
		e.sync(f, line)
		e.out.WriteString(text)
	}
}

func (e *embedder) file(f *file, from place) error {
	if f.guard != "" || f.isOnce {
		e.includedIn[f] = e.branch
	}
	e.open[f]++
	e.depth++
	defer func() { e.open[f]--; e.depth-- }()
	if e.shift(); f.hasOnce {
		e.onceGuard[f] = cmp.Or(e.onceGuard[f], fmt.Sprintf("%s_once_%d", csyntax.Reserved, len(e.onceGuard)))
		e.insert("#ifndef " + e.onceGuard[f])
		defer e.insert("#endif")
	}
	route := e.routes.enter(from, f)
	for i, s := range f.sections {
		e.defineMarkers(f, route, s)
		e.copy(f, s.first, s.code)
		if err := e.directive(f, place{route, s.line}, s.directive, i == 0 && f.guard != ""); err != nil {
			return err
		}
		if e.size += len(s.code) + len(s.text); max(e.size, e.out.Len()) > maxTotalSize {
			return model.Pos{File: f.Path, Line: s.line}.Errorf(
				"with its includes, the source has more than %d MiB; add include guards", maxTotalSize>>20)
		}
	}
	e.shift()
	return nil
}

// defineMarkers writes the markers that belong before a section.
func (e *embedder) defineMarkers(f *file, route route, s section) {
	for line := s.first; line < s.end; line++ {
		here := place{route, line}
		if e.namesInclude[here] {
			e.insert("#define " + placeMarker(here))
		}
		for _, k := range e.kernelsAt[here] {
			if e.branch.outer != nil {
				k.isConditional = true
				e.insert("#define " + kernelMarker(k.Name))
			}
		}
	}
	for _, marker := range append(e.seeCode(f, route, s), e.markReorderingMacro(s.directive)...) {
		e.insert("#define " + marker)
	}
}

func (e *embedder) directive(f *file, here place, d directive, isGuard bool) error {
	before := e.branch
	if e.seeDirective(d, e.taken[here], isGuard); d.opens() {
		e.branch.shifts = e.shifts
	}
	switch {
	case d.includes():
		return e.include(f, here, d)
	case d.name == "define" && e.tunables[d.operand()] != nil:
		return e.defineTunable(f, here, d)
	case d.isOnce():
		e.insert("#define " + e.onceGuard[f])
		return nil
	case d.name == "if" || d.name == "elif":
		if err := e.condition(f, here, d); err != nil {
			return err
		}
	default:
		e.copy(f, d.start, d.text)
	}
	if d.switches() || d.name == "endif" {
		// A driver does not obey the #line directives of a branch that it skips.
		e.synced = e.synced && e.shifts == before.shifts
	} else if d.name == "undef" {
		maps.DeleteFunc(e.includedIn, func(f *file, _ *branch) bool { return f.guard == d.operand() })
	}
	return nil
}

func (e *embedder) include(f *file, here place, d directive) error {
	refuse := func(message string) {
		e.sync(f, d.line)
		e.insert("#error " + strconv.Quote("clbind: "+message))
	}
	computed := e.computed[here]
	target := computed.file
	if include, ok := cpp.IncludeOf(d.args); ok {
		include.Next = d.name == "include_next"
		target = e.find(f, include)
	}
	for _, p := range computed.definitions {
		e.insert("#ifndef " + placeMarker(p))
		refuse("a macro that names this file has changed since the file was embedded; give clbind kernels the same -D")
		e.insert("#endif")
	}
	switch {
	case target == nil: // the branch was not taken, and the device may have the file
		e.insert("#define " + fileMarker)
		e.leavesInclude = true
		e.copy(f, d.start, d.text)
	case target.err != nil:
		refuse("this file could not be read, and is not embedded")
	case e.includedIn[target].includesHold():
		e.shift()
	case e.open[target] >= max(e.deepest[target], 1) || e.depth > cpp.MaxNesting:
		refuse("the includes nest deeper than when they were embedded; give clbind kernels the same -D")
	default:
		return e.file(target, here)
	}
	return nil
}

// condition writes an #if or #elif. It answers __has_include, for which the device would search its own files.
func (e *embedder) condition(f *file, here place, d directive) error {
	var tokens []lex.Token
	answered := map[string]bool{}
	for i := 0; i < len(d.args); i++ {
		t := d.args[i]
		if (t.Text == "__has_include" || t.Text == "__has_include_next") && lex.TextAt(d.args, i+1) == "(" {
			end := lex.Closing(d.args, i+1)
			if include, ok := cpp.IncludeOf(d.args[i+2 : end]); ok {
				include.Next = t.Text != "__has_include"
				if t.Kind, t.Text, i = lex.Number, "0", end; e.find(f, include) != nil {
					t.Text = "1"
				}
				answered[include.Path] = true
			}
		}
		tokens = append(tokens, t)
	}
	switch {
	case slices.ContainsFunc(e.probes[here], func(path string) bool { return !answered[path] }):
		return model.Pos{File: f.Path, Line: d.line}.Errorf(
			`a macro hides what __has_include asks for; write __has_include("file") in the condition itself`)
	case len(answered) == 0:
		e.copy(f, d.start, d.text)
	default:
		e.sync(f, d.line)
		e.insert("#" + d.name + " " + cpp.Spell(tokens))
	}
	return nil
}
