package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/clbind/clbind/gen/internal/changes/diff"
)

// JSON writes the report for tools, with the changes in the order given.
func JSON(w io.Writer, r Report) error {
	data, err := json.MarshalIndent(struct {
		Old     string        `json:"old"`
		New     string        `json:"new"`
		Summary summary       `json:"summary"`
		Changes []diff.Change `json:"changes"`
		Search  *Search       `json:"search,omitempty"`
	}{r.Old, r.New, summarize(r.Changes), append([]diff.Change{}, r.Changes...), r.Search}, "", "  ")
	if err != nil {
		return err
	}
	// JSON ends up in terminals and logs too, so characters that are unsafe there are
	// escaped. They occur only inside strings, where that keeps the meaning.
	var b strings.Builder
	for _, char := range strings.ReplaceAll(string(data), legacyCommand, `##\u005b`) {
		if char == '\n' || unicode.IsPrint(char) {
			b.WriteRune(char)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, char) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	_, err = io.WriteString(w, b.String()+"\n")
	return err
}
