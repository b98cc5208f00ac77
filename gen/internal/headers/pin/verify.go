package pin

import (
	"fmt"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// Verify checks that a download is exactly the given release, with no file added. The
// checksums come from the table of known releases, or else from p if it pins that
// release. Any other release has no checksum yet, and passes.
func (p Pin) Verify(release string, h model.Headers) error {
	if cause := p.mismatch(release, sumsOf(h)); cause != "" {
		return fmt.Errorf("wrong checksum for release %s: %s; download it again, or from another source", release, text.Printable(cause))
	}
	return nil
}

func (p Pin) mismatch(release string, got sums) string {
	r, known := findRelease(release)
	pinned := p.Release == release
	var required, allowed []string
	switch {
	case known && got.digest() == r.digest:
		return ""
	case known:
		required, allowed = r.files, r.files
	case pinned: // the pin may also list vendor headers, which no download has
		required, allowed = p.files.khronos().names(), p.files.names()
	default:
		return ""
	}
	for _, name := range required {
		if got[name] == "" {
			return name + " is missing"
		}
	}
	for _, name := range got.names() {
		if !slices.Contains(allowed, name) {
			return name + " is not part of it"
		}
		if pinned && got[name] != p.files[name] {
			return fmt.Sprintf("%s has SHA-256 %s, not %s", name, got[name], p.files[name])
		}
	}
	if known {
		return fmt.Sprintf("the headers have digest %s, not %s", got.digest(), r.digest)
	}
	return ""
}
