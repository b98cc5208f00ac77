// Package asciidoc reads the tables of queries in the source of Khronos's
// specification. It knows no headers, so what it returns may have typos.
package asciidoc

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/textfile"
)

// The limits on what is read. The specification lists under 500 queries.
const (
	maxNames      = 10_000
	maxCellLength = 16 << 10 // of a cell with names or a type
)

// Row is a row of a query table.
type Row struct {
	Names []string // the queries that share the row
	Type  string   // of the reply, without markup
	Input string   // the type of a sub-group query's input; empty if there is none
	// Function is the one that the title of a table of return types names, if it names just one. Titles are often wrong.
	Function string
	Pos      model.Pos
}

// Queries returns the rows of all query tables, in the order of the files' names.
func Queries(files map[string][]byte) ([]Row, error) {
	var all []Row
	names := 0
	for _, file := range slices.Sorted(maps.Keys(files)) {
		document, err := textfile.Text(file, files[file])
		if err != nil {
			return nil, err
		}
		for _, t := range tablesOf(document) {
			rows := t.rows()
			typeColumn, inputColumn := t.queryColumns(rows)
			if typeColumn < 1 {
				continue
			}
			function := t.function(rows[0])
			for _, cells := range rows {
				row := Row{Function: function, Names: namesIn(cells[0]), Pos: model.Pos{File: file, Line: cells[0].line}}
				if len(row.Names) == 0 {
					continue
				}
				if names += len(row.Names); names > maxNames {
					return nil, row.Pos.Errorf("the specification lists more than the limit of %d queries", maxNames)
				}
				if row.Type = typeIn(cells[typeColumn]); inputColumn > 0 {
					row.Input = inputIn(cells[inputColumn])
				}
				all = append(all, row)
			}
		}
	}
	return all, nil
}

var infoFunction = regexp.MustCompile(`clGet\w*Info[A-Z]*`)

// queryColumns finds the columns of the reply's type and the input's. Each is -1 if the table has none.
func (t table) queryColumns(rows [][]cell) (reply, input int) {
	if len(rows) == 0 {
		return -1, -1
	}
	if reply = column(rows[0], "return type"); reply < 0 && len(rows[0]) == 3 && infoFunction.MatchString(t.heading) {
		reply = 1
	}
	return reply, column(rows[0], "input type")
}

func column(titles []cell, title string) int {
	return slices.IndexFunc(titles, func(c cell) bool { return strings.EqualFold(plain(c), title) })
}

func (t table) function(titles []cell) string {
	if named := slices.Compact(infoFunction.FindAllString(t.heading, -1)); len(named) == 1 && column(titles, "return type") >= 0 {
		return named[0]
	}
	return ""
}

var (
	invisible = regexp.MustCompile(`footnote(?:ref)?:[\w-]*\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\{(?:zwsp|blank|wj)\}|&#8203;|\x{200B}|\^\d+\^|` + "`")
	attribute = regexp.MustCompile(`\{(\w+?)(?:_TYPE|_anchor)?\}`)
	emphasis  = regexp.MustCompile(`(^|\s)(?:\*+(\w[^*]*)\*+|_+(\w.*?)_+\b)`)
	queryName = regexp.MustCompile(`\bCL_\w+`)
	unspaced  = strings.NewReplacer(" *", "*", " [", "[", "[ ", "[", " ]", "]", "unsigned_", "unsigned ")
)

// plain returns a cell's words without markup, or nothing if the cell is over the limit.
func plain(c cell) string {
	s := c.text()
	if len(s) > maxCellLength {
		return ""
	}
	s = attribute.ReplaceAllString(invisible.ReplaceAllString(s, ""), "$1")
	words := strings.Fields(emphasis.ReplaceAllString(s, "$1$2$3"))
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "+" }), " ")
}

// namesIn returns nothing for a cell that starts with other words, as that only mentions its names.
func namesIn(c cell) []string {
	if s := plain(c); strings.HasPrefix(s, "CL_") {
		return queryName.FindAllString(s, -1)
	}
	return nil
}

// typeIn reads "T or T_khr" as T, since each name of the row gets its own suffix later.
func typeIn(c cell) string {
	s := unspaced.Replace(plain(c))
	if first, second, ok := strings.Cut(s, " or "); ok && strings.EqualFold(first, strings.NewReplacer("_khr", "", "_KHR", "").Replace(second)) {
		return first
	}
	return s
}

// inputIn spells an input as a types file does.
func inputIn(c cell) string {
	if s := typeIn(c); !strings.EqualFold(s, "ignored") {
		return strings.Replace(s, "*", "[]", 1)
	}
	return ""
}
