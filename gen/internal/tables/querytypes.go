package tables

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// QueryRow is a row of a types file.
type QueryRow struct {
	Function, Name string
	Type           string // a C type whose length may be a constant's name, RawType or NoQuery
	Input          string
	Value          model.Value // declares the query where the headers lack it
	Origin         model.Origin
	Source
}

// The marks that a row can have in place of a type.
const (
	RawType = "?" // the query has no single type
	NoQuery = "-" // the constant only looks like a query of the function
)

const (
	functionColumn = "function"
	paramColumn    = "param"
	valueColumn    = "value"
	typeColumn     = "type"
	inputColumn    = "input"
	originColumn   = "origin"
	otherColumn    = "other" // one with a title that means nothing here; one with no title is ""
	rowExample     = "clGetDeviceInfo CL_DEVICE_PCI_BUS_ID_NV 0x4008 cl_uint"
)

// columnsByTitle has the titles that people give the columns, in lower case with no blanks.
var columnsByTitle = map[string]string{
	"function": functionColumn, "param": paramColumn, "paramname": paramColumn, "parameter": paramColumn,
	"query": paramColumn, "name": paramColumn, "value": valueColumn, "type": typeColumn, "ctype": typeColumn,
	"input": inputColumn, "origin": originColumn, "extension": originColumn,
}

// ParseQueryTypes reads a types file, typed by hand or saved from a spreadsheet.
func ParseQueryTypes(file string, data []byte) ([]QueryRow, error) {
	columns := []string{functionColumn, paramColumn, valueColumn, typeColumn, inputColumn}
	var (
		rows     []QueryRow
		seen     = map[[2]string]QueryRow{}
		titled   bool
		strayRow error // of a line that is a title only if a header row or a good row follows
	)
	records, err := splitRecords(file, string(text.Decode(data)))
	if err != nil {
		return nil, err
	}
	for _, record := range records {
		if header, isHeader, err := parseHeader(record); err != nil {
			return nil, err
		} else if isHeader {
			columns, titled, strayRow = header, true, nil
			continue
		}
		if !titled && len(rows) == 0 && !slices.ContainsFunc(record.cells, startsLikeAPIName) {
			strayRow = record.pos.Errorf("%w", errIncomplete)
			continue
		}
		r, err := parseQueryRow(record, columns)
		if err != nil {
			return nil, err
		}
		key := [2]string{r.Function, r.Name}
		if first, twice := seen[key]; !twice {
			seen[key], rows, strayRow = r, append(rows, r), nil
		} else if !sameFacts(first, r) {
			return nil, r.Pos.Errorf("%s of %s differs from its row on line %d; keep one", r.Name, r.Function, first.Pos.Line)
		}
	}
	return rows, strayRow
}

func sameFacts(a, b QueryRow) bool {
	a.Pos = b.Pos
	return a == b
}

func startsLikeAPIName(cell string) bool {
	lower := strings.ToLower(cell)
	return strings.HasPrefix(lower, "cl_") || strings.HasPrefix(lower, "clget") || len(cell) > 2 && cell[:2] == "cl" && unicode.IsUpper(rune(cell[2]))
}

func parseHeader(record record) (columns []string, isHeader bool, err error) {
	if slices.ContainsFunc(record.cells, startsLikeAPIName) {
		return nil, false, nil
	}
	known := 0
	for _, cell := range record.cells {
		column := columnsByTitle[plainTitle(cell)]
		switch {
		case column != "" && slices.Contains(columns, column):
			err = record.pos.Errorf("two columns are titled as the %s; rename one", column)
		case column != "":
			known++
		case cell != "":
			column = otherColumn
		}
		columns = append(columns, column)
	}
	if known < 2 || known == 2 && len(columns) > 3 && !slices.Contains(columns, functionColumn) && !slices.Contains(columns, paramColumn) {
		return nil, false, nil
	}
	for _, needed := range []string{functionColumn, paramColumn, typeColumn} {
		if !slices.Contains(columns, needed) {
			err = record.pos.Errorf("the header row has no %q column; it needs function, param and type", needed)
		}
	}
	return columns, true, err
}

