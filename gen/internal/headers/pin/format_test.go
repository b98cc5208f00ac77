package pin

import (
	"bytes"
	"strings"
	"testing"
)

var (
	someSum = strings.Repeat("ab", 32)
	valid   = "clbind-pin 1\nrelease 2025.06.13\nfile cl.h " + someSum + "\nfile \"my é.h\" " + someSum + "\nearlier " + someSum + " unreleased\n"
)

var untidy = []string{
	"\ufeff" + strings.ReplaceAll(valid, "\n", "\r\n"),
	"# note\n\n  " + strings.ReplaceAll(valid, "\n", " \n\n\t# note\n"),
	strings.TrimSuffix(strings.ReplaceAll(valid, "file ", "file\t "), "\n"),
}

// broken maps a pin's text to the start of its error.
var broken = map[string]string{
	"":                                      "x.pin: the pin is empty",
	"c\x00l\x00":                            "x.pin:1: this is a binary file",
	"<html>":                                "x.pin:1: not a pin",
	"clbind-pin 2\nwhatever":                "x.pin:1: pin format 2 is newer",
	"clbind-pin 1\n":                        "x.pin: no release line",
	"clbind-pin 1\nrelease unreleased":      "x.pin: no file lines",
	"clbind-pin 1\nrelease ../x":            `x.pin:2: want "release`,
	"<<<<<<< HEAD\n" + valid:                "x.pin:1: merge conflict",
	valid + "release unreleased\n=======\n": "x.pin:7: merge conflict",
	valid + "release unreleased":            "x.pin:6: a second release",
	valid + "file cl.h " + someSum:          `x.pin:6: a second line for "cl.h"`,
	valid + "file a.h " + someSum[1:]:       `x.pin:6: want "file`,
	valid + `file "a.h ` + someSum:          "x.pin:6: bad file name",
	valid + "earlier " + someSum:            `x.pin:6: want "earlier`,
	valid + "\x1b[2J":                       `x.pin:6: unknown line "\x1b[2J"`,
}

func TestParseUntidy(t *testing.T) {
	for _, data := range untidy {
		p, err := Parse("x.pin", []byte(data))
		lines := strings.SplitAfterN(string(p.Format()), "\n", 3) // the second is a comment
		if err != nil || lines[0]+lines[2] != valid {
			t.Errorf("%q reads as\n%s%v", data, p.Format(), err)
		}
	}
}

func TestLatin1BytesInAStoredPin(t *testing.T) {
	p, err := Parse("x.pin", []byte("# Gr\xf6\xdfe\n"+valid+"file caf\xe9.h "+someSum+"\n"))
	if err != nil || p.Release != "2025.06.13" || len(p.files) != 3 || p.files["caf\xe9.h"] != someSum || len(p.earlier) != 1 {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestParseBroken(t *testing.T) {
	for data, want := range broken {
		if _, err := Parse("x.pin", []byte(data)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got error %v, want %s", data, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, data := range untidy {
		f.Add([]byte(data))
	}
	for data := range broken {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Parse("x.pin", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "x.pin:") {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		again, err := Parse("x.pin", p.Format())
		if err != nil || !bytes.Equal(again.Format(), p.Format()) {
			t.Errorf("no round trip: %v\n%s", err, p.Format())
		}
	})
}
