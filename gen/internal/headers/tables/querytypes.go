package tables

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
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

var queriesFormat = format[QueryRow, *QueryRow]{
	file: "query-types.tsv",
	columns: []column{
		titled("function"),
		titled("param", "paramname", "parameter", "query", "name"),
		{[]string{"value"}, func(cell string) bool { return strings.ContainsAny(cell[:1], "0123456789+-") && cell != NoQuery }},
		titled("type", "ctype"),
		{[]string{"input"}, IsInput},
		{[]string{"origin", "extension"}, func(cell string) bool { return model.Origin(cell).IsVersion() || strings.HasPrefix(cell, "cl_") }},
	},
	unheaded: []int{0, 1, 2, 3, 4},
	needs:    "a function, a query and a type, as in: clGetDeviceInfo CL_DEVICE_PCI_BUS_ID_NV 0x4008 cl_uint",
	row: func(cells []string) (QueryRow, string, error) {
		spelled := func(cell string) string { return strings.Join(splitWords(cell), " ") }
		value, err := parseQueryValue(cells[2])
		r := QueryRow{Function: cells[0], Name: cells[1], Value: value, Type: spelled(cells[3]), Input: spelled(cells[4]), Origin: model.Origin(cells[5])}
		return r, r.Name + " of " + r.Function, cmp.Or(r.check(), err)
	},
}

// ReadTypes reads a user's types file.
func ReadTypes(path string) ([]QueryRow, error) { return queriesFormat.readFile(path) }

// ParseTypes is ReadTypes for a file that has been read.
func ParseTypes(path string, data []byte) ([]QueryRow, error) { return queriesFormat.parse(path, data) }

func (r QueryRow) check() error {
	switch {
	case !model.IsIdentifier(r.Function) || !startsLikeAPIName(r.Function) || !model.IsIdentifier(r.Name):
		return fmt.Errorf("%.60q and %.60q are not the C names of a function and a query", r.Function, r.Name)
	case r.Type != RawType && r.Type != NoQuery && !isTypeSpelling(r.Type):
		return fmt.Errorf("%.60q is not a C type, or %s for raw bytes", r.Type, RawType)
	case r.Input != "" && !IsInput(r.Input):
		return fmt.Errorf("the input is %.60q, and can only be size_t or size_t[]", r.Input)
	case r.Origin != "" && !r.Origin.IsVersion() && !model.IsIdentifier(string(r.Origin)):
		return fmt.Errorf("the origin %.60q is not an OpenCL version such as 1.2, or an extension", string(r.Origin))
	}
	return nil
}

// IsInput reports whether a type can be the input of a sub-group query.
func IsInput(cell string) bool { return cell == "size_t" || cell == "size_t[]" }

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
