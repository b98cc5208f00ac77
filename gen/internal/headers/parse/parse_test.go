package parse

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
)

// files is a set of headers by name.
type files map[string]string

// basics starts a cl.h, and takes one line.
const basics = "typedef int32_t cl_int; typedef uint32_t cl_uint; typedef uint64_t cl_ulong; typedef cl_ulong cl_bitfield;\n"

func core(text string) files { return files{"cl.h": basics + text} }

func extension(text string) files { return files{"cl.h": basics, "cl_ext.h": text} }

func vendor(text string) files { return files{"cl.h": basics, "cl_acme.h": text} }

func (f files) headers() model.Headers {
	h := model.Headers{Files: map[string][]byte{}}
	for name, text := range f {
		h.Files[name] = []byte(text)
	}
	return h
}

// facts describes each declaration in a line, by name.
type facts map[string]string

func describeAll(api *model.API, findings []model.Finding) facts {
	all := facts{}
	add := func(d model.Decl, what string, marks ...string) {
		line := what + " @" + string(d.Origin)
		marks = append(marks, "needs="+string(d.Needs), "deprecated="+d.Deprecated)
		for _, mark := range marks {
			if !strings.HasSuffix(mark, "=") {
				line += " " + mark
			}
		}
		if d.Beta {
			line += " beta"
		}
		all[d.Name] = line
	}
	for _, e := range api.Extensions { // a declaration of the same name takes its place
		add(e.Decl, "extension")
	}
	for _, c := range api.Constants {
		add(c.Decl, string(c.Value), "32="+string(c.Value32), "family="+c.Family, "also="+string(c.Also))
	}
	for _, f := range api.Functions {
		add(f.Decl, f.String(), "slot="+strings.TrimLeft(strconv.Itoa(f.Slot), "0"))
	}
	for _, t := range api.Types {
		what := string(t.Kind) + " " + t.Underlying.String()
		for _, f := range t.Fields {
			what += fmt.Sprintf("%s%s %s;", map[bool]string{true: "|"}[f.Overlaps], f.Type, f.Name)
		}
		add(t.Decl, strings.TrimSpace(what))
	}
	for _, f := range findings {
		_, reason, leftOut := strings.Cut(f.Message, " because it ")
		if !leftOut {
			reason = "noted"
		}
		reason, _, _ = strings.Cut(reason, ";")
		all[f.Name] += fmt.Sprintf("%s: %s", f.Pos, reason)
	}
	return all
}

func read(tb testing.TB, h model.Headers) facts {
	tb.Helper()
	return readWith(tb, h, Settings{})
}

func readWith(tb testing.TB, h model.Headers, settings Settings) facts {
	tb.Helper()
	api, findings, err := Headers(h, settings)
	if err != nil {
		tb.Fatal(err)
	}
	return describeAll(api, findings)
}

func compare(t *testing.T, got, want facts) {
	t.Helper()
	for name, line := range want {
		if got[name] != line {
			t.Errorf("%s:\n got %q\nwant %q", name, got[name], line)
		}
	}
	for name, line := range got {
		if _, expected := want[name]; !expected {
			t.Errorf("unexpected %s: %s", name, line)
		}
	}
}

// expect checks everything that the headers give beyond basics.
func expect(t *testing.T, f files, want facts) {
	t.Helper()
	expectWith(t, f, Settings{}, want)
}

func expectWith(t *testing.T, f files, settings Settings, want facts) {
	t.Helper()
	got := readWith(t, f.headers(), settings)
	for _, name := range []string{"cl_acme", "cl_int", "cl_uint", "cl_ulong", "cl_bitfield"} {
		delete(got, name)
	}
	compare(t, got, want)
}

func TestPositionsNameTheFolderAndTheLineOfTheName(t *testing.T) {
	h := core("#define CL_A \\\n 1\n/* two\nlines */\nextern cl_int\nclFoo(\nvoid);\n").headers()
	h.Dir = "dir"
	api, _, err := Headers(h, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	got := []model.Pos{api.Constants[0].Pos, api.Functions[0].Pos}
	if want := []model.Pos{h.Pos("cl.h", 2), h.Pos("cl.h", 7)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFileNameCannotBreakALine(t *testing.T) {
	api, _, err := Headers(files{"cl.h": basics, "3 a\nb.h": "#define CL_A 1\n"}.headers(), Settings{})
	if err != nil {
		t.Fatal(err)
	}
	if c := api.Constants[0]; c.Header != "3_a_b.h" || c.Origin != "cl_3_a_b" {
		t.Errorf("header %q, origin %q", c.Header, c.Origin)
	}
}
