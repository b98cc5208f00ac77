package clc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// declaration is a typedef, the definition of a struct, union or enum, or the head of a kernel.
// The C parser gets only those that a kernel or a constant needs.
type declaration struct {
	origin
	tokens     []lex.Token
	parserName string // what the C parser calls a kernel

	examined bool
	needs    []*declaration
	builtins []string
	problem  *problem // its own, or that of one that it needs
}

func (d *declaration) needsOneOf(set map[*declaration]bool) bool {
	return slices.ContainsFunc(d.needs, func(needed *declaration) bool { return set[needed] })
}

// problem is why something cannot be bound.
type problem struct {
	pos     model.Pos
	subject string
	rest    string // the predicate and the remedy
	invalid bool   // no compiler would accept it
	unknown string // the name that nothing declares, if that is the problem
}

func quote(word string) string { return "`" + cpp.Excerpt(word) + "`" }

const maxDeclarations = 50_000

// declare keeps a kernel or a type. Of a variable or another function, it keeps only a type that is defined there.
func (u *unit) declare(tokens []lex.Token, hasBody bool) error {
	if len(u.types)+len(u.byName) >= maxDeclarations {
		return u.current.site.Pos().Errorf(
			"the source and its includes declare more than %d kernels and types; leave some files out", maxDeclarations)
	}
	isKernel, isTypedef, hasValue := false, false, false
	for i := range csyntax.Outermost(tokens) {
		word := tokens[i].Text
		isTypedef, hasValue = isTypedef || word == "typedef", hasValue || word == "="
		if isKernel = isKernel || word == "kernel" || word == "__kernel"; isKernel && (isTypedef || hasValue) {
			return u.current.at(tokens[i]).Pos().Errorf(
				"`kernel` cannot stand in this declaration; a semicolon may be missing before it")
		}
	}
	switch {
	case isKernel || hasBody && u.byName[functionName(tokens)] != nil: // its prototype may have said so
		return u.declareKernel(tokens, hasBody)
	case hasBody && len(tokens) > 1 && tokens[1].Text == "void" && isPlainName(tokens[0]):
		return u.current.site.Pos().Errorf("%s is unknown; %s", quote(tokens[0].Text),
			cmp.Or(u.missingMacro(tokens[0].Text), "correct it, or define it with -D"))
	case isTypedef:
		u.declareTypes(tokens)
	default:
		if definition := tagDefinition(tokens); definition != nil {
			u.declareTypes(withSemicolon(definition))
		}
	}
	return nil
}

func withSemicolon(tokens []lex.Token) []lex.Token {
	return append(slices.Clip(tokens), lex.Token{Text: ";", Kind: lex.Punct, Line: tokens[len(tokens)-1].Line})
}

func functionName(tokens []lex.Token) string {
	for i := range csyntax.Outermost(tokens) {
		if tokens[i].Text == "(" {
			return lex.TextAt(tokens, i-1)
		}
	}
	return ""
}

// isPlainName reports whether a token is a word that neither the language nor a compiler can have defined.
func isPlainName(t lex.Token) bool {
	return t.Kind == lex.Word && t.Text[0] != '_' && isName(t.Text) && !strings.HasPrefix(t.Text, "intel_")
}

// afterTag returns the tag, if any, that follows the word struct, union or enum at i, and the index after it.
func afterTag(tokens []lex.Token, i int) (tag string, next int) {
	if next = csyntax.PastAttributes(tokens, i+1); next < len(tokens) && tokens[next].Kind == lex.Word {
		return tokens[next].Text, next + 1
	}
	return "", next
}

// tagDefinition returns the part of a declaration that defines a struct, a union or an enum, or nil.
func tagDefinition(tokens []lex.Token) []lex.Token {
	for i := range csyntax.Outermost(tokens) {
		if !csyntax.IsTag(tokens[i].Text) {
			continue
		}
		_, next := afterTag(tokens, i)
		open := slices.IndexFunc(tokens[next:], lex.IsText("{"))
		if open == 0 || open > 0 && tokens[next].Text == ":" {
			return tokens[i:csyntax.PastAttributes(tokens, lex.Closing(tokens, next+open)+1)]
		}
		if next > i+2 { // it has attributes
			return tokens[i:next]
		}
		break
	}
	return nil
}

// These keys keep tags apart from other names. The alias of a tag is its first typedef, which is read whenever
// the tag is, so that a type's name does not depend on how kernels spell it.
func tagKey(tag string) string   { return "tag " + tag }
func aliasKey(tag string) string { return "alias " + tag }

