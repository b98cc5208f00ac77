package tables

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// format describes a table in which every row fills every column, and no cell has a blank.
type format[R any] struct {
	columns  [][]string // the titles that each may have, in the order of a file with no header row
	keywords []string   // cells that tell a row from a title
	example  string
	// row checks the cells. Two rows with the same subject must agree.
	row func(cells []string, pos model.Pos) (r R, subject string, err error)
}

// parse reads a table, typed by hand or saved from a spreadsheet.
func (f format[R]) parse(file string, data []byte) ([]R, error) {
	records, err := splitRecords(file, string(text.Decode(data)))
	if err != nil {
		return nil, err
	}
	var (
		rows   []R
		layout layout // once a header row has given one
		seen   = map[string]record{}
	)
	for _, r := range f.withoutTitle(records) {
		if header := f.header(r); header.places != nil {
			layout = header
			continue
		}
		if r.cells = f.pick(r.cells, layout); len(r.cells) != len(f.columns) {
			return nil, r.pos.Errorf("a row needs %d cells, as in: %s; this one has %d, and a comment starts with #", len(f.columns), f.example, len(r.cells))
		}
		row, subject, err := f.row(r.cells, r.pos)
		if err != nil {
			return nil, r.pos.Errorf("%w", err)
		}
		if first, twice := seen[subject]; !twice {
			seen[subject], rows = r, append(rows, row)
		} else if !slices.Equal(first.cells, r.cells) {
			return nil, r.pos.Errorf("this row contradicts the one on line %d; keep one", first.pos.Line)
		}
	}
	return rows, nil
}

// withoutTitle drops the lines of prose above a table. With no header row to
// end them, a line that has as many cells as a row is taken for one.
func (f format[R]) withoutTitle(records []record) []record {
	hasHeader := slices.ContainsFunc(records, func(r record) bool { return f.header(r).places != nil })
	isMark := func(cell string) bool { return startsLikeAPIName(cell) || slices.Contains(f.keywords, cell) }
	start := slices.IndexFunc(records, func(r record) bool {
		cells := f.pick(r.cells, layout{})
		return f.header(r).places != nil || slices.ContainsFunc(cells, isMark) || !hasHeader && len(cells) == len(f.columns)
	})
	return records[max(start, 0):]
}

// layout is what a header row says.
type layout struct {
	places   []int // of the format's columns
	hasNotes bool  // other columns have titles too
}

// header returns the zero layout if the record is no header row.
func (f format[R]) header(r record) layout {
	var places []int
	for _, titles := range f.columns {
		at := slices.IndexFunc(r.cells, func(cell string) bool { return slices.Contains(titles, plainTitle(cell)) })
		if at < 0 {
			return layout{}
		}
		places = append(places, at)
	}
	titled := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
	return layout{places, len(titled) > len(places)}
}

// pick returns a record's cells in the order of the columns, without those of other columns.
func (f format[R]) pick(cells []string, l layout) []string {
	cells, places := joinCalls(cells), l.places
	var picked []string
	for _, at := range places {
		if at < len(cells) && len(strings.Fields(cells[at])) == 1 {
			picked = append(picked, cells[at])
		}
	}
	// Where the header row has other columns, a note must not fill an empty cell.
	if len(picked) == len(f.columns) || l.hasNotes && len(cells) > len(f.columns) {
		return picked
	}
	// Rows lined up by hand have more blanks than columns.
	words := joinCalls(strings.Fields(strings.Join(cells, " ")))
	if places == nil || len(words) != len(f.columns) {
		return words
	}
	order := slices.Sorted(slices.Values(places))
	picked = nil
	for _, at := range places {
		picked = append(picked, words[slices.Index(order, at)])
	}
	return picked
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

func notOneOf(what, cell string, known []string) error {
	if hint := text.Suggest(cell, known); hint != "" {
		return fmt.Errorf("%.60q is not %s%s", cell, what, hint)
	}
	return fmt.Errorf("%.60q is not %s; it must be one of %s", cell, what, strings.Join(known, ", "))
}
