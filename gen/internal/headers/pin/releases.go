package pin

import (
	"slices"
	"strings"
	"sync"

	"github.com/clbind/clbind/spec"
)

// knownRelease is a row of spec/releases.tsv.
type knownRelease struct {
	name, digest string
	files        []string
}

// knownReleases lists the Khronos releases, oldest first. It does not validate the
// embedded table, because a test does.
var knownReleases = sync.OnceValue(func() []knownRelease {
	var releases []knownRelease
	for line := range strings.Lines(string(spec.Read("releases.tsv"))) {
		if fields := strings.Fields(line); len(fields) > 0 && !strings.HasPrefix(line, "#") {
			releases = append(releases, knownRelease{name: fields[0], digest: fields[1], files: fields[2:]})
		}
	}
	return releases
})

// IsKhronos reports whether some known release has a header of this name. Any
// other header is a vendor's, which an update keeps.
func IsKhronos(fileName string) bool {
	return slices.ContainsFunc(knownReleases(), func(r knownRelease) bool { return slices.Contains(r.files, fileName) })
}

func findRelease(name string) (knownRelease, bool) {
	for _, r := range knownReleases() {
		if r.name == name {
			return r, true
		}
	}
	return knownRelease{}, false
}

// identify returns the newest release whose headers are all among files, or Unreleased.
func identify(files sums) string {
	for _, r := range slices.Backward(knownReleases()) {
		if r.isIn(files) {
			return r.name
		}
	}
	return Unreleased
}

// isIn reports whether all the release's headers are among files, unchanged.
func (r knownRelease) isIn(files sums) bool {
	own := make(sums, len(r.files))
	for _, name := range r.files {
		own[name] = files[name]
	}
	return own.digest() == r.digest
}
