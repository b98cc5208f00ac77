package csyntax

import "github.com/clbind/clbind/gen/internal/model"

const (
	// maxParsedTokens bounds what is left for the C parser, which needs far more
	// time and memory for a token than the preprocessor does.
	maxParsedTokens = 400_000
	// constantOverhead is the parser's cost for an expression of no length, in tokens.
	constantOverhead = 40
)

// Budget counts the tokens that the C parser will see.
type Budget struct{ spent int }

// Spend counts tokens, and fails once there are too many.
func (b *Budget) Spend(pos model.Pos, tokens int) error {
	if b.spent += tokens; b.spent > maxParsedTokens {
		return pos.Errorf("declarations and constants have more than %d tokens in all; leave some files out", maxParsedTokens)
	}
	return nil
}

// SpendOn counts an expression of so many tokens. A literal costs nothing.
func (b *Budget) SpendOn(pos model.Pos, expression string, tokens int) error {
	if _, _, literal := Literal(expression); literal {
		return nil
	}
	return b.Spend(pos, constantOverhead+tokens+len(expression)/16)
}
