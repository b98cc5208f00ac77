package clc

import (
	"cmp"
	"path/filepath"
	"slices"
)

// readRoots preprocesses the files that nothing includes, as if they were one text.
func (u *unit) readRoots(preludes, own []string) error {
	paths := slices.Concat(preludes, own)
	load := func(i int) *file {
		f := u.load(filepath.Base(paths[i]), paths[i])
		f.isOwn = i >= len(preludes)
		return f
	}
	// All are loaded first, because one may include a later one.
	files := make([]*file, len(paths))
	for i := range paths {
		files[i] = load(i)
	}
	if err := cmp.Or(u.readFile(u.assumed), u.readFile(u.flags)); err != nil {
		return err
	}
	for i, f := range files {
		if u.deepest[f] > 0 && f.guard == "" && !f.hasOnce { // it has been included, and its text counts again
			files[i] = load(i)
		}
		if err := u.readFile(files[i]); err != nil {
			return err
		}
	}
	u.main, u.roots = files[len(preludes)], append([]*file{u.flags}, files...)
	return nil
}

func (u *unit) readFile(f *file) error {
	if f.err != nil {
		return f.err
	}
	err := u.preprocessor.Read(&f.File)
	return cmp.Or(u.err, err)
}
