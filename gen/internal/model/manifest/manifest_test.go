package manifest

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/spec"
)

func format1(tb testing.TB) []byte {
	data, err := os.ReadFile(testenv.Root("test", "promises", "testdata", "format1", "opencl.api"))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestRoundTrip(t *testing.T) {
	for name, data := range map[string][]byte{"embedded": spec.Read("opencl.api"), "format 1": format1(t)} {
		lines := strings.SplitAfter(string(data), "\n")
		if !slices.IsSorted(lines[1 : len(lines)-1]) {
			t.Errorf("%s is not sorted", name)
		}
		slices.Reverse(lines[1:]) // the order of the facts does not matter to the reader
		api, err := Parse(name, []byte(strings.Join(lines, "\n# a comment\n")))
		if err != nil {
			t.Fatal(err)
		}
		if facts := regexp.MustCompile(`(?m)^#.*\n`).ReplaceAll(data, nil); !bytes.Equal(Format(api), facts) {
			t.Errorf("%s changed on its way through the model", name)
		}
	}
}

func TestFormat2IsWrittenOnlyWhenNeeded(t *testing.T) {
	for fact, format := range map[string]string{
		`function clF signature="int(int n)" origin=1.0`:                   "1",
		`function clF signature="int(int n)" no-guess origin=1.0`:          "2",
		`function clF signature="int(int n)" bound-as=int(int) origin=1.0`: "2",
		`constant A value="" origin=1.0`:                                   "1",
		"type t kind=typedef is=int64_t aligned origin=1.0":                "2",
		"constant A value=0x1 origin=1.0\nextension A origin=A":            "2",
		"constant A value=0x1 origin=1.0 yields":                           "2",
	} {
		api, err := Parse("m", []byte("clbind-manifest 2\n"+fact))
		if err != nil {
			t.Fatal(err)
		}
		if got, want := string(Format(api)), "clbind-manifest "+format+"\n"+fact+"\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

const header = "clbind-manifest 1\n"

var faults = map[string]string{
	"constnat A value=1 origin=1.0":                                                       `m:2: unknown kind of fact "constnat"; did you mean constant?`,
	"constant A origin=1.0":                                                               "m:2: constant A: value: missing",
	"constant A value=1":                                                                  "m:2: constant A: origin: missing",
	"constant A value=1 origin=1.0 beat":                                                  `m:2: constant A: "beat" is unknown`,
	"constant A value=1 value=2 origin=1.0":                                               "given twice",
	`constant A value="x origin=1.0`:                                                      "broken or cut off",
	`constant A value=1 origin="1.0\nfunc"`:                                               "not an OpenCL version or an extension",
	`constant A value=1 origin=1.0 deprecated="*/"`:                                       "deprecated: not an OpenCL version",
	"constant A value=1.5 value32=1 origin=1.0":                                           "only an integer",
	"constant A value=1 family=t origin=1.0":                                              "t cannot be its family",
	"constant A() value=1 origin=1.0":                                                     "starts with its kind and a C name",
	"constant A value=1 origin=1.0\ntype A kind=opaque origin=A":                          "A is declared twice; the other is at m:2",
	"type t kind=typedef is=t origin=1.0":                                                 "m:2: t contains itself",
	"type t kind=typedef is=int alias=t origin=1.0":                                       "m:2: t contains itself",
	"type t kind=typedef is=u origin=1.0":                                                 "the type u, which is not declared",
	"type t kind=class origin=1.0":                                                        "it must be typedef",
	"type t kind=typedef origin=1.0":                                                      "is: a typedef or a vector needs it",
	"type t kind=handle is=int origin=1.0":                                                "no other kind can have it",
	"type t kind=struct origin=1.0":                                                       "no fields",
	"field t index=0 name=a type=int":                                                     "no struct here",
	"type t kind=struct origin=1.0\nfield t index=1 name=a type=int":                      "m:3: field a of t has index 1, where 0 comes next",
	"type t kind=struct origin=1.0\nfield t index=0 name=a type=void":                     "has no size",
	`function clF signature="int(" origin=1.0`:                                            "not a C signature",
	"query A function=clF type=int raw":                                                   "just one of",
	"query A function=clF type=int":                                                       "neither it nor clF is declared",
	"constant A value=1 origin=1.0\nquery A function=clF type=int":                        "no info function",
	"type h kind=handle origin=1.0\ntype t kind=typedef is=int alias=h origin=1.0":        "can only be an alias of a typedef",
	"type t kind=struct origin=1.0\nfield t index=0 name=a type=double[1048576]\n" + pair: "MiB or more",
}

const pair = "type u kind=typedef is=t[2] origin=1.0"

func TestFaultsAreNamed(t *testing.T) {
	for facts, want := range faults {
		if _, err := Parse("m", []byte(header+facts)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", facts, err, want)
		}
	}
}

func FuzzManifest(f *testing.F) {
	for facts := range faults {
		f.Add([]byte(header + facts))
	}
	f.Add(format1(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		api, err := Parse("m", data)
		if err != nil {
			return
		}
		written := Format(api)
		again, err := Parse("m", written)
		if err != nil {
			t.Fatalf("what was written does not read back: %v", err)
		}
		if !bytes.Equal(Format(again), written) {
			t.Error("a second round changes the manifest")
		}
	})
}
