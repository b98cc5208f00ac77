package outline

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// declaredName guesses the first name that a declaration declares, and reports
// whether a parameter list follows. Parentheses hold the name if they start with
// a * or come before a parameter list, as in (CALLBACK *name)(int).
func declaredName(tokens []lex.Token) (name string, hasParams bool) {
	named := false
	for i := 0; i < len(tokens)-1; i++ {
		switch t := tokens[i]; {
		case t.Text == "{" || t.Text == "(" && i > 0 && csyntax.IsAttribute(tokens[i-1].Text):
			i = lex.Closing(tokens, i)
		case t.Text == "(" && (named || tokens[i+1].Text != "*" && !precedesParams(tokens, i)):
			return name, true
		case t.Text == ")":
			named = true
		case t.Text == "[" || t.Text == "=" || t.Text == ",":
			return name, false
		case t.Kind == lex.Word && !csyntax.IsAttribute(t.Text):
			name = t.Text
		}
	}
	return name, false
}

func precedesParams(tokens []lex.Token, open int) bool {
	return lex.TextAt(tokens, lex.Closing(tokens, open)+1) == "("
}

// otherNames lists what a declaration declares besides its first name: its
// enumerators, and the names after its commas.
func otherNames(tokens []lex.Token) []string {
	var names []string
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i].Text; {
		case opensEnum(tokens, i) || t == ",":
			at := slices.IndexFunc(tokens[i:], func(t lex.Token) bool { return t.Kind == lex.Word })
			if at >= 0 && tokens[i+1].Text != "}" {
				names = append(names, tokens[i+at].Text)
			}
		case t == "(" || t == "[" || t == "{":
			i = lex.Closing(tokens, i)
		}
	}
	return names
}
