package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clbind/clbind/internal/textfile"
)

// step is a change, along with what is needed to make it and to undo it.
type step struct {
	Change
	real      string
	data, old []byte
	mode      fs.FileMode // of the file that is replaced
	temp      string      // set once staged
	isOwnFlag bool        // the step creates or removes this run's Flag
}

func plan(folders []folder) ([]step, error) {
	// Every file to write is recorded first, so that one Dir never deletes what another writes.
	claims := map[string]file{}
	for _, f := range folders {
		for _, want := range f.files {
			if other, ok := claims[want.real]; ok && !bytes.Equal(other.data, want.data) {
				return nil, fmt.Errorf("%s: the same file as %s, which gets other content; give each a place of its own", want.path, other.path)
			}
			claims[want.real], claims[filepath.Join(f.real, filepath.Base(want.path))] = want, want
		}
	}
	var raise, steps, lower []step
	planned := map[string]bool{}
	for _, f := range folders {
		writes, err := f.writes()
		if err != nil {
			return nil, err
		}
		removals, err := f.removals(claims)
		if err != nil {
			return nil, err
		}
		for _, s := range slices.Concat(writes, removals) {
			if !planned[s.real] {
				planned[s.real], steps = true, append(steps, s)
			}
		}
		up, down := f.flagSteps(len(writes)+len(removals) > 0)
		raise, lower = append(raise, up...), append(lower, down...)
	}
	return slices.Concat(raise, steps, lower), nil
}

// flagSteps returns the steps that create the Flag and remove it again. A flag that a
// killed run left is removed too, and that counts as a change.
func (f folder) flagSteps(hasChanges bool) (raise, lower []step) {
	if f.Flag == nil {
		return nil, nil
	}
	up := step{Change: Change{Path: filepath.Join(f.Path, f.Flag.Name), Kind: Created}, real: filepath.Join(f.real, f.Flag.Name), data: f.Flag.Content, isOwnFlag: true}
	down := step{Change: Change{Path: up.Path, Kind: Removed}, real: up.real, isOwnFlag: true}
	if info, err := os.Stat(up.real); err == nil {
		up.old, _ = os.ReadFile(up.real)
		up.Kind, up.mode, down.isOwnFlag = Updated, info.Mode().Perm(), false
	} else if !hasChanges {
		return nil, nil
	}
	return []step{up}, []step{down}
}

func (f folder) writes() ([]step, error) {
	var steps []step
	for _, want := range f.files {
		s := step{Change: Change{Path: want.path, Kind: Created}, real: want.real, data: want.data}
		info, err := os.Stat(want.real)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			steps = append(steps, s)
			continue
		case err != nil:
			return nil, failure(want.path, "read", err)
		case !info.Mode().IsRegular():
			return nil, fmt.Errorf("%s: is in the way, and is not a regular file; move it, or choose another folder", want.path)
		}
		if s.old, err = os.ReadFile(want.real); err != nil {
			return nil, failure(want.path, "read", err)
		}
		if bytes.Equal(s.old, s.data) {
			continue
		}
		before, after := textfile.Decode(s.old), textfile.Decode(s.data)
		if bytes.Equal(before, after) {
			continue
		}
		if f.Marker != "" && !f.marks(before) {
			if f.KeepUnmarked {
				continue
			}
			return nil, fmt.Errorf("%s: not overwritten, since it does not start with %q; rename it, or choose another folder", want.path, f.Marker)
		}
		s.Kind, s.Detail, s.mode = Updated, firstDifference(before, after), info.Mode().Perm()
		steps = append(steps, s)
	}
	for _, s := range steps {
		if inside, _ := filepath.Rel(f.real, s.real); f.Marker != "" && !filepath.IsLocal(inside) {
			return nil, fmt.Errorf("%s: not written, since it is a link to %s, outside %s; remove the link, or choose another folder", s.Path, s.real, f.Path)
		}
	}
	return steps, nil
}

// removals returns the steps that delete files. They never follow links: a stale link
// is deleted, and its target stays.
func (f folder) removals(claims map[string]file) ([]step, error) {
	if f.Marker == "" && len(f.Remove) == 0 {
		return nil, nil
	}
	entries, err := os.ReadDir(f.real)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, failure(f.Path, "list the folder", err)
	}
	var steps []step
	for _, entry := range entries {
		name := entry.Name()
		path, target := filepath.Join(f.Path, name), filepath.Join(f.real, name)
		if entry.IsDir() || isClaimed(claims, target) {
			continue
		}
		stale := slices.Contains(f.Remove, name)
		if !stale && f.Marker != "" && strings.HasSuffix(name, ".go") {
			head, err := readHead(target, 4*len(f.Marker)+16) // enough in any encoding
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, failure(path, "read", err)
			}
			stale = f.marks(textfile.Decode(head))
		}
		if stale {
			steps = append(steps, step{Change: Change{Path: path, Kind: Removed}, real: target})
		}
	}
	return steps, nil
}

// isClaimed reports whether this run writes the file at path. It allows for file
// systems that ignore letter case.
func isClaimed(claims map[string]file, path string) bool {
	if _, ok := claims[path]; ok {
		return true
	}
	for claimed := range claims {
		if strings.EqualFold(claimed, path) {
			a, _ := os.Lstat(claimed)
			b, _ := os.Lstat(path)
			if os.SameFile(a, b) {
				return true
			}
		}
	}
	return false
}

func (f folder) marks(decoded []byte) bool {
	first, _, _ := bytes.Cut(decoded, []byte("\n"))
	return string(first) == strings.TrimSuffix(f.Marker, "\n")
}

// readHead returns the first bytes of a regular file, and nothing for any other kind of file.
func readHead(path string, size int) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return io.ReadAll(io.LimitReader(in, int64(size)))
}
