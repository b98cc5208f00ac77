package testuser

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clbind/clbind/internal/testenv"
)

// Path returns a name in the shell's folder as an absolute path.
func (s Shell) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Dir, name)
}

// Check ends the test on an error.
func (s Shell) Check(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatal(err)
	}
}

// Read returns a file's content.
func (s Shell) Read(name string) string {
	s.T.Helper()
	data, err := os.ReadFile(s.Path(name))
	s.Check(err)
	return string(data)
}

// Write writes a file, and the folders above it. A script can be run.
func (s Shell) Write(name, content string) {
	s.T.Helper()
	s.Check(os.MkdirAll(filepath.Dir(s.Path(name)), 0o777))
	mode := fs.FileMode(0o666)
	if strings.HasPrefix(content, "#!") {
		mode = 0o777
	}
	s.Check(os.WriteFile(s.Path(name), []byte(content), mode))
}

// Replace edits a file at the first place that has old.
func (s Shell) Replace(name, old, replacement string) {
	s.T.Helper()
	content := s.Read(name)
	if !strings.Contains(content, old) {
		s.T.Fatalf("%s lacks %q", name, old)
	}
	s.Write(name, strings.Replace(content, old, replacement, 1))
}

// Tree maps the files below a folder, but for git's, to their content.
type Tree map[string]string

// Tree reads a folder.
func (s Shell) Tree(dir string) Tree {
	s.T.Helper()
	tree := Tree{}
	s.Check(fs.WalkDir(os.DirFS(s.Path(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		if err == nil && entry.Type().IsRegular() {
			tree[name] = s.Read(filepath.Join(dir, name))
		}
		return err
	}))
	return tree
}

// Text returns the content of all files, in the order of their names.
func (t Tree) Text() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t)) {
		b.WriteString(t[name])
	}
	return b.String()
}

// WriteTree writes files below a folder.
func (s Shell) WriteTree(dir string, tree Tree) {
	s.T.Helper()
	for name, content := range tree {
		s.Write(filepath.Join(dir, name), content)
	}
}

// Holds checks that a folder has just these files.
func (s Shell) Holds(dir string, want Tree) {
	s.T.Helper()
	got := s.Tree(dir)
	for name, content := range want {
		if other, ok := got[name]; !ok {
			s.T.Errorf("%s lacks %s", dir, name)
		} else if other != content {
			s.T.Errorf("%s differs in %s", dir, name)
		}
	}
	for name := range got {
		if _, ok := want[name]; !ok {
			s.T.Errorf("%s also has %s", dir, name)
		}
	}
}

// Repository returns the files that a commit of this checkout would have.
func (s Shell) Repository() Tree {
	s.T.Helper()
	root, tree := s.In(testenv.Root()), Tree{}
	list := root.Run("git", "-c", "safe.directory=*", "ls-files", "-z", "--cached", "--others", "--exclude-standard").Stdout
	for name := range strings.SplitSeq(strings.TrimSuffix(list, "\x00"), "\x00") {
		if data, err := os.ReadFile(root.Path(name)); err == nil { // a deleted file is still listed
			tree[name] = string(data)
		}
	}
	return tree
}

// Commit commits everything in the shell's folder, which it makes a repository if it is none.
func (s Shell) Commit() {
	s.T.Helper()
	s.Run("git", "init", "-q", "-b", "main")
	s.Run("git", "add", "-A")
	s.Run("git", "commit", "-qm", "A step")
}

// MakeModule makes the shell's folder a module that can build generated packages.
func (s Shell) MakeModule() {
	s.T.Helper()
	version := strings.TrimSpace(s.In(testenv.Root()).Run("go", "list", "-m", "-f", "{{.Version}}", "github.com/ebitengine/purego").Stdout)
	s.Write("go.mod", "module example.com/user\n\ngo 1.25.0\n\nrequire github.com/ebitengine/purego "+version+"\n")
	s.Write("go.sum", s.Read(testenv.Root("go.sum")))
}
