// Package lex cuts a C header into logical lines of tokens and comments.
package lex

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/clbind/clbind/gen/internal/model"
)

// Limits on what one line may hold.
const (
	MaxTokenLen   = 4096
	maxLineTokens = 50_000
)

// Kind is the class of a token.
type Kind uint8

// The kinds of token.
const (
	Word   Kind = iota // an identifier or a keyword
	Number             // anything that starts as a number does
	Quoted             // a string or a character
	Punct
	Stray // a byte that C has no use for, or a quote that is never closed
)

// Token is a preprocessing token.
type Token struct {
	Text string
	// Label is the one name in a comment before a comma or a parenthesis. Old
	// headers name their parameters in this way.
	Label  string
	Line   int32
	Kind   Kind
	Spaced bool // white space comes before it
	Frozen bool // it names a macro that must not expand here
}

// Comment is a comment, with its delimiters.
type Comment struct {
	Text       string
	Line       int
	Trailing   bool // a token comes before it on its line
	AfterBlank bool // an empty line comes before it
}

// Scanner reads one file. Tokens and Comments hold the current line, and are
// overwritten by the next.
type Scanner struct {
	Tokens   []Token
	Comments []Comment

	file  string
	src   string
	at    int
	line  int
	blank bool
	after string // the comment since the last token
	err   error
}

// NewScanner returns a scanner of a Source. The file is named in errors.
func NewScanner(file, src string) *Scanner { return &Scanner{file: file, src: src, line: 1} }

// Err returns what ended the scan early, if anything did.
func (s *Scanner) Err() error { return s.err }

// NextLine returns the number of the line after the current one, which may span several.
func (s *Scanner) NextLine() int { return s.line }

// Scan advances to the next line that is not empty.
func (s *Scanner) Scan() bool {
	s.Tokens, s.Comments = s.Tokens[:0], s.Comments[:0]
	for spaced := true; s.at < len(s.src) && s.err == nil; {
		switch c := s.src[s.at]; {
		case c == ' ' || c == '\t' || c == '\f' || c == '\v':
			s.at++
			spaced = true
		case c == '\n':
			s.at++
			s.line++
			if s.blank = len(s.Tokens)+len(s.Comments) == 0; !s.blank {
				return true
			}
		case c == splice:
			s.at++
			s.line++
		case len(s.Tokens)+len(s.Comments) >= maxLineTokens:
			s.fail("the line has more than %d tokens; split it", maxLineTokens)
		case c == '/' && (s.src[s.at+1] == '*' || s.src[s.at+1] == '/'):
			s.comment()
			spaced = true
		default:
			kind, n := Next(s.src[s.at:])
			if n > MaxTokenLen {
				s.fail("a token is longer than %d bytes; shorten it", MaxTokenLen)
			}
			t := Token{Text: s.src[s.at : s.at+n], Line: int32(s.line), Kind: kind, Spaced: spaced}
			if c == ',' || c == ')' {
				t.Label = label(s.after)
			}
			s.Tokens, s.after = append(s.Tokens, t), ""
			s.at += n
			spaced = false
		}
	}
	return false
}

func (s *Scanner) fail(format string, limit int) {
	s.err = model.Pos{File: s.file, Line: s.line}.Errorf(format, limit)
}

func (s *Scanner) comment() {
	rest := s.src[s.at:]
	var end int
	if rest[1] == '/' {
		end = strings.IndexByte(rest, '\n')
	} else if end = strings.Index(rest[2:], "*/") + 4; end < 4 {
		s.err = model.Pos{File: s.file, Line: s.line}.Errorf("the comment is never closed; %s", CutOff)
		return
	}
	s.Comments = append(s.Comments, Comment{
		Text: rest[:end], Line: s.line, Trailing: len(s.Tokens) > 0, AfterBlank: s.blank && len(s.Comments) == 0,
	})
	s.line += strings.Count(rest[:end], "\n") + strings.Count(rest[:end], string(splice))
	s.at, s.after = s.at+end, rest[:end]
}

// label returns the name in /* name */ or /* name[3] */, and otherwise "".
func label(comment string) string {
	name, _, _ := strings.Cut(strings.Trim(comment, "/* \t"), "[")
	if name = strings.TrimSpace(name); !model.IsIdentifier(name) || len(name) > MaxTokenLen {
		return ""
	}
	return name
}

// Next returns the kind and the length of the token that s starts with.
func Next(s string) (Kind, int) {
	switch c := s[0]; {
	case isDigit(c) || c == '.' && len(s) > 1 && isDigit(s[1]):
		return Number, numberLen(s)
	case isWideCharacter(s):
		kind, n := quoted(s[1:])
		return kind, n + 1
	case wordBytes[c]:
		n := 1
		for n < len(s) && wordBytes[s[n]] {
			n++
		}
		return Word, n
	case c == '"' || c == '\'':
		return quoted(s)
	case separators[c]:
		return Punct, 1
	case strings.IndexByte("#.+-*/%&|^!<>=:", c) >= 0:
		return Punct, operatorLen(s)
	}
	return Stray, 1
}

// isWideCharacter reports whether s starts as L'a', u'a' or U'a' does.
func isWideCharacter(s string) bool {
	return len(s) > 1 && s[1] == '\'' && strings.IndexByte("LuU", s[0]) >= 0
}

func operatorLen(s string) int {
	switch s[:min(3, len(s))] {
	case "...", "<<=", ">>=":
		return 3
	}
	switch s[:min(2, len(s))] {
	case "##", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "->", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=":
		return 2
	}
	return 1
}

func numberLen(s string) int {
	n := 1
	for ; n < len(s); n++ {
		exponentSign := (s[n] == '+' || s[n] == '-') && (s[n-1]|0x20 == 'e' || s[n-1]|0x20 == 'p')
		if !wordBytes[s[n]] && s[n] != '.' && !exponentSign {
			break
		}
	}
	return n
}

// quoted takes the rest of the line for an unclosed quote, which is harmless in
// a branch that is not taken.
func quoted(s string) (Kind, int) {
	n := 1
	for escaped := false; n < len(s) && s[n] != '\n' && s[n] != splice; n++ {
		if s[n] == s[0] && !escaped {
			return Quoted, n + 1
		}
		escaped = s[n] == '\\' && !escaped
	}
	return Stray, n
}

// Words yields the runs of letters, digits and underscores in s.
func Words(s string) iter.Seq[string] {
	return strings.FieldsFuncSeq(s, func(r rune) bool { return r >= utf8.RuneSelf || !wordBytes[r] })
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

var (
	wordBytes  = byteSet("_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	separators = byteSet("(),;{}[]~?") // never part of a longer token
)

func byteSet(members string) (set [256]bool) {
	for _, c := range members {
		set[c] = true
	}
	return set
}
