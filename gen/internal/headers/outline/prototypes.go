package outline

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
)

// WithoutPlainPrototypes returns a copy that lacks the plain prototypes which
// nothing else mentions, or o itself if it has none.
func (o *Outline) WithoutPlainPrototypes() *Outline {
	unneeded := map[string]bool{}
	var others []string
	for _, d := range o.Declarations {
		if d.isPlainPrototype() {
			unneeded[d.Name] = true
		} else {
			others = append(others, d.Text)
		}
	}
	for _, c := range o.Constants {
		others = append(others, c.Name, c.Expression)
	}
	for _, text := range others {
		for word := range lex.Words(text) {
			delete(unneeded, word)
		}
	}
	if len(unneeded) == 0 {
		return o
	}
	rest := *o
	rest.Declarations = slices.DeleteFunc(slices.Clone(o.Declarations), func(d Declaration) bool { return unneeded[d.Name] && d.isPlainPrototype() })
	return &rest
}

// isPlainPrototype reports whether d declares one function, whose meaning follows from the types that it names.
func (d *Declaration) isPlainPrototype() bool {
	if !d.hasParams || d.isTypedef || d.Problem != "" || len(d.others) > 0 || strings.ContainsAny(d.Text, "[{") {
		return false
	}
	for word := range lex.Words(d.Text) {
		if isBuiltIn(word) {
			return false
		}
	}
	return true
}