func parseQueryRow(record record, columns []string) (QueryRow, error) {
	r, err := fillQueryRow(record.cells, columns, false)
	if err != nil {
		// Rows lined up by hand have more blanks than columns, or leave an optional cell out.
		loose, looseErr := fillQueryRow(splitWords(strings.Join(record.cells, " ")), columns, true)
		value := slices.Index(columns, valueColumn)
		isShifted := len(record.cells) < len(columns) || value >= 0 && record.cells[value] != "" && !couldBe(valueColumn, record.cells[value])
		if looseErr == nil || isShifted || errors.Is(err, errIncomplete) {
			r, err = loose, looseErr
		}
	}
	if r.Pos = record.pos; err != nil {
		return r, r.Pos.Errorf("%w", err)
	}
	return r, nil
}

var errIncomplete = errors.New("a row needs a function, a query and a type, as in: " + rowExample)

func fillQueryRow(cells, columns []string, mayOmit bool) (r QueryRow, err error) {
	cellOf := map[string]string{}
	for _, column := range columns {
		if len(cells) == 0 {
			break
		}
		if !mayOmit || couldBe(column, cells[0]) {
			cellOf[column], cells = cells[0], cells[1:]
		}
	}
	r = QueryRow{
		Function: cellOf[functionColumn], Name: cellOf[paramColumn], Origin: model.Origin(cellOf[originColumn]),
		Type: strings.Join(splitWords(cellOf[typeColumn]), " "), Input: strings.Join(splitWords(cellOf[inputColumn]), " "),
	}
	hasNotes := strings.HasSuffix(strings.Join(columns, ""), otherColumn)
	switch {
	case r.Function == "" || r.Name == "" || r.Type == "":
		return r, errIncomplete
	case !model.IsIdentifier(r.Function) || !startsLikeAPIName(r.Function) || !model.IsIdentifier(r.Name):
		return r, fmt.Errorf("%.60q and %.60q are not the C names of a function and a query", r.Function, r.Name)
	case r.Type != RawType && r.Type != NoQuery && !isTypeSpelling(r.Type):
		return r, fmt.Errorf("%.60q is not a C type, or %s for raw bytes", r.Type, RawType)
	case r.Input != "" && !couldBe(inputColumn, r.Input):
		return r, fmt.Errorf("the input is %.60q, and can only be size_t or size_t[]", r.Input)
	case r.Origin != "" && !r.Origin.IsVersion() && !model.IsIdentifier(string(r.Origin)):
		return r, fmt.Errorf("the origin %.60q is not an OpenCL version such as 1.2, or an extension", string(r.Origin))
	case !hasNotes && strings.Join(cells, "") != "":
		return r, fmt.Errorf("%.60q has no column; start a comment with #, or add a header row", strings.Join(cells, " "))
	}
	r.Value, err = parseQueryValue(cellOf[valueColumn])
	return r, err
}

func couldBe(column, cell string) bool {
	switch column {
	case "":
		return false
	case valueColumn:
		return strings.ContainsAny(cell[:1], "0123456789+-") && cell != NoQuery
	case inputColumn:
		return cell == "size_t" || cell == "size_t[]"
	case originColumn:
		return model.Origin(cell).IsVersion() || strings.HasPrefix(cell, "cl_")
	default:
		return true
	}
}

func isTypeSpelling(spelled string) bool {
	_, err := ParseQueryType(spelled, func(string) (uint64, bool) { return 1, true })
	return err == nil
}

// ParseQueryType reads a row's type. The lookup gives the constant in T[CL_SIZE].
func ParseQueryType(spelled string, lookup func(name string) (uint64, bool)) (model.CType, error) {
	if head, length, isArray := strings.Cut(spelled, "["); isArray && model.IsIdentifier(strings.TrimSuffix(length, "]")) {
		n, ok := lookup(strings.TrimSuffix(length, "]"))
		if !ok {
			return model.CType{}, fmt.Errorf("the headers have no constant for the length of %s", spelled)
		}
		spelled = fmt.Sprintf("%s[%d]", head, n)
	}
	return model.ParseCType(spelled)
}

func parseQueryValue(cell string) (model.Value, error) {
	if cell == "" {
		return "", nil
	}
	digits, isHex := strings.CutPrefix(strings.ToLower(cell), "0x")
	base := 10
	if isHex {
		base = 16
	}
	n, err := strconv.ParseUint(digits, base, 32)
	switch {
	case err != nil:
		return "", fmt.Errorf("the value %.40q is no 32-bit number such as 0x4008", cell)
	case !isHex && n > 9 && len(digits) <= 4: // read as hex, it would be a likely query too
		return "", fmt.Errorf("the value %s could be hex or decimal; write 0x%[1]s or %s", cell, model.Uint(n))
	default:
		return model.Uint(n), nil
	}
}
