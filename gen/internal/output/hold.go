package output

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// hold is one run's exclusive use of the folders that it may write in.
type hold struct {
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
	needed bool   // it gets files, so it must exist
}

// acquire creates and locks the folders. Every run takes them in sorted order,
// so that no two can wait for each other.
func acquire(folders []folder) (*hold, error) {
	places := map[string]place{}
	for _, f := range folders {
		for _, want := range f.files {
			places[filepath.Dir(want.real)] = place{shown: filepath.Dir(want.real), needed: true}
		}
	}
	for _, f := range folders {
		places[f.real] = place{shown: f.Path, needed: places[f.real].needed}
	}
	h := new(hold)
	for _, path := range slices.Sorted(maps.Keys(places)) {
		if err := h.add(path, places[path]); err != nil {
			h.release()
			return nil, err
		}
	}
	return h, nil
}

func (h *hold) add(path string, p place) error {
	// A run that fails removes the folders it made, maybe while this one waits.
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

func (h *hold) mkdirAll(path string) error {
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

func (h *hold) lock(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	// A folder with two names would wait for its own lock.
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

// sweep deletes the temporary files of killed runs. Any that a locked folder
// holds belong to no live run.
func (h *hold) sweep() {
	for _, l := range h.locks {
		entries, _ := os.ReadDir(l.path)
		for _, entry := range entries {
			if isTemp(entry.Name()) && !entry.IsDir() {
				_ = os.Remove(filepath.Join(l.path, entry.Name())) // harmless where it must stay
			}
		}
	}
}

// release unlocks the folders, and removes those that were made in vain.
func (h *hold) release() {
	for _, path := range slices.Backward(h.created) {
		_ = os.Remove(path) // fails unless it is empty
	}
	for _, l := range h.locks {
		l.unlock()
	}
}
