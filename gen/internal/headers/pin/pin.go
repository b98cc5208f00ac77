// Package pin records which headers a manifest was made from, and which ones it was
// made from before. The pin is a text file beside the manifest.
package pin

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// Unreleased is the Release of headers that are no known Khronos release.
const Unreleased = "unreleased"

// Pin identifies one set of headers. The zero Pin pins nothing.
type Pin struct {
	// Release is a Khronos release such as "2025.06.13", or Unreleased.
	Release string
	files   sums
	earlier []earlierSet // oldest first
}

// earlierSet is a set of headers that was pinned before.
type earlierSet struct {
	digest, release string
}

// PathFor returns the path of a manifest's pin. It always differs from the manifest's own path.
func PathFor(manifest string) string {
	const ext = ".pin"
	old := filepath.Ext(manifest)
	if strings.EqualFold(old, ext) {
		return manifest + ext
	}
	return strings.TrimSuffix(manifest, old) + ext
}

// Of returns the pin for h. The pin names a release if h has all of that release's
// files unchanged, whatever vendor headers are beside them.
func Of(h model.Headers) Pin {
	files := sumsOf(h)
	return Pin{Release: identify(files), files: files}
}

// Earlier reports whether h was pinned before p's current headers, and if so under
// which release. It recognises an earlier release even with other vendor headers
// beside it.
func (p Pin) Earlier(h model.Headers) (release string, ok bool) {
	files := sumsOf(h)
	if maps.Equal(p.files, files) {
		return "", false
	}
	digest := files.digest()
	for _, e := range p.earlier {
		if e.digest == digest {
			return e.release, true
		}
	}
	if p.sharesRelease(files) {
		return "", false // only the vendor headers differ, and they are new
	}
	digest = files.khronos().digest()
	for _, e := range slices.Backward(p.earlier) {
		if r, known := findRelease(e.release); e.digest == digest || known && r.isIn(files) {
			return e.release, true
		}
	}
	return "", false
}

// sharesRelease reports whether files has the same Khronos headers as p.
func (p Pin) sharesRelease(files sums) bool {
	if r, known := findRelease(p.Release); known {
		return r.isIn(files)
	}
	return len(p.files) > 0 && maps.Equal(p.files.khronos(), files.khronos())
}

// MoveTo returns the pin for h, which remembers p's headers as an earlier set. If
// release is empty, MoveTo works it out from h. If p already pins h, the release
// changes only when the caller names one, because two releases may have identical
// headers.
func (p Pin) MoveTo(h model.Headers, release string) Pin {
	return p.MoveKeeping(h, release, func(string) bool { return false })
}

// MoveKeeping is MoveTo, except that some of p's files stay pinned beside h.
func (p Pin) MoveKeeping(h model.Headers, release string, keeps func(fileName string) bool) Pin {
	next := Pin{Release: release, files: sumsOf(h), earlier: slices.Clone(p.earlier)}
	for name, sum := range p.files {
		if keeps(name) {
			next.files[name] = sum
		}
	}
	sameRelease := p.sharesRelease(next.files)
	if release == "" {
		if next.Release = p.Release; !sameRelease && !maps.Equal(p.files, next.files) {
			next.Release = identify(next.files)
		}
	}
	if len(p.files) == 0 || maps.Equal(p.files, next.files) {
		return next
	}
	next.remember(p.files, p.Release)
	if _, known := findRelease(p.Release); !known && !sameRelease {
		// The table lacks this release. Remember its Khronos files on their own too, so that
		// Earlier recognises them beside other vendor headers.
		next.remember(p.files.khronos(), p.Release)
	}
	next.forget(next.files.digest())
	return next
}

func (p *Pin) remember(files sums, release string) {
	digest := files.digest()
	p.forget(digest)
	p.earlier = append(p.earlier, earlierSet{digest: digest, release: release})
}

func (p *Pin) forget(digest string) {
	p.earlier = slices.DeleteFunc(p.earlier, func(e earlierSet) bool { return e.digest == digest })
}
