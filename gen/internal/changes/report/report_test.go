package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

func plainText(w io.Writer, r Report) error { return Text(w, r, false) }

var formats = map[string]func(io.Writer, Report) error{"text": plainText, "markdown": Markdown, "json": JSON, "github": GitHub}

func render(t *testing.T, format string, r Report) string {
	t.Helper()
	var b strings.Builder
	if err := formats[format](&b, r); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

var sample = Report{Old: "v1", New: "v2", Changes: []diff.Change{
	{Name: "CL_N", Go: "N", GoNames: []string{"N"}, Kind: diff.Constant, Change: diff.Added, New: "0x5", Origin: "3.0", PackageImpact: diff.ImpactNone},
	{Name: "CL_A", Go: "A", GoNames: []string{"A", "Device.A"}, Kind: diff.Query, Change: diff.Renamed, Old: "CL_A", New: "CL_B", Origin: "cl_x", Breaking: true,
		PackageImpact: diff.ImpactDeprecated, Replacement: "CL_B", Detail: "value 0x2", Pos: model.Pos{File: "a.api"}},
	{Name: "CL_V", Go: "V", GoNames: []string{"V"}, Kind: diff.Constant, Change: diff.Changed, Old: "0x1", New: "0x0", Origin: "cl_x", Breaking: true, PackageImpact: diff.ImpactBehavior},
	{Name: "clF", Go: "F", GoNames: []string{"F"}, Kind: diff.Function, Change: diff.Changed, Old: "int(int a)", New: "void(char* b)", Origin: "cl_x", Breaking: true,
		PackageImpact: diff.ImpactCompile, Detail: "retyped result: int -> void; added parameter b (char*)",
		OldGoType: "func(int32) int32", NewGoType: "func(string)", Pos: model.Pos{File: "a.api", Line: 7}},
}}

const sampleCounts = ", 3 breaking in C. Impact on Go programs: 1 compile, 1 behavior, 1 deprecated, 1 none."

func TestSample(t *testing.T) {
	for format, want := range map[string]string{
		"text": `4 changes from v1 to v2` + sampleCounts + `

Go programs may stop compiling (1)
  in cl_x
    changed    function clF (Go: F)
                 - retyped result: int -> void
                 - added parameter b (char*)
                 - old in Go: func(int32) int32
                 - new in Go: func(string)

Go programs may behave differently (1)
  in cl_x
    changed    constant CL_V from 0x1 to 0x0

Deprecated in Go, where these names still work (1)
  in cl_x
    renamed    query CL_A (Go: Device.A) to CL_B
                 - value 0x2

Additions and other harmless changes (1)
  in OpenCL 3.0
    added      constant CL_N = 0x5
`,
		"markdown": strings.ReplaceAll(`**4 changes from 'v1' to 'v2'`+sampleCounts+`**

### Go programs may stop compiling (1)

In 'cl_x':

- **changed** function 'clF' (Go: 'F')
  - retyped result: int → void
  - added parameter b ('char*')
  - old in Go: 'func(int32) int32'
  - new in Go: 'func(string)'

### Go programs may behave differently (1)

In 'cl_x':

- **changed** constant 'CL_V' from '0x1' to '0x0'

### Deprecated in Go, where these names still work (1)

In 'cl_x':

- **renamed** query 'CL_A' (Go: 'Device.A') to 'CL_B': value 0x2

### Additions and other harmless changes (1)

In 'OpenCL 3.0':

- **added** constant 'CL_N' = '0x5'
`, "'", "`"),
		"github": `::error file=a.api,line=7,title=clF changed::cl_x: changed function clF (Go: F): ` +
			`retyped result: int -> void; added parameter b (char*); old in Go: func(int32) int32; new in Go: func(string). Go programs may stop compiling.
::error title=CL_V changed::cl_x: changed constant CL_V (Go: V) from 0x1 to 0x0. Go programs may behave differently.
::warning file=a.api,title=CL_A renamed::cl_x: renamed query CL_A (Go: A, Device.A) to CL_B: value 0x2.
::notice title=OpenCL API changes::4 changes from v1 to v2` + sampleCounts + `
::notice title=CL_N added::OpenCL 3.0: added constant CL_N (Go: N) = 0x5.
`,
	} {
		if got := render(t, format, sample); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", format, got, want)
		}
	}
}

func TestNoChanges(t *testing.T) {
	for format, want := range map[string]string{
		"text": "No changes from a to b.\n", "markdown": "No changes from `a` to `b`.", "json": `"changes": []`, "github": "::No changes",
	} {
		if got := render(t, format, Report{Old: "a", New: "b"}); !strings.Contains(got, want) {
			t.Errorf("%s: %q lacks %q", format, got, want)
		}
	}
}

