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

func parsePattern(cell string) (Pattern, error) {
	_, err := path.Match(cell, "")
	p := Pattern(cell)
	if err != nil || !patternCharacters.MatchString(cell) || p.IsName() && !model.IsIdentifier(cell) {
		return "", fmt.Errorf("%.60q is not a C name, or a pattern with *, ? or [a-z]", cell)
	}
	return p, nil
}

// IsName reports whether the pattern is one whole name.
func (p Pattern) IsName() bool { return !strings.ContainsAny(string(p), "*?[") }

// Matches reports whether a name fits the pattern.
func (p Pattern) Matches(name string) bool {
	ok, _ := path.Match(string(p), name) // parsePattern has refused malformed patterns
	return ok
}
