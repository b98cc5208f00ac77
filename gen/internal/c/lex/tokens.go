package lex

import "strings"

// TextAt returns the token at i, or "" past either end.
func TextAt(tokens []Token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].Text
}

// IsText returns a test for tokens with this text.
func IsText(text string) func(Token) bool {
	return func(t Token) bool { return t.Text == text }
}

// Closing returns the index of the bracket that matches the one at open, or len(tokens).
func Closing(tokens []Token, open int) int {
	depth := 0
	for i, t := range tokens[open:] {
		switch t.Text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			if depth--; depth == 0 {
				return open + i
			}
		}
	}
	return len(tokens)
}

// Join spells tokens on one line, in the same way however they were spaced.
func Join(tokens []Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 && NeedSpace(tokens[i-1], t) {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// NeedSpace reports whether two tokens might run together. Other spaces are
// best left out, since each costs the C parser as much as a token does.
func NeedSpace(left, right Token) bool {
	switch {
	case left.Kind == Punct && right.Kind == Punct:
		return !separators[left.Text[0]] && !separators[right.Text[0]]
	case left.Kind == Punct:
		return left.Text[0] == '.'
	case right.Kind == Punct:
		return left.Kind == Number && !separators[right.Text[0]]
	}
	return true
}
