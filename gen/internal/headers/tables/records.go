package tables

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/textfile"
)

// record is a row of a table before its cells have a meaning.
type record struct {
	cells []string
	pos   model.Pos
}

// plainMarks undoes what word processors and spreadsheets put in place of plain quotes and blanks.
var plainMarks = strings.NewReplacer("\u201c", `"`, "\u201d", `"`, "\u00a0", " ", "\u200b", "", "\ufeff", "", "\x1a", "")

// splitRecords cuts a table into rows of trimmed cells, without blank rows and
// comments. Types files have what encoding/csv cannot read: a separator that
// changes from row to row, blanks around a quoted cell, and a comment after one.
func splitRecords(file string, data []byte) ([]record, error) {
	content, err := textfile.Text(file, data)
	if err != nil {
		return nil, err
	}
	content = plainMarks.Replace(content)
	if !utf8.ValidString(content) { // Excel's plain CSV has a no-break space as this one byte
		content = strings.ReplaceAll(content, "\xa0", " ")
	}
	var records []record
	for line := 1; content != ""; {
		pos := model.Pos{File: file, Line: line}
		first, _, _ := strings.Cut(content, "\n")
		if textfile.IsConflictMarker(first) {
			return nil, pos.Errorf("merge conflict marker; finish the merge")
		}
		cells, length, closed := cutRecord(content, separatorOf(content))
		if !closed {
			return nil, pos.Errorf("a quote is never closed")
		}
		line += strings.Count(content[:length], "\n")
		content = content[length:]
		if joined := strings.Join(cells, ""); joined != "" && !isComment(joined) {
			records = append(records, record{cells, pos})
		}
	}
	return records, nil
}

func isComment(s string) bool { return strings.HasPrefix(s, "#") || strings.HasPrefix(s, "//") }

// separatorOf returns the separator that follows the first cell of s: a tab, a
// comma or a semicolon, or else a space.
func separatorOf(s string) byte {
	s = strings.TrimLeft(s, " ")
	if quoted, ok := strings.CutPrefix(s, `"`); ok {
		_, s, _ = strings.Cut(quoted, `"`)
	}
	line, _, _ := strings.Cut(s, "\n")
	at := strings.IndexAny(line, "\t,;")
	if at < 0 || len(strings.Fields(line[:at])) > 2 { // the mark is in a note
		return ' '
	}
	return line[at]
}

// cutRecord reads one row from the start of s, and returns its length with the line end.
func cutRecord(s string, separator byte) (cells []string, length int, closed bool) {
	var cell []byte
	flush := func() {
		if trimmed := strings.Trim(string(cell), " \t'"); trimmed != "" || separator != ' ' {
			cells = append(cells, trimmed)
		}
		cell = cell[:0]
	}
	quoted, blank := false, true
	for ; length < len(s) && (quoted || s[length] != '\n'); length++ {
		switch c := s[length]; {
		case quoted && strings.HasPrefix(s[length:], `""`):
			cell, length = append(cell, c), length+1
		case c == '"' && (quoted || blank):
			quoted = !quoted
		case quoted:
			cell, blank = append(cell, c), false
		case isComment(s[length:]) && (blank || s[length-1] == ' ' || s[length-1] == '\t'):
			comment, _, _ := strings.Cut(s[length:], "\n")
			length += len(comment) - 1
		case c == separator:
			flush()
			blank = true
		default:
			cell, blank = append(cell, c), blank && (c == ' ' || c == '\t')
		}
	}
	flush()
	if separator == ' ' {
		cells = splitWords(strings.Join(cells, " "))
	}
	return cells, min(length+1, len(s)), !quoted
}

// splitWords cuts at blanks, but keeps a C type such as "const char * []" together.
func splitWords(s string) []string {
	var words strings.Builder
	last := ""
	for field := range strings.FieldsSeq(s) {
		switch {
		case strings.ContainsAny(field[:1], "*[]") || strings.HasSuffix(last, "["):
		case last == "const" || last == "unsigned" || last == "signed" || last == "long":
			words.WriteByte(' ')
		default:
			words.WriteByte('\n')
		}
		words.WriteString(field)
		last = field
	}
	return strings.FieldsFunc(words.String(), func(r rune) bool { return r == '\n' })
}

// plainWords cuts cells at blanks, but keeps a call together.
func plainWords(cells []string) []string {
	return joinCalls(strings.Fields(strings.Join(joinCalls(cells), " ")))
}

// joinCalls puts together again a call such as f(a, b) that was cut at its commas or blanks.
func joinCalls(cells []string) (joined []string) {
	for i := 0; i < len(cells); i++ {
		cell := cells[i]
		if strings.Contains(cell, "=") && strings.Contains(cell, "(") {
			end := i + max(slices.IndexFunc(cells[i:], func(c string) bool { return strings.Contains(c, ")") }), 0)
			parts := strings.FieldsFunc(strings.Join(cells[i:end+1], ","), func(r rune) bool { return r == ',' || r == ' ' })
			cell, i = strings.NewReplacer("(,", "(", ",)", ")").Replace(strings.Join(parts, ",")), end
		}
		joined = append(joined, cell)
	}
	return joined
}
