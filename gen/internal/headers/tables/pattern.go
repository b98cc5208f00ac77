package tables

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// Pattern is a C name, or a pattern of names as for path.Match.
type Pattern string

var patternCharacters = regexp.MustCompile(`^[\w*?[\]^-]+$`)

func (p Pattern) check() error {
	_, err := path.Match(string(p), "")
	if err != nil || !patternCharacters.MatchString(string(p)) || p.IsName() && !model.IsIdentifier(string(p)) {
		return fmt.Errorf("%.60q is not a C name, or a pattern with *, ? or [a-z]", string(p))
	}
	return nil
}

// IsName reports whether the pattern is one whole name.
func (p Pattern) IsName() bool { return !strings.ContainsAny(string(p), "*?[") }

// Matches reports whether a name fits the pattern.
func (p Pattern) Matches(name string) bool {
	ok, _ := path.Match(string(p), name) // check has refused malformed patterns
	return ok
}
