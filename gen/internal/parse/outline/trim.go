package outline

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/parse/lex"
)

// isVector recognises `typedef union { T ALIGNED s[N]; views } name;`.
func isVector(tokens []lex.Token) bool {
	end := firstSemicolon(tokens)
	return end > 10 && tokens[0].Text == "typedef" && tokens[1].Text == "union" && tokens[2].Text == "{" &&
		isAttribute(tokens[4].Text) && tokens[end-4].Text == "s" && tokens[end-3].Text == "["
}

// withoutViews drops a vector's other members, such as x, y, lo and hi. They
// add nothing to the model, and much to the parser's work.
func withoutViews(tokens []lex.Token) []lex.Token {
	end := firstSemicolon(tokens)
	return slices.Delete(tokens, end+1, max(lex.Closing(tokens, 2), end+1))
}

func firstSemicolon(tokens []lex.Token) int {
	return slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Text == ";" })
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
