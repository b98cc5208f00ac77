package output

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// folder is a Dir with its symbolic links followed.
type folder struct {
	Dir
	real  string
	files []file // sorted by name
}

// file is one of a Dir's Files.
type file struct {
	path string // as the caller spells it
	real string
	data []byte
}

func locate(dirs []Dir) ([]folder, error) {
	var folders []folder
	for _, dir := range dirs {
		dir.Path = filepath.Clean(dir.Path)
		names := slices.Sorted(maps.Keys(dir.Files))
		for _, name := range slices.Concat(names, dir.Remove) {
			if name == "." || !filepath.IsLocal(name) || filepath.Base(name) != name {
				return nil, fmt.Errorf("%s: %q is not a plain file name", dir.Path, name)
			}
		}
		f := folder{Dir: dir}
		var err error
		if f.real, err = realPath(dir.Path); err != nil {
			return nil, failure(dir.Path, "use the folder", err)
		}
		if info, err := os.Stat(f.real); err == nil && !info.IsDir() {
			return nil, failure(dir.Path, "use the folder", syscall.ENOTDIR)
		}
		for _, name := range names {
			path := filepath.Join(dir.Path, name)
			target, err := follow(filepath.Join(f.real, name), maxLinks)
			if err != nil {
				return nil, failure(path, "use the file", err)
			}
			f.files = append(f.files, file{path: path, real: target, data: dir.Files[name]})
		}
		folders = append(folders, f)
	}
	return folders, nil
}

const maxLinks = 40

// realPath returns the absolute, link-free form of a path that need not exist.
func realPath(path string) (string, error) {
	if filepath.VolumeName(path) == "" && !os.IsPathSeparator(path[0]) {
		// The working folder's name may contain a link. Unless that is resolved first, ".."
		// would lead somewhere else than it does for the system.
		wd, err := os.Getwd()
		if err == nil {
			wd, err = filepath.EvalSymlinks(wd)
		}
		if err != nil {
			return "", err
		}
		path = filepath.Join(wd, path)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return resolve(path, maxLinks)
}

// resolve follows the links in each part of an absolute path. Unlike
// filepath.EvalSymlinks, it also follows a link whose target does not exist yet.
func resolve(path string, links int) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return resolved, err
	}
	parent, err := resolve(filepath.Dir(path), links)
	if err != nil {
		return "", err
	}
	return follow(filepath.Join(parent, filepath.Base(path)), links)
}

// follow is resolve for a path of which only the last part may be a link.
func follow(path string, links int) (string, error) {
	target, _ := os.Readlink(path)
	switch {
	case target == "":
		return path, nil
	case links == 0:
		return "", syscall.ELOOP
	case !filepath.IsAbs(target):
		target = filepath.Join(filepath.Dir(path), target)
	}
	return resolve(filepath.Clean(target), links-1)
}
