package tables

import (
	"regexp"
	"slices"
	"strings"

	"github.com/clbind/clbind/internal/text"
)

// start finds the first record after the prose above a table, or returns -1.
func (f format[R, P]) start(records []record) int {
	isHeader := func(r record) bool {
		header, err := f.header(r.cells)
		return header != nil || err != nil
	}
	isMark := func(cell string) bool { return startsLikeAPIName(cell) || slices.Contains(f.keywords, cell) }
	hasHeader := slices.ContainsFunc(records, isHeader)
	return slices.IndexFunc(records, func(r record) bool {
		words := plainWords(r.cells)
		switch {
		case isHeader(r) || !hasHeader && f.resemblesRow(words): // above a header row, any prose is a title
			return true
		case f.isPlain():
			return slices.ContainsFunc(words, isMark) || !hasHeader && len(words) == len(f.columns) && !isShortTitle(words)
		default:
			return slices.ContainsFunc(r.cells, isMark)
		}
	})
}

// isShortTitle tells a title such as "Our families" from a row of two cells. A constant is
// in capitals, and a typedef is a name from code.
func isShortTitle(words []string) bool {
	return len(words) == 2 && words[0] != strings.ToUpper(words[0]) && words[1] != "-" &&
		!slices.ContainsFunc(words, codeWord.MatchString)
}

// codeWord matches a word that prose seldom has.
var codeWord = regexp.MustCompile(`^(` + strings.Join([]string{
	`[A-Za-z*]\w*[_*][\w*?[\]-]*`,           // a name with an underscore, or a pattern
	`\w*[a-z][A-Z][a-z]\w*|\w+(?i:info)`,    // a function
	`0[xX]\w+`,                              // a value
	`u?(char|short|int|long)|[\w*]*\[\w*\]`, // a type
	`[a-z]+=\S+`,                            // a fact with an argument
}, "|") + `)$`)

// resemblesRow tells a row with a mistake in it from a title. A title may mention one name from code, but
// a row starts with such a name, or has it second, and has another.
func (f format[R, P]) resemblesRow(words []string) bool {
	isFirstTitle := func(title string) bool { return strings.Contains(strings.ToLower(words[0]), title) }
	if len(words) < 2 || slices.ContainsFunc(f.columns[0].titles, isFirstTitle) { // a header row in the user's words
		return false
	}
	var clues []int
	for i, word := range words[:min(len(words), len(f.unheaded))] {
		isKeyword := i == f.keywordAt && f.isNearKeyword(word)
		if isKeyword && i == 0 {
			return true
		}
		if isKeyword || codeWord.MatchString(word) || i == len(words)-1 && (word == NoQuery || word == RawType) {
			clues = append(clues, i)
		}
	}
	return len(clues) >= 2 && clues[0] < 2
}

// isNearKeyword passes over a plural and a word with a capital, as titles start with "names" or "Vendor".
func (f format[R, P]) isNearKeyword(word string) bool {
	return word == strings.ToLower(word) && slices.ContainsFunc(f.keywords, func(keyword string) bool {
		return word != keyword+"s" && text.IsTypo(word, keyword)
	})
}
