package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, input := range map[string]string{
		"clean":           "é1\nb\n",
		"CRLF":            "é1\r\nb\r\n",
		"CR":              "é1\rb\r",
		"no last newline": "é1\nb",
		"BOM":             "\ufeffé1\nb\n",
		"UTF-16LE":        "\xff\xfe\xe9\x001\x00\r\x00\n\x00b\x00",
		"UTF-16BE":        "\xfe\xff\x00\xe9\x001\x00\n\x00b",
	} {
		if got := string(Decode([]byte(input))); got != "é1\nb\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if got := Decode(nil); len(got) != 0 {
		t.Errorf("an empty file became %q", got)
	}
}

func TestOtherBytesPassThrough(t *testing.T) {
	const want = "\xe9 \xff\xfe \xc3\n"
	for _, input := range []string{want, "\ufeff" + want} {
		if got, err := Text("f", []byte(input)); got != want || err != nil {
			t.Errorf("%q: got %q, %v", input, got, err)
		}
	}
}

func TestNULIsRefused(t *testing.T) {
	for input, place := range map[string]string{"a\x00\n\x00": "f:1: ", "\x00a\x00\n": "f:1: ", "a\r# \x00": "f:2: "} {
		_, err := Text("f", []byte(input))
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), "save it as UTF-8") {
			t.Errorf("%q: got %v", input, err)
		}
	}
}

func TestReadNamesTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if _, err := Read(path); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), path+": ") {
		t.Errorf("missing file: %v", err)
	}
	if err := os.WriteFile(path, make([]byte, MaxSize+1), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "limit of 8 MiB") {
		t.Errorf("large file: %v", err)
	}
}
