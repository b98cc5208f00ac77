package gocode

import (
	"go/token"
	"go/types"
	"strings"
	"unicode/utf8"
)

// Speller turns C names into Go names. A name depends on its own C name and on
// these words, and on nothing else.
type Speller struct {
	Words   map[string]string // a lower-case word to its Go spelling, anywhere in a name
	Vendors map[string]string // the same, as the last word only
}

// CamelCase joins the words of a C name, each with a capital.
func (s Speller) CamelCase(c string) string {
	var name strings.Builder
	words := strings.Split(c, "_")
	for i, word := range words {
		lower := strings.ToLower(word)
		spelled, ok := s.Words[lower]
		if !ok && i == len(words)-1 {
			spelled, ok = s.Vendors[lower]
		}
		if !ok && word == strings.ToUpper(word) {
			word = lower
		}
		if !ok {
			spelled = UpperFirst(word)
		}
		name.WriteString(spelled)
	}
	return name.String()
}

// CamelCaseWithout drops a prefix, unless what is left would start with a digit.
func (s Speller) CamelCaseWithout(c, prefix string) string {
	if name := s.CamelCase(strings.TrimPrefix(c, prefix)); token.IsExported(name) {
		return name
	}
	return s.CamelCase(c)
}

// Variable returns a parameter's name, kept clear of Go's own names and of those that are reserved.
func (s Speller) Variable(c string, isReserved func(name string) bool) string {
	first, rest, _ := strings.Cut(strings.Trim(c, "_"), "_")
	if first == strings.ToUpper(first) {
		first = strings.ToLower(first)
	}
	name := changeFirst(first, strings.ToLower)
	if rest != "" {
		name += s.CamelCase(rest)
	}
	if !token.IsIdentifier(name) && !token.IsKeyword(name) {
		name = "arg" + name
	}
	if token.IsKeyword(name) || types.Universe.Lookup(name) != nil || isReserved(name) {
		name += "Arg"
	}
	return name
}

// UpperFirst gives a name a capital.
func UpperFirst(s string) string { return changeFirst(s, strings.ToUpper) }

func changeFirst(s string, change func(string) string) string {
	_, size := utf8.DecodeRuneInString(s)
	return change(s[:size]) + s[size:]
}
