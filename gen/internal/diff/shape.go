package diff

import (
	"regexp"
	"slices"
	"strings"
)

// goName matches a name in a shape. With a dot, it is a field's or another package's.
var goName = regexp.MustCompile(`[.\w]+`)

// reshaped reports whether a program that uses the name could stop compiling.
// The program is built against the new package, so that one's aliases count.
func (c *comparison) reshaped(name string) bool {
	was, now := c.before.exports[name], c.after.exports[name]
	if was == (Export{}) {
		return false
	}
	if target, wasAlias := c.before.aliases[was.Name]; wasAlias && c.after.unalias(was.Name) != c.after.unalias(target) {
		return true
	}
	if was == now {
		return false
	}
	from, to := strings.Split(was.Shape, " +"), strings.Split(now.Shape, " +")
	return was.Name != now.Name || c.after.unalias(from[0]) != c.after.unalias(to[0]) ||
		slices.ContainsFunc(from[1:], func(method string) bool { return !slices.Contains(to[1:], method) })
}

// unalias spells each alias in a shape as the type that it stands for.
func (x *index) unalias(shape string) string {
	return goName.ReplaceAllStringFunc(shape, func(name string) string {
		// The count ends a cycle, which C names that share a Go name can make.
		for i := 0; i < len(x.aliases) && x.aliases[name] != ""; i++ {
			name = x.aliases[name]
		}
		return name
	})
}
