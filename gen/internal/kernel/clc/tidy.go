package clc

import (
	"bytes"
	"regexp"
	"unicode"
	"unicode/utf8"
)

var stringOrSpace = regexp.MustCompile(`'\\?"'|"(?:\\.|[^"\\\n])*"|\p{Zs}`)

func isOddSpace(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) }

// tidy undoes what editors and web pages do to a source: empty last lines, and no-break spaces,
// which drivers refuse in a directive. Every line keeps its number, and every string its text.
func tidy(source []byte) []byte {
	if bytes.ContainsFunc(source, isOddSpace) {
		source = stringOrSpace.ReplaceAllFunc(source, func(match []byte) []byte {
			if match[0] == '"' || match[0] == '\'' {
				return match
			}
			return []byte{' '}
		})
	}
	if text := bytes.TrimRight(source, " \t\n"); len(text) > 0 && !bytes.HasSuffix(text, []byte(`\`)) {
		return append(text, '\n')
	}
	return source
}
