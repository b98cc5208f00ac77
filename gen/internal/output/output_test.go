package output

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

const (
	marker = "// Code generated. DO NOT EDIT."
	marked = marker + "\n"
)

// tree maps a slash-separated path to a file's content. A folder ends in "/".
type tree map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (files tree) create(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return root
}

func (files tree) dir(path string) Dir {
	d := Dir{Path: path, Marker: marker, Files: map[string][]byte{}}
	for name, content := range files {
		d.Files[name] = []byte(content)
	}
	return d
}

func snapshot(t *testing.T, root string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			files[name+"/"] = ""
		case entry.Type() == fs.ModeSymlink:
			files[name] = "link"
		default:
			var data []byte
			data, err = os.ReadFile(filepath.Join(root, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func wantTree(t *testing.T, root string, want tree) {
	t.Helper()
	if got := snapshot(t, root); !maps.Equal(got, want) {
		t.Errorf("the folder holds\n%.80q\nwant\n%.80q", got, want)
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

func TestPlanThenApply(t *testing.T) {
	before := tree{
		"same.go": marked + "same\n", "old.go": marked + "1\n", "stale.go": "\ufeff" + marker + "\r\n",
		"mine.go": "package p\n" + marked, "longer.go": marker + " Mine.\n", "notes.txt": marked, "gone.h": "x",
	}
	root := before.create(t)
	dir := tree{"same.go": marked + "same\n", "old.go": marked + "2\n", "new.go": marked}.dir(root)
	dir.Remove = []string{"gone.h", "absent.h", "same.go"}
	want := []Change{
		{filepath.Join(root, "new.go"), Created, ""},
		{filepath.Join(root, "old.go"), Updated, `line 2: have "1", want "2"`},
		{filepath.Join(root, "gone.h"), Removed, ""},
		{filepath.Join(root, "stale.go"), Removed, ""},
	}
	if got, err := Plan(dir); err != nil || !slices.Equal(got, want) {
		t.Errorf("Plan = %v, %v; want %v", got, err, want)
	}
	wantTree(t, root, before)
	if got, err := Apply(dir); err != nil || !slices.Equal(got, want) {
		t.Errorf("Apply = %v, %v; want %v", got, err, want)
	}
	after := maps.Clone(before)
	after["new.go"], after["old.go"] = marked, marked+"2\n"
	delete(after, "gone.h")
	delete(after, "stale.go")
	wantTree(t, root, after)
}

func TestEquivalentTextIsLeftAlone(t *testing.T) {
	before := tree{"a.go": "\ufeff" + marker + "\r\npackage p"}
	root := before.create(t)
	if got, err := Apply(tree{"a.go": marked + "package p\n"}.dir(root)); err != nil || len(got) > 0 {
		t.Errorf("Apply = %v, %v; want no change", got, err)
	}
	wantTree(t, root, before)
}

func TestRefusalsChangeNothing(t *testing.T) {
	root := tree{"mine.go": "package p\n", "sub.go/x": "", "old.go": marked}.create(t)
	before := snapshot(t, root)
	first := tree{"a.go": marked}.dir(filepath.Join(root, "new", "deep"))
	for want, dir := range map[string]Dir{
		"mine.go: not overwritten": tree{"a.go": marked, "mine.go": marked}.dir(root),
		"not a regular file":       tree{"sub.go": marked}.dir(root),
		"not a plain file name":    tree{"../a.go": marked}.dir(root),
		"gets other content":       tree{"a.go": marked + "x"}.dir(first.Path),
		"mine.go: cannot":          tree{"a.go": marked}.dir(filepath.Join(root, "mine.go")),
	} {
		_, err := Plan(first, dir)
		wantError(t, err, want)
		_, err = Apply(first, dir)
		wantError(t, err, want)
		wantTree(t, root, before)
	}
}

func TestDirsShareAPath(t *testing.T) {
	root := tree{"a.go": marked, "b.go": marked, "stale.go": marked, "x.api": "1\n"}.create(t)
	got, err := Apply(tree{"a.go": marked}.dir(root), tree{"b.go": marked}.dir(root+"/."),
		Dir{Path: root, Files: map[string][]byte{"x.api": []byte("2\n")}},
		Dir{Path: filepath.Join(root, "absent"), Remove: []string{"x"}})
	if err != nil || len(got) != 2 {
		t.Errorf("Apply = %v, %v; want two changes", got, err)
	}
	wantTree(t, root, tree{"a.go": marked, "b.go": marked, "x.api": "2\n"})
}

func TestFailedRenameRollsBack(t *testing.T) {
	t.Cleanup(func() { rename = os.Rename })
	root := tree{"p/a.go": marker + "\r\nold", "p/stale.go": marked}.create(t)
	before := snapshot(t, root)
	broken := errors.New("broken")
	for failAt := range 4 {
		calls := 0
		rename = func(from, to string) error {
			if calls++; calls == failAt+1 {
				return broken
			}
			return os.Rename(from, to)
		}
		_, err := Apply(tree{"a.go": marked, "b.go": marked}.dir(filepath.Join(root, "p")), tree{"c.go": marked}.dir(filepath.Join(root, "q")))
		if !errors.Is(err, broken) {
			t.Errorf("rename %d failed, and Apply gave %v", failAt, err)
		}
		wantTree(t, root, before)
	}
}

// version returns the files that run n writes. Every file's content, and one file's
// name, show which run that was.
func version(n int) tree {
	files := tree{fmt.Sprintf("only%d.go", n): marked}
	for i := range 10 {
		files[fmt.Sprintf("f%d.go", i)] = marked + strings.Repeat(fmt.Sprintln(n), 1000)
	}
	return files
}

func TestConcurrentRunsTakeTurns(t *testing.T) {
	for range 5 {
		root := tree{"zz/mine.go": "package p\n"}.create(t)
		a, b := filepath.Join(root, "new", "a"), filepath.Join(root, "new", "b")
		var group sync.WaitGroup
		for n := range 9 {
			dirs := []Dir{version(n).dir(a), version(n).dir(b)}
			refused := n%3 == 0 // and so removes the folders that it made
			if refused {
				dirs = append(dirs, tree{"mine.go": marked}.dir(filepath.Join(root, "zz")))
			}
			if n%2 == 0 {
				slices.Reverse(dirs)
			}
			group.Go(func() {
				if _, err := Apply(dirs...); (err != nil) != refused {
					t.Errorf("run %d: error %v", n, err)
				}
			})
		}
		group.Wait()
		winner := int(snapshot(t, a)["f0.go"][len(marked)] - '0')
		wantTree(t, a, version(winner))
		wantTree(t, b, version(winner))
	}
}

func TestFirstDifference(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	for _, c := range []struct{ have, want, detail string }{
		{"a\n", "a\nb\n", `line 2: have the end of the file, want "b"`},
		{"\x1b[0m\n", "é\n", `line 1: have "\x1b[0m", want "é"`},
		{"è\n", "é\n", `line 1: have "è", want "é"`},
		{x(200) + "1" + x(200) + "\n", x(200) + "\n", `line 1: have "...` + x(48) + "1" + x(23) + `...", want "...` + x(48) + `"`},
	} {
		if got := firstDifference([]byte(c.have), []byte(c.want)); got != c.detail {
			t.Errorf("got  %s\nwant %s", got, c.detail)
		}
	}
}

func TestFlagStaysOnlyWithAMix(t *testing.T) {
	t.Cleanup(func() { rename = os.Rename })
	// The renames raise the flag, write two files, and lower the flag.
	for _, c := range []struct {
		failing []int
		want    tree
	}{
		{[]int{3}, tree{"a": "1\n", "b": "1\n"}},
		{[]int{4}, tree{"a": "1\n", "b": "1\n"}},
		{[]int{3, 4}, tree{"a": "2\n", "b": "1\n", "flag": "up"}}, // the first file cannot be put back
	} {
		root, calls := tree{"a": "1\n", "b": "1\n"}.create(t), 0
		rename = func(from, to string) error {
			if calls++; slices.Contains(c.failing, calls) {
				return errors.New("broken")
			}
			return os.Rename(from, to)
		}
		_, err := Apply(Dir{Path: root, Files: map[string][]byte{"a": []byte("2\n"), "b": []byte("2\n")}, Flag: &Flag{"flag", []byte("up")}})
		wantError(t, err, "broken")
		wantTree(t, root, c.want)
	}
}