func TestColourAddsOnlyEscapes(t *testing.T) {
	var b strings.Builder
	if err := Text(&b, sample, true); err != nil {
		t.Fatal(err)
	}
	stripped := regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(b.String(), "")
	if stripped == b.String() || stripped != render(t, "text", sample) {
		t.Errorf("got %q", b.String())
	}
}

func TestHostileTextStaysText(t *testing.T) {
	for _, s := range []string{
		"::error::x", "a; ::error::x", "a\n::error::x\r::stop-commands::y", "##[error]x", "###[[", "%0A::error::x", "a,line=1::b", "\x1b[2J\u009b\u202e\U000e0001",
		"a | b", "`<b>` ``", "</details><b>", "@octocat", "&#64;octocat", "[x](//a) ![x](//a) *y* #1 www.a.b", "# h", "\\", " ",
	} {
		r := Report{Old: s, New: s}
		for _, verb := range []diff.Verb{diff.Added, diff.Changed, diff.Moved, diff.Renamed, diff.Reused} {
			c := diff.Change{Name: s, Go: s, GoNames: []string{s}, OldGoType: s, NewGoType: s + s, Kind: diff.Constant, Change: verb, Old: s, New: s, Origin: s, Replacement: s, PackageImpact: diff.ImpactNone}
			detailed := c
			detailed.Detail = s + diff.DetailSeparator + s
			r.Changes = append(r.Changes, c, detailed)
		}
		var decoded Report
		if err := json.Unmarshal([]byte(render(t, "json", r)), &decoded); err != nil || !reflect.DeepEqual(decoded, r) {
			t.Errorf("%q does not survive JSON: %+v, %v", s, decoded, err)
		}
		r.Changes[0].Pos = model.Pos{File: s, Line: 3}
		for format := range formats {
			for line := range strings.SplitSeq(strings.TrimSuffix(render(t, format, r), "\n"), "\n") {
				if !isInert(format, line) {
					t.Errorf("%s lets %q through: %q", format, s, line)
				}
			}
		}
	}
}

var (
	annotation = regexp.MustCompile(`^::notice (file=[^:,]+,line=3,)?title=[^:,]+::`)
	ownEscapes = regexp.MustCompile(`%(25|3A|2C)`)
	inertCode  = regexp.MustCompile("`[^`|<>@]+`|<code>([[:alnum:]]|&#[0-9]+;)*</code>")
	ownMarkup  = regexp.MustCompile(`^(### |- \*\*[a-z]+\*\*|  - |\*\*)|\*\*$|\. |\.\*\*$`)
	onlyWords  = regexp.MustCompile(`^[[:alnum:] (),:;=]*$`)
)

func isInert(format, line string) bool {
	if strings.Contains(line, "##[") || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return false
	}
	switch format {
	case "github":
		return annotation.MatchString(line) && !strings.Contains(ownEscapes.ReplaceAllString(line, ""), "%")
	case "markdown":
		return onlyWords.MatchString(ownMarkup.ReplaceAllString(inertCode.ReplaceAllString(line, "code"), ""))
	}
	return !strings.HasPrefix(strings.TrimSpace(line), "::")
}

func TestMarkdownFitsAComment(t *testing.T) {
	leftOut := regexp.MustCompile(`(\d+) more changes? (is|are) left out`)
	for _, test := range []struct{ changes, length int }{{11, 1}, {5000, 1}, {1500, 7}, {40, 70000}} {
		long := strings.Repeat("<é", test.length)
		r := Report{Old: long, New: long}
		for i := range test.changes {
			r.Changes = append(r.Changes, diff.Change{
				Name: fmt.Sprint("CL_", i), Kind: diff.Constant, Change: diff.Added, New: long, Origin: fmt.Sprint("cl_", i/7),
				Detail: strings.Repeat("<; ", min(test.length, 100)-1),
			})
		}
		r.Changes = append(r.Changes, sample.Changes[3])
		got, omitted := render(t, "markdown", r), 0
		if match := leftOut.FindStringSubmatch(got); match != nil {
			omitted, _ = strconv.Atoi(match[1])
		}
		if shown := strings.Count(got, "\n- **"); len(got) > 65536 || shown+omitted != len(r.Changes) || omitted > 0 && len(got) < 60000 {
			t.Errorf("%+v: %d bytes show %d changes and leave out %d", test, len(got), shown, omitted)
		}
		if !strings.Contains(got, "clF") || strings.Count(got, "<details>") != 1 || strings.Count(got, "</details>") != 1 {
			t.Errorf("%+v: want the severe change, and the rest in one closed fold", test)
		}
	}
}

func TestWriteErrorsComeBack(t *testing.T) {
	reader, writer := io.Pipe()
	_ = reader.Close()
	for name, format := range formats {
		if err := format(writer, sample); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
