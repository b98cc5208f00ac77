package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

type member struct {
	name, content string
	mode          fs.FileMode
}

var (
	sample = []member{
		{"top/", "", fs.ModeDir}, {"top/a/deeper/cl.h", "decoy", 0}, {"top/CL/cl.h", "a\r\n", 0}, {`./top\CL\cl_ext.h`, "b\n", 0},
		{"top/CL/._cl.h", "x", 0}, {"top/" + strings.Repeat("long", 40), "x", 0},
	}
	sampleHeaders = files{"cl.h": "a\n", "cl_ext.h": "b\n"}
	packers       = map[string]func(testing.TB, []member) []byte{"tar": packTar, "tgz": packTarGzip, "zip": packZip}
)

func packTar(tb testing.TB, members []member) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	kinds := map[fs.FileMode]byte{0: tar.TypeReg, fs.ModeDir: tar.TypeDir, fs.ModeSymlink: tar.TypeSymlink, fs.ModeNamedPipe: tar.TypeFifo}
	for _, m := range members {
		must(tb, w.WriteHeader(&tar.Header{Name: m.name, Typeflag: kinds[m.mode], Size: int64(len(m.content))}))
		_, err := w.Write([]byte(m.content))
		must(tb, err)
	}
	must(tb, w.Close())
	return out.Bytes()
}

func compress(tb testing.TB, data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, err := w.Write(data)
	must(tb, err)
	must(tb, w.Close())
	return out.Bytes()
}

func packTarGzip(tb testing.TB, members []member) []byte {
	return compress(tb, packTar(tb, members))
}

func packZip(tb testing.TB, members []member) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, m := range members {
		h := &zip.FileHeader{Name: m.name}
		if len(m.content) > 1000 {
			h.Method = zip.Deflate
		}
		h.SetMode(m.mode | 0o644)
		file, err := w.CreateHeader(h)
		must(tb, err)
		_, err = file.Write([]byte(m.content))
		must(tb, err)
	}
	must(tb, w.Close())
	return out.Bytes()
}

func TestArchive(t *testing.T) {
	path := filepath.Join(t.TempDir(), "no-extension")
	padded := append(packTarGzip(t, sample), make([]byte, 512)...)
	for _, data := range [][]byte{packTar(t, sample), packTarGzip(t, sample), packZip(t, sample), padded} {
		must(t, os.WriteFile(path, data, 0o644))
		h, err := Archive(path)
		wantHeaders(t, h, err, sampleHeaders)
		if !IsArchive(path) || h.Dir != filepath.Join(path, "top", "CL") {
			t.Errorf("IsArchive = %v, Dir = %q", IsArchive(path), h.Dir)
		}
	}
}

func TestNotAnArchive(t *testing.T) {
	root := files{"page.tar.gz": strings.Repeat(" ", 256) + "mustard", "empty.zip": ""}.write(t, t.TempDir())
	for name, want := range map[string]string{"page.tar.gz": "not a .tar.gz", "empty.zip": "not a .tar.gz", ".": "not a regular file", "absent": "absent"} {
		path := filepath.Join(root, name)
		_, err := Archive(path)
		wantError(t, err, path, want)
		if IsArchive(path) {
			t.Errorf("%s is taken for an archive", name)
		}
	}
}

func TestArchiveRefusals(t *testing.T) {
	many := func(format string, n int) (members []member) {
		for i := range n {
			members = append(members, member{name: fmt.Sprintf(format, i)})
		}
		return members
	}
	for want, extra := range map[string][]member{
		`"top/../../x" has ".."`: {{name: "top/../../x"}},
		`"..\\x" has ".."`:       {{name: `..\x`}},
		`"/x" has an absolute`:   {{name: "/x"}},
		`"C:/x" has an absolute`: {{name: "C:/x"}},
		"is a link":              {{name: "top/x", mode: fs.ModeSymlink}},
		"neither a file":         {{name: "top/x", mode: fs.ModeNamedPipe}},
		"is a duplicate":         {{name: "top/CL/./cl.h"}},
		"letter case":            {{name: "top/CL/CL.h"}},
		`\x1b.h: a header's`:     {{name: "top/CL/\x1b.h"}},
		"has both":               {{name: "other/CL/cl.h"}},
		"limit of 1024 bytes":    {{name: strings.Repeat("x/", 600) + "x"}},
		"limit of 10000 entries": many("%d", maxEntries),
		"limit of 256 headers":   many("top/CL/%d.h", maxHeaders),
		"limit of 64 MiB":        {{name: "zeros", content: string(make([]byte, maxArchiveBytes))}},
	} {
		for _, format := range []string{"tgz", "zip"} {
			_, err := unpack(format, packers[format](t, slices.Concat(sample, extra)))
			wantError(t, err, format, want)
		}
	}
	_, err := unpack("x", packZip(t, []member{{name: "README"}}))
	wantError(t, err, "has no cl.h")
	_, err = unpack("x", compress(t, append(packTar(t, sample), make([]byte, maxArchiveBytes)...)))
	wantError(t, err, "limit of 64 MiB")
}

func TestArchiveCutOffAtEveryByte(t *testing.T) {
	for format, pack := range packers {
		data := pack(t, sample)
		for size := range data {
			_, err := unpack("x", data[:size])
			if err == nil || readerFor(data[:size]) != nil && !strings.Contains(err.Error(), "cut off") && len(data)-size > 22 {
				t.Fatalf("%s cut to %d of %d bytes: error %v", format, size, len(data), err)
			}
		}
	}
}

func TestArchiveChecksums(t *testing.T) {
	tgz := packTarGzip(t, sample)
	tgz[len(tgz)-8] ^= 1
	for _, data := range [][]byte{tgz, bytes.Replace(packZip(t, sample), []byte("a\r\n"), []byte("b\r\n"), 1)} {
		_, err := unpack("x", data)
		wantError(t, err, "damaged", "checksum")
	}
}

func TestGitArchiveOfRealHeaders(t *testing.T) {
	want, err := Dir(testenv.PinnedHeaders(t))
	must(t, err)
	root := t.TempDir()
	filesOf(want).write(t, filepath.Join(root, "CL"))
	commit(t, root)
	for _, name := range []string{"a.tar", "a.tar.gz", "a.zip"} {
		git(t, root, "archive", "--prefix=OpenCL-Headers/", "-o", name, "HEAD")
		h, err := Archive(filepath.Join(root, name))
		wantHeaders(t, h, err, filesOf(want))
	}
}

func FuzzArchive(f *testing.F) {
	for _, pack := range packers {
		f.Add(pack(f, sample[2:4]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		h, err := unpack("x", data)
		if _, ok := h.Files[mainHeader]; ok != (err == nil) || err != nil && strings.ContainsAny(err.Error(), "\n\x1b") {
			t.Errorf("cl.h found: %v, error %q", ok, err)
		}
		for name := range h.Files {
			if !isHeader(name) || strings.ContainsAny(name, "/\\:\x00") {
				t.Errorf("accepted the name %q", name)
			}
		}
	})
}
