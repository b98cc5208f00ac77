package tables

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// format describes one kind of table, whose rows have the type R.
type format[R comparable, P sourced[R]] struct {
	file      string // its name in spec/ and in a user's folder
	columns   []column
	unheaded  []int    // the columns of a file that has no header row
	keywords  []string // cells that tell a row from a title
	keywordAt int      // the column that has them
	needs     string   // what every row must have, with an example
	// row checks the cells, which come in the order of the columns. Two rows
	// with the same subject must agree.
	row func(cells []string) (r R, subject string, err error)
}

type column struct {
	titles []string // in lower case with no blanks; messages use the first
	// fits recognises the cells of an optional column. It is nil for any other.
	fits func(cell string) bool
}

func titled(titles ...string) column { return column{titles: titles} }

func (c column) isOptional() bool { return c.fits != nil }

// layout says what each cell of a record holds.
type layout struct {
	places  []int // each an index into the format's columns, untitled or notes
	hasMore bool  // further cells may follow, and are ignored
}

const (
	untitled = -1
	notes    = -2 // the column has a title that means nothing here
)

var errIncomplete = errors.New("a row needs")

// isPlain reports whether the table has no optional column. Every row then has one word
// for each column, so counting words tells a row from a title or a note.
func (f format[R, P]) isPlain() bool { return !slices.ContainsFunc(f.columns, column.isOptional) }

// parse reads a table, typed by hand or saved from a spreadsheet.
func (f format[R, P]) parse(file string, data []byte) (rows []R, err error) {
	records, err := splitRecords(file, data)
	if err != nil || len(records) == 0 {
		return nil, err
	}
	start := f.start(records)
	if start < 0 {
		return nil, records[0].pos.Errorf("%w %s", errIncomplete, f.needs)
	}
	current, seen := layout{places: f.unheaded}, map[string]R{}
	for i, r := range records[start:] {
		if header, err := f.header(r.cells); err != nil {
			return nil, r.pos.Errorf("%w", err)
		} else if header != nil {
			current = *header
			continue
		}
		row, subject, err := f.readRow(r.cells, current)
		if err != nil && i == 0 {
			return nil, r.pos.Errorf("%w; if this line is a title, start it with #", err)
		} else if err != nil {
			return nil, r.pos.Errorf("%w", err)
		}
		P(&row).source().Pos = r.pos
		if first, twice := seen[subject]; !twice {
			seen[subject], rows = row, append(rows, row)
		} else if withoutSource[R, P](first) != withoutSource[R, P](row) {
			return nil, r.pos.Errorf("%s differs from its row on line %d; keep one", subject, P(&first).source().Pos.Line)
		}
	}
	return rows, nil
}

func startsLikeAPIName(cell string) bool {
	lower := strings.ToLower(cell)
	return strings.HasPrefix(lower, "cl_") || strings.HasPrefix(lower, "clget") || len(cell) > 2 && cell[:2] == "cl" && unicode.IsUpper(rune(cell[2]))
}

var titleSqueezer = strings.NewReplacer(" ", "", "_", "", "-", "")

// header returns the layout that a header row gives, and nil for any other row.
func (f format[R, P]) header(cells []string) (_ *layout, err error) {
	if !f.isPlain() && slices.ContainsFunc(cells, startsLikeAPIName) {
		return nil, nil
	}
	var l layout
	known := map[int]bool{}
	for _, cell := range cells {
		title := titleSqueezer.Replace(strings.ToLower(cell))
		at := slices.IndexFunc(f.columns, func(c column) bool { return slices.Contains(c.titles, title) })
		switch {
		case known[at]:
			err = fmt.Errorf("two columns are titled as the %s; rename one", f.columns[at].titles[0])
		case at != untitled:
			known[at], l.hasMore = true, f.isPlain()
		case cell != "":
			at, l.hasMore = notes, true
		}
		l.places = append(l.places, at)
	}
	// A title may have the names of some columns among its words.
	if len(known) < 2 || len(known) < len(f.columns) && f.isPlain() || len(known) == 2 && len(cells) > 3 && !known[0] && !known[1] {
		return nil, nil
	}
	for at, c := range f.columns {
		if !known[at] && !c.isOptional() {
			err = fmt.Errorf("the header row has no %q column, and %w %s", c.titles[0], errIncomplete, f.needs)
		}
	}
	return &l, err
}

// readRow takes the cells as the separators give them. Where that fails it takes them
// word by word, as rows that are lined up by hand have more blanks than columns.
func (f format[R, P]) readRow(cells []string, l layout) (R, string, error) {
	var words []string
	byWord := l
	if !f.isPlain() {
		words = splitWords(strings.Join(cells, " "))
	} else if cells = joinCalls(cells); len(cells) <= len(f.columns) || !slices.Contains(l.places, notes) { // a note must not fill an empty cell
		words, byWord = plainWords(cells), layout{places: slices.DeleteFunc(slices.Clone(l.places), func(at int) bool { return at < 0 })}
	}
	row, subject, err := f.fill(cells, l, false)
	if err == nil || words == nil {
		return row, subject, err
	}
	// A row that leaves out its first optional cell has the next one in that place.
	at := slices.IndexFunc(f.columns, column.isOptional)
	place := slices.Index(l.places, at)
	isShifted := len(cells) < len(l.places) || at >= 0 && place >= 0 && cells[place] != "" && !f.columns[at].fits(cells[place])
	if row, subject, wordErr := f.fill(words, byWord, true); wordErr == nil || isShifted || errors.Is(err, errIncomplete) {
		return row, subject, wordErr
	}
	return row, subject, err
}

// fill makes a row. With mayOmit, it passes over a column that the next cell cannot belong to.
func (f format[R, P]) fill(cells []string, l layout, mayOmit bool) (row R, subject string, err error) {
	ordered := make([]string, len(f.columns))
	for _, at := range l.places {
		if len(cells) == 0 || mayOmit && (at == untitled || at >= 0 && f.columns[at].isOptional() && !f.columns[at].fits(cells[0])) {
			continue
		}
		if at >= 0 {
			ordered[at] = cells[0]
		}
		cells = cells[1:]
	}
	for at, c := range f.columns {
		if !c.isOptional() && strings.TrimSpace(ordered[at]) == "" {
			return row, "", fmt.Errorf("%w %s", errIncomplete, f.needs)
		}
	}
	if row, subject, err = f.row(ordered); err == nil && !l.hasMore && strings.Join(cells, "") != "" {
		err = fmt.Errorf("%.60q has no column; start a comment with #, or add a header row", strings.Join(cells, " "))
	}
	return row, subject, err
}
