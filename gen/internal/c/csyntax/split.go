package csyntax

import (
	"unicode/utf8"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// Splitter finds where a top-level declaration ends, by its brackets alone.
type Splitter struct {
	// Skim drops what the brackets of a function's body or an initializer hold, so these may have any length.
	// It also lets characters pass that only some compilers allow in a name.
	Skim bool
	// Lenient allows a brace anywhere until the next Reset, for a declaration that may use unknown macros.
	Lenient bool

	tokens         []lex.Token
	closers        []string // what each open bracket needs
	tagAt          int      // 1 + the depth at which a struct, union or enum may open its body
	hasBody        bool
	hasInitializer bool
}

var closerOf = map[string]string{"(": ")", "[": "]", "{": "}"}

// Open reports whether a declaration has begun.
func (s *Splitter) Open() bool { return len(s.tokens) > 0 }

// Tokens returns the declaration so far. Reset overwrites them.
func (s *Splitter) Tokens() []lex.Token { return s.tokens }

// HasBody reports whether the declaration defines a function.
func (s *Splitter) HasBody() bool { return s.hasBody }

// HasInitializer reports whether the declaration gives a variable its value.
func (s *Splitter) HasInitializer() bool { return s.hasInitializer }

// Reset makes ready for the next declaration.
func (s *Splitter) Reset() { *s = Splitter{Skim: s.Skim, tokens: s.tokens[:0], closers: s.closers[:0]} }

// Add takes the next token, and reports whether it ends the declaration.
func (s *Splitter) Add(t lex.Token, file string) (bool, error) {
	previous, depth := lex.TextAt(s.tokens, len(s.tokens)-1), len(s.closers)
	if t.Text == ";" && depth > 0 && (previous == ";" || previous == "{") {
		return false, nil // an empty member
	}
	if !s.skims(t) {
		s.tokens = append(s.tokens, t)
	}
	if len(s.tokens) > cpp.MaxDeclarationTokens {
		return false, cpp.TooLong(model.Pos{File: file, Line: int(s.tokens[0].Line)})
	}
	pos := model.Pos{File: file, Line: int(t.Line)}
	if !s.advance(t, previous) {
		return false, pos.Errorf("unexpected `%s`; correct the declaration, or get the file again", cpp.Excerpt(t.Text))
	}
	if len(s.closers) > cpp.MaxNesting {
		return false, cpp.TooDeep(pos, "brackets")
	}
	return len(s.closers) == 0 && (t.Text == ";" || s.hasBody), nil
}

// skims reports whether a token stands inside brackets whose content is dropped.
func (s *Splitter) skims(t lex.Token) bool {
	isInside := len(s.closers) > 1 || len(s.closers) == 1 && t.Text != s.closers[0]
	return s.Skim && isInside && (s.hasBody || s.hasInitializer)
}

// advance notes what a token opens or closes, and reports whether C allows it here.
func (s *Splitter) advance(t lex.Token, previous string) bool {
	depth, afterTag := len(s.closers), s.followTag(t, previous)
	switch t.Text {
	case "=":
		s.hasInitializer = s.hasInitializer || depth == 0
	case "(", "[":
		s.closers = append(s.closers, closerOf[t.Text])
	case "{":
		if depth == 0 && previous == ")" && !afterTag && !s.hasInitializer && s.tokens[0].Text != "typedef" {
			s.hasBody = true
		}
		s.closers = append(s.closers, "}")
		return afterTag || s.hasBody || s.hasInitializer || s.Lenient
	case ")", "]", "}":
		if depth == 0 || s.closers[depth-1] != t.Text {
			return false
		}
		s.closers = s.closers[:depth-1]
	}
	return !s.isStray(t)
}

// followTag reports whether only a tag, attributes and an enum's type stand between t and a struct, union or enum.
func (s *Splitter) followTag(t lex.Token, previous string) bool {
	afterTag := s.tagAt == len(s.closers)+1
	switch {
	case IsTag(t.Text):
		s.tagAt = len(s.closers) + 1
	case t.Kind == lex.Word || t.Text == ":" || t.Text == "(" && IsAttribute(previous):
	case afterTag:
		s.tagAt = 0
	}
	return afterTag
}

func (s *Splitter) isStray(t lex.Token) bool {
	isLetter := s.Skim && (t.Text[0] >= utf8.RuneSelf || t.Text == "$")
	return t.Kind == lex.Stray && !isLetter || t.Text[0] == '#'
}
