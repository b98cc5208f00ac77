package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The leading dot hides a killed run's temporary files from the go command.
const tempPrefix, tempSuffix = ".clbind-", ".tmp"

func isTemp(name string) bool {
	return strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix)
}

// rename is a variable so that tests can fail or die between two renames.
var rename = os.Rename

// write stages every step, and only then commits them.
func write(steps []step) error {
	for i := range steps {
		if err := steps[i].stage(); err != nil {
			discard(steps)
			return failure(steps[i].Path, steps[i].action(), err)
		}
	}
	for i, s := range steps {
		if err := s.commit(); err != nil {
			discard(steps[i:]) // first, to make room for the old content
			return errors.Join(failure(s.Path, s.action(), err), rollBack(steps[:i]))
		}
	}
	for _, s := range steps {
		if s.Kind == Removed {
			_ = os.Remove(s.temp) // if this fails, the next run deletes it
		}
	}
	return nil
}

func (s *step) action() string {
	if s.Kind == Removed {
		return "remove"
	}
	return "write"
}

// stage writes the new content to a temporary file beside the target. For a removal it
// writes an empty one, to prove that the folder is writable before anything changes.
func (s *step) stage() error {
	temp := filepath.Join(filepath.Dir(s.real), tempPrefix+rand.Text()+tempSuffix)
	mode := os.FileMode(0o666)
	if s.Kind == Updated {
		mode = s.mode
	}
	out, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	s.temp = temp
	if s.Kind == Updated {
		_ = out.Chmod(mode) // undoes the umask; some file systems have no modes
	}
	_, err = out.Write(s.data)
	if closeErr := out.Close(); err == nil {
		err = closeErr
	}
	return err
}

// commit puts the staged file in place. For a removal it only moves the old file
// aside, so that it can be put back.
func (s *step) commit() error {
	if s.Kind == Removed {
		return rename(s.real, s.temp)
	}
	return rename(s.temp, s.real)
}

func (s *step) undo() error {
	switch s.Kind {
	case Created:
		return os.Remove(s.real)
	case Removed:
		return rename(s.temp, s.real)
	}
	back := *s
	back.data = s.old
	err := back.stage()
	if err == nil {
		err = back.commit()
	}
	if err != nil {
		discard([]step{back})
	}
	return err
}

func rollBack(done []step) error {
	var errs []error
	for _, s := range slices.Backward(done) {
		if s.isOwnFlag && s.Kind != Removed && len(errs) > 0 {
			continue // the flag must stay, since old and new files are still mixed
		}
		if err := s.undo(); err != nil {
			errs = append(errs, fmt.Errorf("%w (the next run mends it)", failure(s.Path, "restore", err)))
		}
	}
	return errors.Join(errs...)
}

func discard(steps []step) {
	for _, s := range steps {
		if s.temp != "" {
			_ = os.Remove(s.temp) // if this fails, the next run deletes it
		}
	}
}
