package asciidoc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
)

const head = "[cols=\"<30%,<20%,<50%\",options=\"header\"]\n|====\n| Name | Return Type | Meaning\n"

// examples have each row as "line names: type (input) function".
var examples = map[string]struct{ document, want string }{
	"cells over several lines": {head + "| {CL_A_anchor} footnote:[not {CL_NO}[1]]\n\ninclude::x/CL_NO.asciidoc[]\n  | {char_TYPE}[] footnote:note[]\n | Left \\| right.\n| CL_B | cl_uint | b\n|====\n",
		"4 CL_A: char[] () ; 9 CL_B: cl_uint () "},
	"conditions": {head + "| {CL_A_anchor}\nifdef::twin[]\nor {CL_A_4x8_KHR_anchor}\nendif::twin[]\nifndef::x[CL_C]\n| {cl_t_TYPE} or {cl_t_khr_TYPE} | a\n|====\n",
		"4 CL_A CL_A_4x8_KHR CL_C: cl_t () "},
	"markup": {head + "| *CL_A* | `cl_long_{zwsp}name *` | a\n| `CL_B_{zwsp}C` +\n_CL_D_ | {unsigned_char_TYPE}*[] | b\n| CL_E | {cl_uchar_TYPE}[{CL_SIZE}] | e\n| CL_F | const {char_TYPE}*[] | f\n|====\n",
		"4 CL_A: cl_long_name* () ; 5 CL_B_C CL_D: unsigned char*[] () ; 7 CL_E: cl_uchar[CL_SIZE] () ; 8 CL_F: const char*[] () "},
	"comments": {head + "// | CL_NO | int | x\n////\n| CL_NO | int | x\n////\n| CL_A\n// CL_NO\n| int | a\n|====\n", "8 CL_A: int () "},
	"inputs": {"|===\n| Name | Input type | *Return type* | Meaning\n| CL_A | {size_t_TYPE}* | size_t | a\n| CL_B | ignored | int | b\n|===\n",
		"3 CL_A: size_t (size_t[]) ; 4 CL_B: int () "},
	"spans":         {head + "3+| A heading\n| CL_A .2+| int a| a\n| CL_B | b\n| CL_C | long | c\n|====\n", "5 CL_A: int () ; 6 CL_B: int () ; 7 CL_C: long () "},
	"a title alone": {".More for clGetThingInfo\n[cols=\"3*\"]\n|===\n| CL_A\n| int\n| a\n|===\n", "4 CL_A: int () "},
	"a function":    {".For *clGetThingInfoKHR*\n" + head + "| CL_A | int | a\n|====\n", "5 CL_A: int () clGetThingInfoKHR"},
	"two functions": {".For clGetThingInfo or clGetOtherInfo\n" + head + "| CL_A | int | a\n|====\n", "5 CL_A: int () "},
	"other tables":  {"See clGetThingInfo.\n\nFlags follow.\n[cols=3]\n|===\n| CL_A | int | a\n|===\n", ""},
	"a mention":     {head + "| Unlike CL_A | int | a\n|====\n", ""},
	"no end":        {head + "| CL_A | int | a\n", ""},
	"too wide":      {"[cols=\"60000*\"]\n|===\n| Name | Return Type\n| CL_A | int\n|===\n", ""},
	"too long":      {head + "| CL_A" + strings.Repeat(" x", maxCellLength) + " | int | a\n|====\n", ""},
}

func TestQueries(t *testing.T) {
	for name, example := range examples {
		rows, err := Queries(map[string][]byte{"a": []byte(example.document)})
		var got []string
		for _, r := range rows {
			got = append(got, fmt.Sprintf("%d %s: %s (%s) %s", r.Pos.Line, strings.Join(r.Names, " "), r.Type, r.Input, r.Function))
		}
		if err != nil || strings.Join(got, "; ") != example.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, example.want)
		}
	}
}

func TestTooManyQueries(t *testing.T) {
	document := head + strings.Repeat("| CL_A | int | a\n", maxNames+1) + "|====\n"
	if _, err := Queries(map[string][]byte{"a": []byte(document)}); err == nil || !strings.Contains(err.Error(), "a:10004: ") {
		t.Errorf("got error %v", err)
	}
}

func FuzzQueries(f *testing.F) {
	for _, example := range examples {
		if len(example.document) < maxCellLength {
			f.Add(example.document)
		}
	}
	f.Fuzz(func(t *testing.T, document string) {
		rows, _ := Queries(map[string][]byte{"a": []byte(document)})
		for _, row := range rows {
			if len(row.Names) == 0 || row.Pos.Line < 2 || row.Pos.Line > strings.Count(document, "\n") || strings.ContainsAny(row.Type+row.Input, "\t\n") {
				t.Errorf("got the row %+v", row)
			}
			for _, name := range row.Names {
				if !model.IsIdentifier(name) {
					t.Errorf("got the name %q", name)
				}
			}
		}
	})
}
