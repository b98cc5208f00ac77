package emit

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"
)

// mostPieces keeps a sum of strings far from the depth at which Go's parser gives up.
const mostPieces = 1000

// longString writes any bytes as a constant that keeps its lines, so that a diff of it can be read.
// It is a raw string, but for the lines that cannot stand in one.
func longString(text string) *jen.Statement {
	sum := jen.Null()
	for pieces := 1; ; pieces++ {
		piece, isRaw := firstPiece(text)
		if pieces == mostPieces {
			piece, isRaw = text, false
		}
		if isRaw {
			sum.Id("`" + piece + "`") // jennifer has no raw strings
		} else {
			sum.Lit(piece)
		}
		if text = text[len(piece):]; text == "" {
			return sum
		}
		sum.Op("+")
	}
}

// firstPiece returns the longest run of lines at the start of text that are all fit for a raw string, or all unfit.
func firstPiece(text string) (piece string, isRaw bool) {
	size := 0
	for line := range strings.Lines(text) {
		if size > 0 && canBeRaw(line) != isRaw {
			break
		}
		size, isRaw = size+len(line), canBeRaw(line)
	}
	return text[:size], isRaw
}

// looksLikeDirective matches the lines that would mislead a tool that does not parse the file, such as go generate.
var looksLikeDirective = regexp.MustCompile(`^//(go:|line | ?\+build| Deprecated:| Code generated )`)

func canBeRaw(line string) bool {
	return strconv.CanBackquote(strings.TrimSuffix(line, "\n")) && !looksLikeDirective.MatchString(line)
}
