package output

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Hold is one run's exclusive use of some folders.
type Hold struct {
	locks   []lockedFolder
	created []string // outermost first
}

type lockedFolder struct {
	path   string
	info   fs.FileInfo
	unlock func()
}

// place is a folder to lock.
type place struct {
	shown  string // the path for messages
	needed bool   // files are written in it, so it must exist
}

// Lock waits until no other run uses the folders, so that what this run reads there is
// still true when it writes. It creates the folders in write.
func Lock(read, write []string) (*Hold, error) {
	places := map[string]place{}
	for i, path := range slices.Concat(read, write) {
		folders, err := locate([]Dir{{Path: path}})
		if isWritten := i >= len(read); err == nil {
			places[folders[0].real] = place{shown: path, needed: isWritten}
		} else if isWritten { // for a folder that is only read, its reader reports the error
			return nil, err
		}
	}
	return acquire(places)
}

// FolderOf returns the folder that holds a file, or will, once links are followed.
func FolderOf(file string) string {
	if _, err := os.Readlink(file); err == nil {
		if target, err := realPath(file); err == nil {
			file = target
		}
	}
	return filepath.Dir(file)
}

func placesOf(folders []folder) map[string]place {
	places := map[string]place{}
	for _, f := range folders {
		for _, want := range f.files {
			places[filepath.Dir(want.real)] = place{shown: filepath.Dir(want.real), needed: true}
		}
	}
	for _, f := range folders {
		places[f.real] = place{shown: f.Path, needed: places[f.real].needed}
	}
	return places
}

// acquire creates and locks the folders. Every run takes them in sorted order,
// so that no two can wait for each other.
func acquire(places map[string]place) (*Hold, error) {
	h := new(Hold)
	for _, path := range slices.Sorted(maps.Keys(places)) {
		if err := h.add(path, places[path]); err != nil {
			h.Release()
			return nil, err
		}
	}
	return h, nil
}

func (h *Hold) add(path string, p place) error {
	// A run that fails removes the folders that it made, perhaps while this run waits for
	// one of them. So this one may have to try again.
	const attempts = 100
	var err error
	for range attempts {
		if p.needed {
			if err = h.mkdirAll(path); errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return failure(p.shown, "create the folder", err)
			}
		}
		err = h.lock(path)
		gone := errors.Is(err, fs.ErrNotExist)
		if err == nil || gone && !p.needed {
			return nil
		}
		if !gone {
			break
		}
	}
	return failure(p.shown, "use the folder", err)
}

func (h *Hold) mkdirAll(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return err
	}
	if err := h.mkdirAll(filepath.Dir(path)); err != nil {
		return err
	}
	err := os.Mkdir(path, 0o777)
	if err == nil {
		h.created = append(h.created, path)
	} else if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

func (h *Hold) lock(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	// A folder that is listed under two names must be locked only once, or the run would
	// wait for itself.
	if slices.ContainsFunc(h.locks, func(l lockedFolder) bool { return os.SameFile(l.info, info) }) {
		return nil
	}
	unlock, err := lockFolder(path)
	if err != nil {
		return err
	}
	h.locks = append(h.locks, lockedFolder{path: path, info: info, unlock: unlock})
	return nil
}

// prepare creates the folders that are reached only through a link, and deletes the
// temporary files of killed runs. That is safe because no other run can be writing in
// a folder that this one has locked.
func (h *Hold) prepare(places map[string]place) error {
	for path, p := range places {
		if p.needed {
			if err := h.mkdirAll(path); err != nil {
				return failure(p.shown, "create the folder", err)
			}
		}
	}
	for _, l := range h.locks {
		if _, isWritten := places[l.path]; !isWritten {
			continue
		}
		entries, _ := os.ReadDir(l.path)
		for _, entry := range entries {
			if isTemp(entry.Name()) && !entry.IsDir() {
				_ = os.Remove(filepath.Join(l.path, entry.Name())) // a file that cannot be removed does no harm
			}
		}
	}
	return nil
}

// Release unlocks the folders, and removes those that it created and that stayed empty.
func (h *Hold) Release() {
	for _, path := range slices.Backward(h.created) {
		_ = os.Remove(path) // fails unless it is empty
	}
	for _, l := range h.locks {
		l.unlock()
	}
}
