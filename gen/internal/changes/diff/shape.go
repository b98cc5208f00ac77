package diff

import "github.com/clbind/clbind/gen/internal/gocode"

// reshaped reports whether a program that uses the name could stop compiling.
// The program is built against the new package, so that one's aliases count.
func (c *comparison) reshaped(name string) bool {
	was, now, aliases := c.before.Exports[name], c.after.Exports[name], c.after.Aliases
	if target, wasAlias := c.before.Aliases[was.Name]; wasAlias && !aliases.Same(gocode.Name(was.Name), target) {
		return true
	}
	return was.Name != "" && !now.Serves(was, aliases)
}

// goText says what a name is in Go.
func (x *index) goText(name string) string {
	export := x.Exports[name]
	if target, isAlias := x.Aliases[export.Name]; isAlias {
		return "alias of " + target.String() + " (" + export.String() + ")"
	}
	return export.String()
}
