package outline

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/lex"
)

// vet refuses the two kinds of declaration that the C parser handles badly.
func vet(file string, tokens []lex.Token) error {
	hasMembers := false
	for i, t := range tokens {
		hasMembers = hasMembers || t.Text == "{"
		// An error in there can make it read to the end of the text, and loop.
		if i > 0 && tokens[i-1].Text == "*" && isAttribute(t.Text) && !isSimpleAttribute(tokens[i+1:]) {
			return unexpected(model.Pos{File: file, Line: int(t.Line)}, t)
		}
	}
	if !hasMembers {
		return nil
	}
	// For this one it prints a trace to standard error.
	if i := namelessMember(tokens); i >= 0 {
		return model.Pos{File: file, Line: int(tokens[i].Line)}.Errorf("the member has no name; give it one")
	}
	return nil
}

// isSimpleAttribute reports whether tokens start with ((name)) or ((name(literal))).
func isSimpleAttribute(tokens []lex.Token) bool {
	if len(tokens) < 5 || lex.Join(tokens[:2]) != "((" || tokens[2].Kind != lex.Word {
		return false
	}
	return lex.Join(tokens[3:5]) == "))" || len(tokens) >= 8 && tokens[3].Text == "(" &&
		(tokens[4].Kind == lex.Number || tokens[4].Kind == lex.Quoted) && lex.Join(tokens[5:8]) == ")))"
}

var (
	qualifiers = []string{"const", "volatile", "restrict", "__const", "__restrict", "__restrict__", "__volatile__", "_Atomic"}
	typeWords  = []string{"void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool", "_Complex"}
)

// member is what has been read of one member of a struct.
type member struct {
	typed  bool
	record bool // its type is a struct or a union
	tag    bool // a tag may come next
	named  bool // it has a declarator, or needs none
}

// namelessMember returns the index of the semicolon of a member that declares
// nothing, or -1.
func namelessMember(tokens []lex.Token) int {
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
				return i
			}
			m = member{}
		case t.Kind != lex.Word:
			m.named = true
		case (isAttribute(t.Text) || t.Text == "_Alignas") && tokens[i+1].Text == "(":
			i = closing(tokens, i+1)
		case t.Text == "struct" || t.Text == "union" || t.Text == "enum":
			m = member{typed: true, record: t.Text != "enum" && !m.typed, tag: true}
		case slices.Contains(qualifiers, t.Text):
		case m.tag || !m.typed || slices.Contains(typeWords, t.Text):
			m.typed, m.tag, m.named = true, false, false
		default:
			m.named = true
		}
	}
	return -1
}
