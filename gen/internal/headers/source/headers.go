// Package source gets a set of headers from a folder, an archive, a git revision or a
// Khronos release, and the texts of the specification. All text that it returns
// has been through textfile.Decode.
package source

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
	"github.com/clbind/clbind/internal/textfile"
)

// ErrNoHeaders matches the error for a place that is absent or has no cl.h.
var ErrNoHeaders = errors.New("no OpenCL headers")

// These limit a whole set of headers, and textfile.MaxSize limits each file. A Khronos
// release has at most 18 headers, and under 1 MiB.
const (
	maxHeaders     = 256
	maxHeaderBytes = 32 << 20
)

const mainHeader = "cl.h"

// headerFolders are the places where cl.h may be, below the one that a user names.
var headerFolders = []string{".", "CL", "include/CL", "OpenCL", "Headers"} // the last two are Apple's

func noMainHeader(where string) error {
	return fmt.Errorf("%s: %w: cl.h is not there, nor in CL or include/CL; name the folder that holds it", where, ErrNoHeaders)
}

// isHeader reports whether a file name is a header's. Dot-files do not count, because
// editors and macOS put those beside the real ones.
func isHeader(name string) bool {
	return strings.HasSuffix(name, ".h") && !strings.HasPrefix(name, ".")
}

// collector gathers one set of headers, within the limits.
type collector struct {
	headers model.Headers
	folded  map[string]string // lower-case name to name
	bytes   int64
}

func newCollector(dir string) *collector {
	return &collector{headers: model.Headers{Dir: dir, Files: map[string][]byte{}}, folded: map[string]string{}}
}

// admit checks a header before it is read. Its name must be one that any
// system can store, since an update copies the set into a folder.
func (c *collector) admit(name string, size int64) error {
	path := filepath.Join(c.headers.Dir, text.Printable(name))
	other, taken := c.folded[strings.ToLower(name)]
	c.folded[strings.ToLower(name)] = name
	c.bytes += size
	switch {
	case name != text.Printable(name) || strings.ContainsAny(name, `\:`):
		return fmt.Errorf("%s: a header's name must be printable, with no backslash or colon; rename it", path)
	case taken:
		return fmt.Errorf("%s: differs from %s in letter case alone; remove one of them", path, other)
	case size > textfile.MaxSize:
		return fmt.Errorf("%s: larger than the limit of %d MiB for a header; remove it", path, textfile.MaxSize>>20)
	case len(c.folded) > maxHeaders:
		return fmt.Errorf("%s: more than the limit of %d headers; keep only OpenCL's beside cl.h", c.headers.Dir, maxHeaders)
	case c.bytes > maxHeaderBytes:
		return fmt.Errorf("%s: more than the limit of %d MiB of headers; keep only OpenCL's beside cl.h", c.headers.Dir, maxHeaderBytes>>20)
	}
	return nil
}
