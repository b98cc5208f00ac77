package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// After an #include that found no file, a name that nothing declares may come
// from that file. Only its place in a declaration tells what it can be.

var storageWords = []string{"typedef", "extern", "static", "inline", "__inline", "__inline__", "register", "_Noreturn"}

// withoutUnknownMacros drops the macros that would hide the name of a declaration.
// If one may also change its meaning, the problem says so.
func withoutUnknownMacros(tokens []lex.Token) (_ []lex.Token, problem string) {
	needs := func(macro, spelled string) {
		problem = "needs a header that clbind does not have, for " + cpp.Excerpt(macro) +
			"; say what that stands for with -D '" + cpp.Excerpt(spelled) + "=VALUE'"
	}
	// The C parser would take a call for the start of an old-style function.
	for len(tokens) > 2 && areMacros(tokens[:1]) && tokens[1].Text == "(" && tokens[2].Text != "*" {
		rest := tokens[lex.Closing(tokens, 1)+1:]
		if len(rest) == 0 || rest[0].Kind != lex.Word {
			break
		}
		needs(tokens[0].Text, tokens[0].Text+"(...)")
		tokens = rest
	}
	for i := len(tokens) - 2; i > 1; i-- {
		if isRecordAttribute(tokens, i) {
			needs(tokens[i].Text, tokens[i].Text)
			tokens = slices.Delete(tokens, i, i+1)
		}
	}
	return withoutTrailingMacros(tokens), problem
}

// isRecordAttribute reports whether the word at i is a macro such as __packed,
// in a place where it would pass for the tag or the name of a struct.
func isRecordAttribute(tokens []lex.Token, i int) bool {
	if !areMacros(tokens[i:i+1]) || !strings.HasSuffix(strings.ToLower(strings.TrimRight(tokens[i].Text, "_")), "packed") {
		return false
	}
	before, after := tokens[i-1], tokens[i+1]
	isTypeName := tokens[0].Text == "typedef" && i == len(tokens)-2
	return csyntax.IsTag(before.Text) && after.Text == "{" || before.Text == "}" && !isTypeName ||
		before.Kind == lex.Word && tokens[i-2].Text == "}"
}

// withoutTrailingMacros drops the macros after a function's parameters, where C
// allows nothing but attributes.
func withoutTrailingMacros(tokens []lex.Token) []lex.Token {
	last := len(tokens) - 1
	for i := 0; i < last && tokens[i].Text != "{"; i++ {
		if tokens[i].Text != "(" {
			continue
		}
		if i = lex.Closing(tokens, i); i+1 < last && areMacros(tokens[i+1:last]) {
			return slices.Delete(tokens, i+1, last)
		}
	}
	return tokens
}

// areMacros reports whether tokens are only names that are spelled as macros
// are, each with any arguments.
func areMacros(tokens []lex.Token) bool {
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if t.Kind != lex.Word || csyntax.IsAttribute(t.Text) ||
			strings.ContainsFunc(t.Text, unicode.IsLower) && !strings.HasPrefix(t.Text, "__") {
			return false
		}
		if i+1 < len(tokens) && tokens[i+1].Text == "(" {
			i = lex.Closing(tokens, i+1)
		}
	}
	return true
}

// typeNames lists the names that stand where a type must: at the start of the
// declaration, of a member, or of a parameter.
func typeNames(tokens []lex.Token) []string {
	var names []string
	atStart, parens := true, 0
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case csyntax.AttributeAt(tokens, i) != nil:
			i += len(csyntax.AttributeAt(tokens, i)) - 1
		case t.Text == "[" || opensEnum(tokens, i):
			i = lex.Closing(tokens, i)
		case t.Text == "(":
			atStart, parens = true, parens+1
		case t.Text == ")":
			atStart, parens = false, parens-1
		case t.Kind != lex.Word:
			atStart = t.Text == "{" || t.Text == ";" || t.Text == "," && parens > 0
		case !atStart || slices.Contains(csyntax.Qualifiers, t.Text) || slices.Contains(storageWords, t.Text):
		default:
			atStart = false
			if !slices.Contains(csyntax.TypeWords, t.Text) && !csyntax.IsTag(t.Text) && !isBuiltIn(t.Text) {
				names = append(names, t.Text)
			}
		}
	}
	return names
}

// isBuiltIn reports whether a word may be one of the C parser's keywords, which cannot be declared.
func isBuiltIn(word string) bool {
	return word == "sizeof" || word == "typeof" || strings.HasPrefix(word, "_")
}

func opensEnum(tokens []lex.Token, i int) bool {
	return tokens[i].Text == "{" && slices.ContainsFunc(tokens[max(i-2, 0):i], lex.IsText("enum"))
}

// declareUnknown returns a type of no known size for each name that the
// declarations use as a type and that none of them declares.
func declareUnknown(all []*Declaration) []*Declaration {
	known := make(map[string]bool, len(all))
	for _, d := range all {
		for _, name := range d.Names() {
			known[name] = true
		}
	}
	var unknown []*Declaration
	for _, d := range all {
		for _, name := range d.types {
			if !known[name] {
				known[name] = true
				decl := model.Decl{Name: name, Origin: model.External, Pos: d.Pos}
				unknown = append(unknown, &Declaration{Decl: decl, Text: sizeless(name)})
			}
		}
	}
	return unknown
}
