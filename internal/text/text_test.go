package text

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
		"clean":                 "é1\nb\n",
		"CRLF":                  "é1\r\nb\r\n",
		"CR":                    "é1\rb\r",
		"no last newline":       "é1\nb",
		"BOM":                   "\ufeffé1\nb\n",
		"Latin-1":               "\xe91\nb\n",
		"UTF-16LE":              "\xff\xfe\xe9\x001\x00\r\x00\n\x00b\x00",
		"UTF-16BE":              "\xfe\xff\x00\xe9\x001\x00\n\x00b",
		"UTF-16LE with no mark": "\xe9\x001\x00\n\x00b\x00",
		"UTF-16BE with no mark": "\x00\xe9\x001\x00\n\x00b",
	} {
		if got := string(Decode([]byte(input))); got != "é1\nb\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if got := Decode(nil); len(got) != 0 {
		t.Errorf("an empty file became %q", got)
	}
}

func TestReadFileNamesTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if _, err := ReadFile(path); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), path+": ") {
		t.Errorf("missing file: %v", err)
	}
	if err := os.WriteFile(path, make([]byte, MaxFileSize+1), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadFile(path); err == nil || !strings.Contains(err.Error(), "limit of 8 MiB") {
		t.Errorf("large file: %v", err)
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"generate", "diff", "update", "cl_uint", "cl_ulong", "cl_khr_fp16", "cl_khr_fp64"}
	for word, want := range map[string]string{
		"genreate": "; did you mean generate?", "DIFF": "; did you mean diff?", "cl_unit": "; did you mean cl_uint?",
		"fp": "", "fp64": "; did you mean cl_khr_fp64?", "cl_khr_fp32": "; did you mean cl_khr_fp16 or cl_khr_fp64?", "remove": "",
	} {
		if got := Suggest(word, known); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}

func TestPrintable(t *testing.T) {
	if got, want := Printable("é\x1b[2J\n\u202e"), `é\x1b[2J\n\u202e`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
