package clc

import (
	"fmt"
	"slices"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// headSearch is the state of the survey's search for the heads of kernels, in text whose macros are not expanded.
type headSearch struct {
	previous   lex.Token
	unfinished *kernelHead     // the last section ended within its parameters
	isRead     map[string]bool // by the text of a head; false for one that only unread branches have so far
	unread     []unreadKernel
}

type unreadKernel struct {
	text   string // its name, or the whole call of a macro that writes it
	notice model.Finding
}

// headWords is a set of the words that start a kernel.
type headWords int

const (
	kernelWord headWords = 1 << iota
	voidWord
)

// headWordsOf returns those that a word is, or that it may stand for as a macro.
func (s *survey) headWordsOf(word string) headWords {
	switch word {
	case "void":
		return voidWord
	case "kernel", "__kernel", "kernel_exec", "__kernel_exec":
		return kernelWord
	}
	return s.macroFacts[word].words
}

// seeCode finds the heads of kernels in a section, and returns the markers to define before it.
func (s *survey) seeCode(f *file, route route, section section) (markers []string) {
	if s.branch.onDevice && section.code != "" {
		s.deviceLines[&f.File] = append(s.deviceLines[&f.File], lineRange{section.first, section.start})
	}
	tokens, params := section.tokens(), 0
	s.noteTunedLines(f, section, tokens)
	var seen headWords
	for i := csyntax.PastAttributes(tokens, 0); i < len(tokens); i = csyntax.PastAttributes(tokens, i+1) {
		t, previous := tokens[i], s.heads.previous
		s.heads.previous, seen = t, seen|s.headWordsOf(t.Text)
		if t.Text == "{" { // a prototype, which ends in a semicolon, may have any names
			markers = append(markers, s.markIfReordered(tokens[params:i])...)
		}
		if t.Text == "{" || t.Text == ";" {
			s.heads.unfinished, seen = nil, 0
		}
		if t.Kind != lex.Word || lex.TextAt(tokens, i+1) != "(" || !isName(t.Text) {
			continue
		}
		if k := s.byName[t.Text]; k != nil && k.isBound && (i == 0 || previous.Kind == lex.Word) {
			s.heads.unfinished, params = k, i+2
			// Another branch may define the same kernel, and must then agree with the one that was read.
			if previous.Text == "void" && s.branch.outer != nil && s.placeOf(k.nameSite) != (place{route, int(t.Line)}) {
				markers = append(markers, kernelMarker(k.Name))
			}
		}
		if seen == kernelWord|voidWord {
			end := min(lex.Closing(tokens, i+1), len(tokens)-1)
			s.noteHead(model.Pos{File: f.Path, Line: int(t.Line)}, tokens[i:end+1])
			i, seen = end, 0
		}
	}
	return append(markers, s.markIfReordered(tokens[params:])...)
}

// noteHead takes the name and the parameters of a kernel, or the call of a macro that writes one.
func (s *survey) noteHead(pos model.Pos, call []lex.Token) {
	name := call[0].Text
	text, subject := name, "the kernel "+name
	if _, isMacro := s.macroFacts[name]; isMacro || s.headWordsOf(name) != 0 {
		text, subject = lex.Join(call), "the kernel of the macro "+name
	}
	if s.branch.isRead {
		s.heads.isRead[text] = true
	}
	if _, known := s.heads.isRead[text]; known || s.byName[name] != nil || s.branch.isOff {
		return
	}
	if asked, remedy := s.branch.whyUnread(s.definitions); asked != "" && len(s.heads.unread) < maxDeclarations {
		message := fmt.Sprintf("%s is not read, because it stands under a condition on %s; to bind it, %s",
			cpp.Excerpt(subject), cpp.Excerpt(asked), cpp.Excerpt(remedy))
		notice := model.Finding{Kind: model.Notice, Name: name, Pos: pos, Message: message}
		s.heads.isRead[text], s.heads.unread = false, append(s.heads.unread, unreadKernel{text, notice})
	}
}

// reportMissingKernels gives a notice for each kernel that only unread branches have, or for a file that has none.
func (s *survey) reportMissingKernels() {
	unread := slices.DeleteFunc(s.heads.unread, func(k unreadKernel) bool { return s.heads.isRead[k.text] })
	for _, k := range unread {
		s.findings = append(s.findings, k.notice)
	}
	if len(unread) == 0 && len(s.kernels) == 0 {
		s.report(model.Notice, s.path, model.Pos{File: s.path, Line: 1},
			"the file has no kernel; if it should, check that it is whole and has the -D flags that it needs")
	}
}
