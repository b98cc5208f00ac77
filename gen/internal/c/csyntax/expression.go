package csyntax

import (
	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// MaxConstantTokens bounds an expression.
const MaxConstantTokens = 2000

// Expression spells tokens for the parser, or gives "" if they are no expression.
// Errors give the name and the place.
func Expression(name string, pos model.Pos, tokens []lex.Token) (string, error) {
	if len(tokens) > MaxConstantTokens {
		return "", pos.Errorf("%s expands to more than %d tokens; simplify it", cpp.Excerpt(name), MaxConstantTokens)
	}
	depth, valid := 0, true
	for _, t := range tokens {
		switch t.Text {
		case "(", "[":
			if depth++; depth > cpp.MaxNesting {
				return "", cpp.TooDeep(pos, "the brackets of "+cpp.Excerpt(name))
			}
		case ")", "]":
			depth--
		case "{", "}", ";":
			valid = false
		}
		valid = valid && depth >= 0 && isParsable(t) && !IsAttribute(t.Text)
	}
	if !valid || depth != 0 {
		return "", nil
	}
	return lex.Join(tokens), nil
}
