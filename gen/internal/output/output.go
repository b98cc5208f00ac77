// Package output writes a set of files completely or not at all.
//
// Every new file is staged beside its target and then renamed over it, so that
// neither a failure nor a killed run leaves a file half-written.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/clbind/clbind/internal/textfile"
)

// Dir is what one folder should hold. Two Dirs may share a Path.
type Dir struct {
	Path string
	// Files maps a file's name to its content.
	Files map[string][]byte
	// Marker, if set, is the first line of a generated file. Only files that start with it
	// may be overwritten, and a .go file that starts with it but is not in Files is
	// deleted as stale. With a Marker, it is an error to write through a link that leads
	// out of the folder.
	Marker string
	// KeepUnmarked says to leave an existing file alone if it lacks the Marker. Otherwise
	// such a file is an error.
	KeepUnmarked bool
	// Remove names further files to delete, with or without the marker.
	Remove []string
	// Flag, if set, tells a later run that this one was killed.
	Flag *Flag
}

// Flag is a file that exists from before its Dir's first change until all Dirs are
// written, so a killed run leaves it behind. Use one where a mix of old and new files
// would be wrong.
type Flag struct {
	Name    string
	Content []byte
}

// Kind says what happens to a file.
type Kind int

// The kinds of change.
const (
	Created Kind = iota
	Updated
	Removed
)

func (k Kind) String() string {
	return [...]string{Created: "created", Updated: "updated", Removed: "removed"}[k]
}

// Change is one file that differs from what its Dir asks for.
type Change struct {
	Path   string // the Dir's Path joined with the file's name
	Kind   Kind
	Detail string // for Updated: the first line that differs, short and printable
}

// Plan returns the changes that Apply would make. It only reads.
func Plan(dirs ...Dir) ([]Change, error) {
	folders, err := locate(dirs)
	if err != nil {
		return nil, err
	}
	steps, err := plan(folders)
	return changes(steps), err
}

// Apply makes the folders hold what dirs ask for, in the order given, and
// returns what it changed. On failure it leaves them as they were. Runs that
// share a folder take turns.
func Apply(dirs ...Dir) ([]Change, error) {
	folders, err := locate(dirs)
	if err != nil {
		return nil, err
	}
	held, err := acquire(placesOf(folders))
	if err != nil {
		return nil, err
	}
	defer held.Release()
	return held.Apply(dirs...)
}

// Apply is like the function Apply, for a run that already holds the locks.
func (h *Hold) Apply(dirs ...Dir) ([]Change, error) {
	folders, err := locate(dirs)
	if err != nil {
		return nil, err
	}
	if err := h.prepare(placesOf(folders)); err != nil {
		return nil, err
	}
	steps, err := plan(folders)
	if err == nil {
		err = write(steps)
	}
	if err != nil {
		return nil, err
	}
	return changes(steps), nil
}

func changes(steps []step) []Change {
	var all []Change
	for _, s := range steps {
		if !s.isOwnFlag {
			all = append(all, s.Change)
		}
	}
	return all
}

// failure words a system error by the path that the user knows, not by a
// temporary file's.
func failure(path, action string, err error) error {
	err = textfile.Cause(err)
	remedy := ""
	switch {
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		remedy = "; check the permissions, or choose another folder"
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		remedy = "; free some space and run again"
	case errors.Is(err, syscall.ENOTDIR):
		remedy = "; move the file that is in the way, or choose another folder"
	}
	return fmt.Errorf("%s: cannot %s: %w%s", path, action, err, remedy)
}