// declareTypes enters a declaration under each name that it declares.
func (u *unit) declareTypes(tokens []lex.Token) {
	d := &declaration{origin: u.current}
	u.keepLayoutAttributes(d, tokens)
	tokens = d.tokens
	u.types = append(u.types, d)
	enter := func(name string) { u.named[name] = cmp.Or(u.named[name], d) }
	for _, w := range roles(tokens) {
		switch name := tokens[w.at].Text; {
		case w.role == definedTag || w.role == usedTag && lex.TextAt(tokens, w.at-1) == ")":
			enter(tagKey(name)) // attributes after the word struct apply to a later definition too
		case w.role == usedTag && w.depth == 0 && w.at+2 < len(tokens) && tokens[w.at+1].Kind == lex.Word &&
			!slices.Contains([]string{"[", "*", "("}, tokens[w.at+2].Text):
			enter(aliasKey(name))
		case w.role == enumerator || w.role == declaredName && w.depth == 0:
			enter(name)
		}
	}
}

// role is what a token does in a declaration.
type role int

const (
	syntax  role = iota // a mark of the declaration itself
	operand             // any token of an expression
	typeName
	declaredName
	definedTag
	usedTag
	enumerator
)

// tokenRole is the role of the token at an index of a declaration.
type tokenRole struct {
	at    int
	role  role
	depth int // of braces
}

// roles tells the role of each token by its neighbours alone, so that the C parser need not read every declaration.
func roles(tokens []lex.Token) []tokenRole {
	all := make([]tokenRole, len(tokens))
	depth, expressionEnd, enumAt, inEnum := 0, 0, -1, false
	for i, t := range tokens {
		all[i].at, all[i].depth = i, depth
		switch {
		case csyntax.IsTag(t.Text):
			tag, next := afterTag(tokens, i)
			if tag != "" {
				all[next-1].role = tagRole(lex.TextAt(tokens, next))
			}
			if t.Text == "enum" {
				enumAt = next
			}
		case all[i].role != syntax: // it is a tag
		case i < expressionEnd:
			all[i].role = operand
		case t.Text == "[" || t.Text == "(" && isInAttribute(tokens, i-1):
			expressionEnd = lex.Closing(tokens, i)
		case t.Text == "{":
			depth, inEnum = depth+1, i == enumAt
		case t.Text == "}":
			depth, inEnum = depth-1, false
		case t.Text == "=" && inEnum:
			expressionEnd = i + len(listItem(tokens[i:]))
		default:
			all[i].role = wordRole(tokens, i, inEnum)
		}
	}
	return all
}

func tagRole(next string) role {
	if next == "{" || next == ":" {
		return definedTag
	}
	return usedTag
}

// wordRole returns the role of a token that is no tag and stands in no expression.
func wordRole(tokens []lex.Token, i int, inEnum bool) role {
	switch t := tokens[i]; {
	case t.Kind != lex.Word || csyntax.AttributeAt(tokens, i) != nil || isInAttribute(tokens, i):
		return syntax
	case inEnum:
		return enumerator
	case startsDeclarator(tokens, csyntax.PastAttributes(tokens, i+1)) || !isName(t.Text):
		return typeName
	}
	return declaredName
}

// isInAttribute reports whether the word at i is the name of an attribute.
// Each group holds one, once keepLayoutAttributes has seen it.
func isInAttribute(tokens []lex.Token, i int) bool {
	return lex.TextAt(tokens, i-3) == "__attribute__" && lex.TextAt(tokens, i-1) == "("
}

func startsDeclarator(tokens []lex.Token, i int) bool {
	return i < len(tokens) && (tokens[i].Kind == lex.Word || tokens[i].Text == "*" || tokens[i].Text == "(")
}

// listItem returns the tokens up to the first comma outside of brackets, or up to a bracket that closes the list.
func listItem(tokens []lex.Token) []lex.Token {
	for i := range csyntax.Outermost(tokens) {
		if t := tokens[i].Text; t == "," || t == "}" || t == ")" {
			return tokens[:i]
		}
	}
	return tokens
}

// splitList cuts tokens at the commas outside of brackets.
func splitList(tokens []lex.Token) [][]lex.Token {
	var items [][]lex.Token
	for len(tokens) > 0 {
		item := listItem(tokens)
		items, tokens = append(items, item), tokens[min(len(item)+1, len(tokens)):]
	}
	return items
}
