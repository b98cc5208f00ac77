package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const specificationURI = "/mirror/archive/refs/heads/main.tar.gz"

func TestSpecification(t *testing.T) {
	texts, err := serveFile(t, specificationURI, packTarGzip(t, []member{
		{"top/api/a.asciidoc", "a\r\n", 0}, {"top/api/link.txt", "", fs.ModeSymlink}, {"top/man/b.txt", "b", 0}, {"top/api/c.png", "c", 0},
	})).Specification(t.Context())
	if err != nil || len(texts) != 1 || string(texts["OpenCL-Docs/api/a.asciidoc"]) != "a\n" {
		t.Errorf("got %q, %v", texts, err)
	}
	var many []member
	for i := range maxTexts + 1 {
		many = append(many, member{"top/ext/" + strconv.Itoa(i) + ".txt", "", 0})
	}
	for want, data := range map[string][]byte{
		"not an archive": []byte("<html>"), "cannot be read": packTarGzip(t, sample)[:50], "limit of 2000 files": packTar(t, many),
		"16 MiB": packTar(t, []member{{"top/api/a.txt", strings.Repeat("x", maxTextBytes+1), 0}}),
	} {
		_, err := serveFile(t, specificationURI, data).Specification(t.Context())
		wantError(t, err, want)
	}
}

func TestBadSpecificationDir(t *testing.T) {
	dir := t.TempDir()
	_, err := SpecificationDir(filepath.Join(dir, "absent"))
	wantError(t, err, "name a checkout")
	_, err = SpecificationDir(dir)
	wantError(t, err, "no AsciiDoc files")
	must(t, os.MkdirAll(filepath.Join(dir, "api", "a.txt"), 0o755))
	_, err = SpecificationDir(dir)
	wantError(t, err, "not a regular file")
}

func TestMirrorMayEndInGit(t *testing.T) {
	for _, end := range []string{".git", ".git/"} {
		f, docs := serveRelease(t), serveFile(t, specificationURI, packTarGzip(t, sample))
		f.BaseURL, docs.BaseURL = strings.TrimSuffix(f.BaseURL, "/")+end, strings.TrimSuffix(docs.BaseURL, "/")+end
		h, err := f.Release(t.Context(), someRelease)
		wantHeaders(t, h, err, sampleHeaders)
		_, err = docs.Specification(t.Context())
		must(t, err)
	}
}
