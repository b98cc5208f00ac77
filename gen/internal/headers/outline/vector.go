package outline

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// isVector recognises `typedef union { T ALIGNED s[N]; views } name;`.
func isVector(tokens []lex.Token) bool {
	end := firstSemicolon(tokens)
	return end > 10 && tokens[0].Text == "typedef" && tokens[1].Text == "union" && tokens[2].Text == "{" &&
		csyntax.IsAttribute(tokens[4].Text) && tokens[end-4].Text == "s" && tokens[end-3].Text == "["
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
