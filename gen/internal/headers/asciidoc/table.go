package asciidoc

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// maxColumns is the width of the widest table that is read. A query table has three or four columns.
const maxColumns = 8

// table is the text between two |=== lines.
type table struct {
	heading string // the title and the attributes above it
	cells   []cell
}

type cell struct {
	lines         []string
	line          int
	width, height int // how many columns and rows it spans
}

func (c cell) text() string { return strings.Join(c.lines, " ") }

var (
	directive = regexp.MustCompile(`^(?:(?:ifdef|ifndef)::[^\[]*\[(.*)\]|(?:ifeval|endif|include)::.*)$`)
	// cellFormat is what may stand just before a cell's bar: its spans, its alignment and its style.
	cellFormat = regexp.MustCompile(`(?:^|\s)(?:(\d*)(?:\.(\d+))?\+)?[<^>]?(?:\.[<^>])?[adehlms]?$`)
	columnList = regexp.MustCompile(`\bcols *= *(?:"([^"]*)"|([^,\]]*))`)
)

// tablesOf finds the tables of a document. It keeps the text under every condition, and follows no include.
func tablesOf(document string) []table {
	var tables []table
	var heading []string
	var open *table
	number, inComment := 0, false
	for line := range strings.Lines(document) {
		number++
		line = strings.TrimRight(line, " \t\n")
		if match := directive.FindStringSubmatch(line); match != nil {
			line = match[1]
		}
		switch isFence := isRule(line, "|", "==="); {
		case isRule(line, "/", "///"):
			inComment = !inComment
		case inComment || line == "" || strings.HasPrefix(line, "//"):
		case isFence && open == nil:
			open, heading = &table{heading: strings.Join(heading, "\n")}, nil
		case isFence:
			tables, open = append(tables, *open), nil
		case open != nil:
			open.addLine(line, number)
		case line[0] == '.' || line[0] == '[':
			heading = append(heading, line)
		default:
			heading = append(heading[:0], line) // a sentence may stand in for the title
		}
	}
	return tables
}

// isRule reports whether a line is a first character and a run of another, at least as long as the given one.
func isRule(line, first, run string) bool {
	rest, ok := strings.CutPrefix(line, first+run)
	return ok && strings.Trim(rest, run[:1]) == ""
}

func (t *table) addLine(line string, number int) {
	parts := strings.Split(strings.ReplaceAll(line, `\|`, "{vbar}"), "|")
	for i, part := range parts {
		next := cell{line: number, width: 1, height: 1}
		isLast := i == len(parts)-1
		if match := cellFormat.FindStringSubmatch(part); !isLast && match != nil {
			part, next.width, next.height = strings.TrimSuffix(part, match[0]), count(match[1]), count(match[2])
		}
		if n := len(t.cells); n > 0 {
			t.cells[n-1].lines = append(t.cells[n-1].lines, part)
		}
		if !isLast {
			t.cells = append(t.cells, next)
		}
	}
}

// count reads a number of columns or rows, which is 1 where none is given.
func count(digits string) int {
	n, _ := strconv.ParseUint(digits, 10, 16)
	return max(int(n), 1)
}

// columns takes the table's width from its cols attribute, or else from its first line.
func (t table) columns() (n int) {
	match := columnList.FindStringSubmatch(t.heading)
	if match == nil {
		for _, c := range t.cells {
			if c.line == t.cells[0].line {
				n += c.width
			}
		}
		return n
	}
	list := cmp.Or(match[1], match[2])
	if !strings.ContainsAny(list, ",;*") {
		return count(list)
	}
	for column := range strings.SplitSeq(strings.ReplaceAll(list, ";", ","), ",") {
		if times, _, repeats := strings.Cut(strings.TrimSpace(column), "*"); repeats {
			n += count(times)
		} else {
			n++
		}
	}
	return n
}

// rows lays the cells out. A cell that spans rows is in each of them, and one that spans columns is in the first.
func (t table) rows() (rows [][]cell) {
	width := t.columns()
	if width == 0 || width > maxColumns {
		return nil
	}
	above := make([]cell, width)
	for rest := t.cells; len(rest) > 0 && len(rows) < len(t.cells); {
		row := make([]cell, width)
		for i := 0; i < width; i += row[i].width {
			switch {
			case above[i].height > 1:
				row[i] = above[i]
				row[i].height--
			case len(rest) == 0:
				return rows
			default:
				row[i], rest = rest[0], rest[1:]
			}
		}
		rows, above = append(rows, row), row
	}
	return rows
}
