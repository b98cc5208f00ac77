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
	switch source = bytes.TrimRight(source, " \t\n"); {
	case len(source) == 0:
		return source
	case bytes.HasSuffix(source, []byte(`\`)): // it must not continue into what is embedded after it
		return append(source, "\n\n"...)
	}
	return append(source, '\n')
}

var (
	spaceAndComments = regexp.MustCompile(`^(?:\s|//.*|/\*(?s:.*?)\*/)*`)
	rawStringStart   = regexp.MustCompile(`^R"(\w*)\(`)
)

// unwrap takes the marks off a file that holds only raw strings of C++ and comments. Projects keep their kernels
// so for a C++ file to include, and the driver gets what is in the strings. Any other file stays as it is.
func unwrap(source []byte) []byte {
	var unwrapped []byte
	for rest := source; ; {
		between := spaceAndComments.Find(rest)
		if unwrapped, rest = append(unwrapped, between...), rest[len(between):]; len(rest) == 0 {
			return unwrapped
		}
		start := rawStringStart.FindSubmatch(rest)
		if start == nil {
			return source
		}
		inside, after, isClosed := bytes.Cut(rest[len(start[0]):], []byte(")"+string(start[1])+`"`))
		if !isClosed {
			return source
		}
		unwrapped, rest = append(unwrapped, inside...), after
	}
}
