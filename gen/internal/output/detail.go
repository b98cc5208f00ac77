package output

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/clbind/clbind/internal/text"
)

// firstDifference describes the first line in which two decoded texts differ.
func firstDifference(have, want []byte) string {
	same := 0
	for same < min(len(have), len(want)) && have[same] == want[same] {
		same++
	}
	start := bytes.LastIndexByte(have[:same], '\n') + 1
	line := 1 + bytes.Count(have[:start], []byte("\n"))
	column := utf8.RuneCount(have[start:same])
	return fmt.Sprintf("line %d: have %s, want %s", line, excerpt(have[start:], column), excerpt(want[start:], column))
}

// excerpt quotes the text around a column in the first line of rest.
func excerpt(rest []byte, column int) string {
	const width, lead = 72, 48
	if len(rest) == 0 {
		return "the end of the file"
	}
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	runes := bytes.Runes(line)
	before, after := "", ""
	if len(runes) > width && column > lead {
		before, runes = "...", runes[column-lead:]
	}
	if len(runes) > width {
		after, runes = "...", runes[:width]
	}
	return `"` + before + text.Printable(string(runes)) + after + `"`
}
