package csyntax

import "github.com/clbind/clbind/gen/internal/model"

// maxParsedTokens bounds what is left for the C parser, which needs far more
// time and memory for a token than the preprocessor does.
const maxParsedTokens = 400_000

// Budget counts the tokens that the C parser will see.
type Budget struct{ spent int }

// Spend counts tokens, and fails once there are too many.
func (b *Budget) Spend(pos model.Pos, tokens int) error {
	if b.spent += tokens; b.spent > maxParsedTokens {
		return pos.Errorf("declarations and constants have more than %d tokens in all; leave some files out",
			maxParsedTokens)
	}
	return nil
}
