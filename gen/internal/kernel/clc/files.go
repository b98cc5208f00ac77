package clc

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/internal/text"
	"github.com/clbind/clbind/internal/textfile"
)

// maxTotalSize bounds the files that are read, and also the source that they are embedded in.
const maxTotalSize = 32 << 20

// storage is where files come from.
type storage interface {
	// identify returns the same for every path of one file, and "" if there is no such file.
	identify(path string) string
	// read returns decoded text.
	read(path string) ([]byte, error)
}

type disk struct{}

func (disk) identify(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, path)
}

func (disk) read(path string) ([]byte, error) { return textfile.Read(path) }

// file is a source file or one that it includes. Its Name is what a driver calls it, and is the same on every machine.
type file struct {
	cpp.File
	structure
	dir    string // that holds it
	folder int    // how many include folders an #include_next passes over
	isOwn  bool   // it is a part of the source itself, and no prelude or include
	err    error  // why it cannot be read, which matters only if it is included
}

// files finds files as a compiler does, and reads each once.
type files struct {
	store      storage
	folders    []string
	byPath     map[string]*file // nil where there is none
	byIdentity map[string]*file
	of         map[*cpp.File]*file
	size       int
	total      tally
}

func newFiles(store storage, folders []string) *files {
	return &files{
		store: store, folders: folders,
		byPath: map[string]*file{}, byIdentity: map[string]*file{}, of: map[*cpp.File]*file{},
	}
}

func (s *files) add(name, path string, data []byte) *file {
	f := &file{File: cpp.File{Name: name, Path: text.Printable(path)}, dir: filepath.Dir(path)}
	if f.Source, f.err = lex.Source(f.Path, data); f.err == nil {
		f.structure, f.err = scan(&f.File, string(data), &s.total)
	}
	s.of[&f.File] = f
	return f
}

func (s *files) load(name, path string) *file {
	data, err := s.store.read(path)
	if s.size += len(data); err == nil && s.size > maxTotalSize {
		data, err = nil, fmt.Errorf("%s: the source and its includes have more than %d MiB; leave some files out",
			path, maxTotalSize>>20)
	}
	f := s.add(name, path, tidy(unwrap(data)))
	f.err = cmp.Or(err, refuseGo(f.Path), f.err)
	s.byIdentity[s.store.identify(path)], s.byPath[path] = f, f
	return f
}

func (s *files) open(name, path string, folder int) *file {
	f, known := s.byPath[path]
	if known {
		return f
	}
	if identity := s.store.identify(path); identity != "" {
		if f = s.byIdentity[identity]; f == nil {
			f = s.load(name, path)
			f.folder = folder
		}
	}
	s.byPath[path] = f
	return f
}

// find returns the file that an #include names, or nil.
func (s *files) find(from *file, include cpp.Include) *file {
	name, first := path.Clean(strings.ReplaceAll(include.Path, `\`, "/")), 0
	switch {
	case filepath.IsAbs(name):
		return s.open(path.Base(name), name, 0)
	case include.Next:
		first = from.folder
	case !include.Angled:
		if f := s.open(path.Join(path.Dir(from.Name), name), filepath.Join(from.dir, name), from.folder); f != nil {
			return f
		}
	}
	for i := first; i < len(s.folders); i++ {
		if f := s.open(name, filepath.Join(s.folders[i], name), i+1); f != nil {
			return f
		}
	}
	return nil
}
