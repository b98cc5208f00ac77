package tables

import (
	"fmt"
	"strings"
	"testing"
)

var sameFunctions = map[string]string{
	"tabs":          "acmeRead\tp\tneed=f(a,b.c)\nclG*\t-\tlists\n",
	"spaces":        "  acmeRead  p need=f( a, b.c ) # why, and; so\n\n// more\nclG* - Lists",
	"lined up":      "fact\t\t\tfunction\tparam\nneed=f(a,b.c)\tacmeRead\tp\nlists\t\t\t\tclG*\t\t-\n",
	"commas":        "acmeRead, p, need=f(a,b.c)\n,,\nclG*,-,lists\n",
	"spreadsheet":   "sep=;\nOur three facts;;;\n;FUNCTION;PARAMETER;FACT;\n;acmeRead;p;\"need=f(a, b.c)\";\n;clG*;'-;lists;\n",
	"notes":         "Note,Fact,Function,Parameter\n\"two\nlines\",\"need=f(a,b.c)\",acmeRead,p\n,lists,clG*,-\n",
	"more cells":    "function,parameter,fact,cl_note\nacmeRead,p,\"need=f(a,b.c)\",why,so\nclG*,-,lists\n",
	"title":         "Our facts\nacmeRead p need=f(a,b.c)\nclG* - lists\n",
	"added by hand": "function,parameter,fact,note\nacmeRead,p,\"need=f(a,b.c)\",why\nclG* - lists\nclG* - lists\n",
}

func TestTablesAsPeopleWriteThem(t *testing.T) {
	for name, content := range sameFunctions {
		rows, err := functionsFormat.parse("t", []byte(content))
		got := ""
		for _, r := range rows {
			got += fmt.Sprintf("%s|%s|%s|%s ", r.Function, r.Param, r.Fact, r.Argument)
		}
		if err != nil || got != "acmeRead|p|need|f(a,b.c) clG*|-|lists| " {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func faultOf[R comparable, P sourced[R]](f format[R, P], content string) error {
	_, err := f.parse("t", []byte(content))
	return err
}

func TestFaultyTables(t *testing.T) {
	contrary, _ := functionsFormat.parse("t", []byte("clF p input\nclF p output"))
	for _, c := range []struct {
		err  error
		want string
	}{
		{faultOf(familiesFormat, "CL_A"), "t:1: a row needs a constant and a family"},
		{faultOf(familiesFormat, "Nothing but a title"), "t:1: a row needs a constant and a family"},
		{faultOf(familiesFormat, "CL_A cl_a the first"), `"the first" has no column; start a comment with #`},
		{faultOf(familiesFormat, "constant,family,note\nCL_A,,unknown"), "t:2: a row needs a constant and a family"},
		{faultOf(familiesFormat, "constant,family,type"), "t:1: two columns are titled as the family"},
		{faultOf(familiesFormat, "CL_[A cl_a"), "not a C name, or a pattern"},
		{faultOf(familiesFormat, "<b>CL_*</b> cl_a"), "not a C name, or a pattern"},
		{faultOf(familiesFormat, "CL_A cl_a*"), "not the name of a typedef"},
		{faultOf(familiesFormat, "CL_A cl_a\nCL_A -"), "t:2: CL_A differs from its row on line 1"},
		{faultOf(functionsFormat, "clF p byte"), "did you mean bytes?"},
		{faultOf(functionsFormat, "clF p lists"), "write - in place of"},
		{faultOf(functionsFormat, "clF - bytes"), "about one parameter"},
		{faultOf(functionsFormat, "clF p bytes=3"), "takes no argument"},
		{faultOf(functionsFormat, "clF p sizes=4"), "1, 2 or 3"},
		{faultOf(functionsFormat, "clF p value=nil"), "kernelArgument"},
		{faultOf(functionsFormat, "clF p name"), "a C name"},
		{faultOf(functionsFormat, "clF p need=f(a+1)"), "a call such as"},
		{faultOf(functionsFormat, "clF - owner=thing"), "an exported Go name"},
		{checkAgreement(contrary), "t:2: this row contradicts the one on line 1"},
		{faultOf(namesFormat, "wrod gpu GPU"), "did you mean word?"},
		{faultOf(namesFormat, "word a_b AB"), "not one word"},
		{faultOf(namesFormat, "word gpu G.P.U"), "cannot be part of a Go name"},
		{faultOf(namesFormat, "name clF func"), "not an exported Go name"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want %s", c.err, c.want)
		}
	}
}

func FuzzTables(f *testing.F) {
	for _, content := range sameFunctions {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for _, err := range []error{faultOf(familiesFormat, content), faultOf(functionsFormat, content), faultOf(namesFormat, content)} {
			if err != nil && !strings.HasPrefix(err.Error(), "t:") {
				t.Errorf("the error names no line: %v", err)
			}
		}
	})
}
