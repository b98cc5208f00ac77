package source

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/textfile"
)

// files maps a slash-separated path to its content.
type files map[string]string

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (f files) write(t *testing.T, root string) string {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return root
}

func filesOf(h model.Headers) files {
	f := files{}
	for name, data := range h.Files {
		f[name] = string(data)
	}
	return f
}

func wantHeaders(t *testing.T, h model.Headers, err error, want files) {
	t.Helper()
	if got := filesOf(h); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %.40q, %v; want %.40q", got, err, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func TestDir(t *testing.T) {
	for _, sub := range headerFolders {
		root := filepath.Join(t.TempDir(), "mes en-têtes")
		dir := files{
			"cl.h": "\ufeffa\r\nb", "cl_acme.h": "\xe9\n", "._cl.h": "x", "cl.hpp": "x", "sub/deep.h": "x", "folder.h/x": "",
		}.write(t, filepath.Join(root, sub))
		h, err := Dir(root)
		wantHeaders(t, h, err, files{"cl.h": "a\nb\n", "cl_acme.h": "\xe9\n"})
		if h.Dir != dir {
			t.Errorf("Dir = %q, want %q", h.Dir, dir)
		}
	}
}

func TestDirWithoutHeaders(t *testing.T) {
	root := files{"include": "a file", "cl_ext.h": ""}.write(t, t.TempDir())
	for _, path := range []string{root, filepath.Join(root, "absent")} {
		if _, err := Dir(path); !errors.Is(err, ErrNoHeaders) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("%s: got error %v, want ErrNoHeaders", path, err)
		}
	}
	_, err := Dir(filepath.Join(root, "cl_ext.h"))
	wantError(t, err, "not a folder")
}

func TestDirLimits(t *testing.T) {
	for want, c := range map[string]struct{ count, size int64 }{
		"limit of 256 headers": {maxHeaders, 0},
		"limit of 8 MiB":       {1, textfile.MaxSize + 1},
		"limit of 32 MiB":      {5, textfile.MaxSize},
	} {
		root := files{"cl.h": ""}.write(t, t.TempDir())
		for i := range c.count {
			name := fmt.Sprintf("%d.h", i)
			must(t, os.Truncate(filepath.Join(files{name: ""}.write(t, root), name), c.size))
		}
		_, err := Dir(root)
		wantError(t, err, root, want)
	}
}
