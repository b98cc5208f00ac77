// Package csyntax holds what the header reader and the kernel reader both do with C tokens before the C parser
// sees them: it splits them into declarations, finds attributes, and keeps back what would harm the parser.
package csyntax

import (
	"iter"

	"github.com/clbind/clbind/gen/internal/c/lex"
)

// Reserved starts the names that clbind makes up. The input may not use them.
const Reserved = "__clbind"

// IsTag reports whether a word is one that a tag may follow.
func IsTag(word string) bool { return word == "struct" || word == "union" || word == "enum" }

// IsAttribute reports whether a word starts an attribute.
func IsAttribute(word string) bool {
	return word == "__attribute__" || word == "__attribute" || word == "__declspec"
}

// IsAsm reports whether a word is a spelling of asm.
func IsAsm(word string) bool { return word == "__asm__" || word == "__asm" || word == "asm" }

// AttributeAt returns the attribute or the asm label that starts at i, or nil.
func AttributeAt(tokens []lex.Token, i int) []lex.Token {
	switch t := tokens[i].Text; {
	case i+2 >= len(tokens):
	case (IsAttribute(t) || IsAsm(t)) && tokens[i+1].Text == "(":
		return tokens[i:min(lex.Closing(tokens, i+1)+1, len(tokens))]
	case t == "[" && tokens[i+1].Text == "[":
		return tokens[i:min(lex.Closing(tokens, i)+1, len(tokens))]
	}
	return nil
}

// PastAttributes returns the first index from i on where no attribute stands.
func PastAttributes(tokens []lex.Token, i int) int {
	for i < len(tokens) && AttributeAt(tokens, i) != nil {
		i += len(AttributeAt(tokens, i))
	}
	return i
}

// Outermost yields the indexes of the tokens that stand in no brackets and no attribute.
// An opening bracket is one of them.
func Outermost(tokens []lex.Token) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := PastAttributes(tokens, 0); i < len(tokens) && yield(i); i = PastAttributes(tokens, i+1) {
			if t := tokens[i].Text; t == "(" || t == "[" || t == "{" {
				i = lex.Closing(tokens, i)
			}
		}
	}
}
