package source

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// refusal is the error for an archive that is well-formed but not acceptable.
type refusal string

func (r refusal) Error() string { return string(r) }

const repack = "use a Khronos release archive, or pack only the headers, as plain files"

var (
	errTooLarge       = refusal(fmt.Sprintf("unpacks to more than the limit of %d MiB", maxArchiveBytes>>20))
	errTooManyEntries = refusal(fmt.Sprintf("has more than the limit of %d entries", maxEntries))
)

func refuseEntry(name, why string) error {
	return refusal(fmt.Sprintf("entry %.200q %s", name, why))
}

// listing checks an archive's entries, whatever its format, and keeps the files that it wants.
type listing struct {
	wants      func(name string) bool
	skipsLinks bool // otherwise a link is refused

	seen    map[string]fs.FileMode
	files   map[string][]byte // the wanted ones, by path
	entries int
	bytes   uint64
}

func newListing(wants func(name string) bool) *listing {
	return &listing{wants: wants, seen: map[string]fs.FileMode{}, files: map[string][]byte{}}
}

// entry is a member of an archive. A hard link is given the mode of a symbolic link.
type entry struct {
	name string
	mode fs.FileMode
	size uint64
	open func() (io.ReadCloser, error)
}

func (l *listing) add(e entry) error {
	name, err := cleanEntryName(e.name)
	if err != nil {
		return err
	}
	l.entries++
	before, seen := l.seen[name]
	switch {
	case l.entries > maxEntries:
		return errTooManyEntries
	case e.mode&fs.ModeSymlink != 0 && l.skipsLinks:
		return nil
	case e.mode&fs.ModeSymlink != 0:
		return refuseEntry(e.name, "is a link")
	case !e.mode.IsDir() && !e.mode.IsRegular():
		return refuseEntry(e.name, "is neither a file nor a folder")
	case seen && (!before.IsDir() || !e.mode.IsDir()):
		return refuseEntry(e.name, "is a duplicate")
	case e.size > maxArchiveBytes-l.bytes:
		return errTooLarge
	}
	l.seen[name] = e.mode
	l.bytes += e.size
	if e.mode.IsDir() || !l.wants(path.Base(name)) {
		return nil
	}
	in, err := e.open()
	if err != nil {
		return err
	}
	defer in.Close()
	l.files[name], err = io.ReadAll(in) // both formats stop at the size that the entry declares
	return err
}

func cleanEntryName(raw string) (string, error) {
	name := strings.ReplaceAll(raw, `\`, "/") // as some Windows tools write it
	switch {
	case len(name) > maxPathLength:
		return "", refuseEntry(raw, fmt.Sprintf("has a path longer than the limit of %d bytes", maxPathLength))
	case path.IsAbs(name) || len(name) >= 2 && name[1] == ':':
		return "", refuseEntry(raw, "has an absolute path")
	case slices.Contains(strings.Split(name, "/"), ".."):
		return "", refuseEntry(raw, `has ".." in its path, which could lead outside the archive`)
	}
	return path.Clean(name), nil
}

// headerFolder returns the shallowest folder that has cl.h.
func (l *listing) headerFolder() (string, error) {
	var found []string
	for name := range l.files {
		if path.Base(name) == mainHeader {
			found = append(found, name)
		}
	}
	depth := func(name string) int { return strings.Count(name, "/") }
	slices.SortFunc(found, func(a, b string) int { return cmp.Or(depth(a)-depth(b), cmp.Compare(a, b)) })
	switch {
	case len(found) == 0:
		return "", fmt.Errorf("%w: the archive has no cl.h; %s", ErrNoHeaders, repack)
	case len(found) > 1 && depth(found[0]) == depth(found[1]):
		return "", fmt.Errorf("has both %q and %q; unpack it, and name the folder that you mean", found[0], found[1])
	}
	return path.Dir(found[0]), nil
}
