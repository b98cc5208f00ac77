package csyntax

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// Vet says why the C parser must not be given a declaration, or returns "".
func Vet(tokens []lex.Token) (problem string) {
	for i, t := range tokens {
		if !isParsable(t) || mayHangParser(tokens, i) || isBeyondParser(tokens, i) {
			return "uses `" + cpp.Excerpt(t.Text) + "` in a way that clbind cannot read"
		}
	}
	// The parser would print a trace to standard error for such a member.
	if slices.ContainsFunc(tokens, lex.IsText("{")) && hasNamelessMember(tokens) {
		return "has a member with no name"
	}
	return ""
}

// isBeyondParser reports whether the token at i is valid C that the C parser
// refuses: a constant such as 'RGBA', or the * of a parameter such as a[*].
func isBeyondParser(tokens []lex.Token, i int) bool {
	t := tokens[i].Text
	return t[0] == '\'' && len(t) > len("'a'") && t[1] != '\\' ||
		t == "*" && lex.TextAt(tokens, i-1) == "[" && lex.TextAt(tokens, i+1) == "]"
}

// mayHangParser reports whether an attribute that is not simple follows a * at i.
// An error in it can make the C parser read to the end of the text, and loop there.
func mayHangParser(tokens []lex.Token, i int) bool {
	return IsAttribute(tokens[i].Text) && lex.TextAt(tokens, i-1) == "*" && !isSimpleAttribute(tokens[i+1:])
}

// isSimpleAttribute reports whether tokens start with ((name)) or ((name(literal))).
func isSimpleAttribute(tokens []lex.Token) bool {
	if len(tokens) < 5 || lex.Join(tokens[:2]) != "((" || tokens[2].Kind != lex.Word {
		return false
	}
	return lex.Join(tokens[3:5]) == "))" || len(tokens) >= 8 && tokens[3].Text == "(" &&
		(tokens[4].Kind == lex.Number || tokens[4].Kind == lex.Quoted) && lex.Join(tokens[5:8]) == ")))"
}

// Keywords that can be part of a type.
var (
	Qualifiers = []string{"const", "volatile", "restrict", "__const", "__restrict", "__restrict__", "__volatile__", "_Atomic"}
	TypeWords  = []string{"void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool", "_Complex"}
)

// member is what has been read of one member of a struct.
type member struct {
	typed  bool
	record bool // its type is a struct or a union
	tag    bool // a tag may come next
	named  bool // it has a declarator, or needs none
}

func hasNamelessMember(tokens []lex.Token) bool {
	var m member
	var outer []member
	for i := 0; i < len(tokens)-1; i++ {
		switch t := tokens[i]; {
		case t.Text == "{":
			m.named, m.tag = m.record, false
			outer, m = append(outer, m), member{}
		case t.Text == "}":
			outer, m = outer[:len(outer)-1], outer[len(outer)-1]
		case t.Text == ";":
			if !m.named {
				return true
			}
			m = member{}
		case t.Kind != lex.Word:
			m.named = true
		case (IsAttribute(t.Text) || t.Text == "_Alignas") && tokens[i+1].Text == "(":
			i = lex.Closing(tokens, i+1)
		case IsTag(t.Text):
			m = member{typed: true, record: t.Text != "enum" && !m.typed, tag: true}
		case slices.Contains(Qualifiers, t.Text):
		case m.tag || !m.typed || slices.Contains(TypeWords, t.Text):
			m.typed, m.tag, m.named = true, false, false
		default:
			m.named = true
		}
	}
	return false
}

// isParsable reports whether the C parser can be given a token: it must not
// wake that parser's own preprocessor, make it print a trace, or ask it for a
// huge power of ten.
func isParsable(t lex.Token) bool {
	switch t.Kind {
	case lex.Word:
		return t.Text != "_Pragma" && t.Text != "__builtin_choose_expr" && !strings.HasPrefix(t.Text, Reserved)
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
