package outline

import (
	"strings"
	"unicode/utf8"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// Reserved starts the names that the parser makes up. A header may not use them.
const Reserved = "__clbind"

// Splitter finds where a top-level declaration ends, by its brackets alone.
type Splitter struct {
	// Skim drops what the brackets of a function's body or an initializer hold, so these may have any length.
	// It also lets characters pass that only some compilers allow in a name.
	Skim bool

	tokens  []lex.Token
	closers []byte
	tagAt   int  // 1 + the depth at which a struct, union or enum may open its body
	body    bool // it defines a function
	value   bool // it has an initializer
	lenient bool // it may use macros that are not defined here
}

// Open reports whether a declaration has begun.
func (s *Splitter) Open() bool { return len(s.tokens) > 0 }

// Tokens returns the declaration so far. Reset overwrites them.
func (s *Splitter) Tokens() []lex.Token { return s.tokens }

// HasBody reports whether the declaration defines a function.
func (s *Splitter) HasBody() bool { return s.body }

// Reset makes ready for the next declaration.
func (s *Splitter) Reset() { *s = Splitter{Skim: s.Skim, tokens: s.tokens[:0], closers: s.closers[:0]} }

// Add takes the next token, and reports whether it ends the declaration.
func (s *Splitter) Add(t lex.Token, file string) (bool, error) {
	pos := model.Pos{File: file, Line: int(t.Line)}
	previous, depth := "", len(s.closers)
	if s.Open() {
		previous = s.tokens[len(s.tokens)-1].Text
	}
	if t.Text == ";" && depth > 0 && (previous == ";" || previous == "{") {
		return false, nil // an empty member
	}
	if !s.Skim || depth == 0 || !s.body && !s.value || depth == 1 && t.Text[0] == s.closers[0] {
		s.tokens = append(s.tokens, t)
	}
	if len(s.tokens) > cpp.MaxDeclarationTokens {
		return false, cpp.TooLong(model.Pos{File: file, Line: int(s.tokens[0].Line)})
	}
	afterTag := s.tagAt == depth+1
	if afterTag && t.Kind != lex.Word && t.Text != ":" && (t.Text != "(" || !isAttribute(previous)) {
		s.tagAt = 0
	}
	switch t.Text {
	case "struct", "union", "enum":
		s.tagAt = depth + 1
	case "=":
		s.value = s.value || depth == 0
	case ";":
		return depth == 0, nil
	case "{":
		s.body = s.body || depth == 0 && previous == ")" && !afterTag && !s.value && s.tokens[0].Text != "typedef"
		if !afterTag && !s.body && !s.value && !s.lenient {
			return false, unexpected(pos, t)
		}
		fallthrough
	case "(", "[":
		if depth >= cpp.MaxNesting {
			return false, cpp.TooDeep(pos, "brackets")
		}
		s.closers = append(s.closers, ")]}"[strings.Index("([{", t.Text)])
	case ")", "]", "}":
		if depth == 0 || s.closers[depth-1] != t.Text[0] {
			return false, unexpected(pos, t)
		}
		s.closers = s.closers[:depth-1]
		return depth == 1 && s.body, nil
	default:
		isLetter := s.Skim && (t.Text[0] >= utf8.RuneSelf || t.Text == "$")
		if t.Kind == lex.Stray && !isLetter || t.Text[0] == '#' {
			return false, unexpected(pos, t)
		}
	}
	return false, nil
}

func unexpected(pos model.Pos, t lex.Token) error {
	return pos.Errorf("unexpected `%s`; correct the declaration, or get the file again", cpp.Excerpt(t.Text))
}

// isParsable reports whether the C parser can be given a token: it must not
// wake that parser's own preprocessor, make it print a trace, or ask it for a
// huge power of ten.
func isParsable(t lex.Token) bool {
	switch t.Kind {
	case lex.Word:
		return t.Text[0] != '_' || t.Text != "_Pragma" && t.Text != "__builtin_choose_expr" && !strings.HasPrefix(t.Text, Reserved)
	case lex.Number:
		const longestExponent = len("e+4932L")
		marks := "eE"
		if len(t.Text) > 1 && t.Text[1]|0x20 == 'x' {
			marks = "pP"
		}
		exponent := strings.IndexAny(t.Text, marks)
		return exponent < 0 || len(t.Text)-exponent <= longestExponent
	}
	return t.Kind != lex.Stray && t.Text[0] != '#'
}

// declaredName guesses the first name that a declaration declares, and reports
// whether a parameter list follows. Parentheses hold the name if they start with
// a * or come before a parameter list, as in (CALLBACK *name)(int).
func declaredName(tokens []lex.Token) (name string, hasParams bool) {
	named := false
	for i := 0; i < len(tokens)-1; i++ {
		switch t := tokens[i]; {
		case t.Text == "{" || t.Text == "(" && i > 0 && isAttribute(tokens[i-1].Text):
			i = lex.Closing(tokens, i)
		case t.Text == "(" && (named || tokens[i+1].Text != "*" && !precedesParams(tokens, i)):
			return name, true
		case t.Text == ")":
			named = true
		case t.Text == "[" || t.Text == "=" || t.Text == ",":
			return name, false
		case t.Kind == lex.Word && !isAttribute(t.Text):
			name = t.Text
		}
	}
	return name, false
}

func precedesParams(tokens []lex.Token, open int) bool {
	next := lex.Closing(tokens, open) + 1
	return next < len(tokens) && tokens[next].Text == "("
}
