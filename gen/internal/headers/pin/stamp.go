package pin

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// Stamp is a manifest's own record of the headers that it was made from. It lets a run with no
// headers see that the pin belongs to another manifest. A manifest need not have one.
type Stamp struct{ release, digest string }

// The stamp is a comment, so that it needs no newer format of the manifest.
var stampPattern = regexp.MustCompile(`(?m)^# headers (\S+) ([0-9a-f]{64})\b`)

// ReadStamp returns the stamp in a manifest's decoded text, or the zero Stamp.
func ReadStamp(manifest []byte) Stamp {
	match := stampPattern.FindSubmatch(manifest)
	if match == nil || !releasePattern.Match(match[1]) {
		return Stamp{}
	}
	return Stamp{string(match[1]), string(match[2])}
}

// Stamped returns a manifest's text with p's stamp as its second line.
func (p Pin) Stamped(manifest []byte) []byte {
	second := bytes.IndexByte(manifest, '\n') + 1
	stamp := fmt.Appendf(nil, "# headers %s %s\n", cmp.Or(p.Release, Unreleased), p.files.digest())
	return slices.Concat(manifest[:second], stamp, manifest[second:])
}

// Check reports a pin that names other headers than its own checksums or its manifest's stamp do.
func (p Pin) Check(s Stamp) error {
	switch r, known := findRelease(p.Release); {
	case len(p.files) == 0:
	case known && !r.isIn(p.files):
		return fmt.Errorf("the pin names release %s, but has the checksums of other headers", p.Release)
	case s != Stamp{} && s != Stamp{p.Release, p.files.digest()}:
		return fmt.Errorf("the pin names other headers (%s) than the manifest was made from (%s)", p.Release, s.release)
	}
	return nil
}

// TrueRelease returns the release of h if Check finds p's release line to be wrong. Otherwise it returns "".
func (p Pin) TrueRelease(h model.Headers, s Stamp) string {
	switch {
	case p.Check(s) == nil:
		return ""
	case sumsOf(h).digest() == s.digest:
		return s.release
	case p.Check(Stamp{}) != nil:
		return Of(h).Release
	default:
		return ""
	}
}
