package tables

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/model/manifest"
	"github.com/clbind/clbind/spec"
)

func describe(rows []QueryRow) string {
	var lines []string
	for _, r := range rows {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s|%s", r.Function, r.Name, r.Value, r.Type, r.Input))
	}
	return strings.Join(lines, " ")
}

var sameTable = map[string]string{
	"tabs":           "function\tparam\tvalue\ttype\nclF\tCL_A\t0x4008\tconst char*[]\nclG\tCL_B\t\tsize_t[]\n",
	"no header":      "clF\tCL_A\t0x4008\tconst char*[]\nclG\tCL_B\tsize_t[]\n",
	"spaces":         "  clF   CL_A 0X4008 const char * [] # why, and; so\n\n// more\nclG CL_B size_t [ ]",
	"lined up":       "function\tparam\t\tvalue\ttype\nclF\t\tCL_A\t\t0x4008\tconst char*[]\nclG\t\tCL_B\t\t\tsize_t[]\n",
	"commas":         "Function, Param, Value, Type\nclF, CL_A, 16392, const char*[]\n,,,\nclG, CL_B, , size_t []\n",
	"semicolons":     "sep=;\nQueries of our vendor;;;\n;;;\nFUNCTION;PARAM;VALUE;TYPE;;\nclF;CL_A;0x4008;const char*[];;\nclG;CL_B;;size_t[];;\n",
	"quotes":         "\"function\",\"param\",\"value\",\"type\"\n\"clF\",\"CL_A\",\"0x4008\",\"const char*[]\"\n'clG',\u201cCL_B\u201d,\"\",\"size_t[]\"\n",
	"quotes by hand": "clF, \"CL_A\" , 0x4008, \"const char*[]\" # why, and \"so\nclG\t \"CL_B\"\t\t\"size_t[]\" \n",
	"other order":    "C type,Note,Query,Function,Value\nconst char*[],\"two\nlines, \"\"quoted\"\"\",CL_A,clF,0x4008\nsize_t[],,CL_B,clG\n",
	"title":          "Our vendor queries\nclF CL_A 0x4008 const char*[]\nclG CL_B size_t[]\n",
	"empty column":   ",function,param,value,type\n,clF,CL_A,0x4008,const char*[]\n,clG,CL_B,,size_t[]\n",
	"added by hand":  "function,param,value,type\nclF,CL_A,0x4008,const char*[]\nclG CL_B size_t[]\n",
	"Latin-1":        "Gr\xf6\xdfen\nclF CL_A\xa00x4008 const char*[] # \xe9\nclG CL_B size_t[]\n",
	"a row repeated": "clF CL_A 0x4008 const char*[]\nclG CL_B size_t[]\nclG,CL_B,,size_t []\n",
}

func TestTypesFilesAsPeopleWriteThem(t *testing.T) {
	const want = "clF|CL_A|0x4008|const char*[]| clG|CL_B||size_t[]|"
	for name, content := range sameTable {
		if rows, err := queriesFormat.parse("t", []byte(content)); err != nil || describe(rows) != want {
			t.Errorf("%s: got %s, %v", name, describe(rows), err)
		}
	}
}

var faultyTables = map[string]string{
	"clF CL_A":                                   "t:1: a row needs a function, a query and a type",
	"clF CL_A 0x4008":                            "t:1: a row needs",
	"\nclF CL_A 4008 cl_uint":                    "t:2: the value 4008 could be hex or decimal; write 0x4008 or 0xFA8",
	"clF,CL_A,4.01E+03,cl_uint":                  "no 32-bit number",
	"clF CL_A 0x100000000 cl_uint":               "no 32-bit number",
	"clF CL_A cl_uint the bus":                   `"the bus" has no column`,
	"clF,CL_A,,cl uint":                          "uint",
	"clF CL_A cl_uint[":                          "not a C type",
	"clF CL_A cl_uint\nclF CL_A cl_int":          "t:2: CL_A of clF differs from its row on line 1",
	"function,param,value\nclF,CL_A,0x1":         `t:1: the header row has no "type" column`,
	"function,param,name,type":                   "two columns",
	"clF,\"CL_A,cl_uint\n":                       "t:1: a quote is never closed",
	"clF CL_A cl_uint\nTotal: one":               "t:2: a row needs",
	"clF CL_A cl_uint\n,,,Param,I Value":         "t:2: \"Param\" and \"I\" are not the C names",
	"Nothing but a title":                        "t:1:",
	"function,param,type,input\nclF,CL_A,int,10": "size_t",
	"PK\x03\x04\x14\x00\x06\x00 binary":          "t:1: this is a binary file, or text with a NUL in it; save it as UTF-8 text, or as CSV",
}

func TestFaultyTypesFiles(t *testing.T) {
	for content, want := range faultyTables {
		if rows, err := queriesFormat.parse("t", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %s, %v; want %s", content, describe(rows), err, want)
		}
	}
}

func FuzzTypesFile(f *testing.F) {
	for _, content := range sameTable {
		f.Add([]byte(content))
	}
	for content := range faultyTables {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, err := queriesFormat.parse("t", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "t:") {
				t.Errorf("the error names no line: %v", err)
			}
			return
		}
		clean := "function,param,value,type,input\n"
		for _, r := range rows {
			clean += fmt.Sprintf("%s,%s,%s,%q,%s\n", r.Function, r.Name, r.Value, r.Type, r.Input)
		}
		if again, err := queriesFormat.parse("t", []byte(clean)); err != nil || describe(again) != describe(rows) {
			t.Errorf("%s reads back as %s, %v", describe(rows), describe(again), err)
		}
	})
}

// A fact about a parameter that its function lacks would do nothing, silently.
func TestFunctionFactsFitTheManifest(t *testing.T) {
	binding, err := LoadBinding()
	if err != nil {
		t.Fatal(err)
	}
	api, err := manifest.Parse("opencl.api", spec.Read("opencl.api"))
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range binding.facts {
		param := r.Param
		isForOtherReleases := r.Fact == Name || strings.HasPrefix(string(r.Function), "clGetSVM")
		if !isForOtherReleases && !slices.ContainsFunc(api.Functions, func(f model.Function) bool {
			return r.Function.Matches(f.Name) && (param == WholeFunction || slices.ContainsFunc(f.Params, func(p model.Param) bool { return p.Name == param }))
		}) {
			t.Errorf("%s: the row fits nothing", r.Pos)
		}
	}
}
