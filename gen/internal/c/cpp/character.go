package cpp

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/clbind/clbind/gen/internal/c/lex"
)

// character returns the value of a constant of one character, such as 'a' or L'\0'.
func character(t lex.Token) (number, bool) {
	if t.Kind != lex.Quoted || !strings.HasSuffix(t.Text, "'") {
		return number{}, false
	}
	prefix, spelled, _ := strings.Cut(t.Text[:len(t.Text)-1], "'")
	code, ok := characterCode(spelled)
	switch prefix {
	case "":
		isOneByte := code < utf8.RuneSelf || code <= 0xff && numericEscape.MatchString(spelled)
		return number{bits: uint64(int8(code))}, ok && isOneByte
	case "L":
		return number{bits: uint64(int32(code))}, ok
	}
	return number{bits: code, unsigned: true}, ok && (prefix == "U" || code <= 0xffff)
}

var numericEscape = regexp.MustCompile(`^\\([0-7]{1,3}|x[[:xdigit:]]+)$`)

// characterCode reads what stands between the quotes. Go has C's escapes but two, and fixes the length of a number.
func characterCode(spelled string) (code uint64, ok bool) {
	switch {
	case numericEscape.MatchString(spelled):
		code, err := strconv.ParseUint("0"+spelled[1:], 0, 32)
		return code, err == nil
	case spelled == `\"` || spelled == `\?`:
		return uint64(spelled[1]), true
	}
	r, _, rest, err := strconv.UnquoteChar(spelled, '\'')
	return uint64(r), err == nil && rest == ""
}
