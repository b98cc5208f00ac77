package outline

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// shorten drops the members that the model has no use for.
func (r *reader) shorten(d *Declaration, tokens []lex.Token) []lex.Token {
	switch semicolon := slices.IndexFunc(tokens, lex.IsText(";")); {
	case d.file.helper && len(tokens) > 4 && lex.Join(tokens[:2]) == "typedef struct" && tokens[3].Text == "{":
		// This is the dispatch table. It stays as an opaque type, because the layers API points to it.
		end := lex.Closing(tokens, 3)
		r.noteSlots(tokens[4:end])
		d.optional = false
		return slices.Delete(tokens, 3, end+1)
	case d.file.core && startsVector(tokens[:max(semicolon, 0)]):
		// The other members, such as x, lo and hi, are only views of the array.
		return slices.Delete(tokens, semicolon+1, max(lex.Closing(tokens, 2), semicolon+1))
	}
	return tokens
}

// startsVector recognises `typedef union { T ALIGNED s[N]`.
func startsVector(tokens []lex.Token) bool {
	n := len(tokens)
	return n > 10 && lex.Join(tokens[:3]) == "typedef union{" && csyntax.IsAttribute(tokens[4].Text) &&
		tokens[n-4].Text == "s" && tokens[n-3].Text == "["
}

// noteSlots numbers the members of the dispatch table, each of which is one
// pointer. Those of an anonymous union share a number.
func (r *reader) noteSlots(members []lex.Token) {
	slot, depth := 0, 0
	for i, t := range members {
		switch {
		case t.Text == "{":
			depth++
		case t.Text == "}":
			depth--
		case t.Text == ";" && i > 0:
			r.out.Slots[members[i-1].Text] = slot
			if depth == 0 {
				slot++
			}
		}
	}
}
