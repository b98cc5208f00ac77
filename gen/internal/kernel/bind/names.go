package bind

import (
	"cmp"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/clbind/clbind/gen/internal/kernel"
)

// exportedName is the Go name of a C name, or of a file's name without its extension.
func (b *binder) exportedName(c string) string {
	name := b.CamelCase(withUnderscores(c, ""))
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}

// withUnderscores puts an underscore in place of each character that is no letter, no digit and not among kept.
func withUnderscores(name, kept string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(kept, r) {
			return r
		}
		return '_'
	}, name)
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// claimStems finds the files that would give one Go name, although their own names differ.
func (b *binder) claimStems(sources []*kernel.Program) {
	for _, source := range sources {
		c := stem(source.Path)
		if name := b.exportedName(c); source.Name == "" && !slices.Contains(b.stems[name], c) {
			b.stems.add(name, c)
		}
	}
}

// fileName returns a name that the go command builds on every target. That command skips
// a name that starts with an underscore, and looks for _test or _windows before the first dot.
func fileName(path string) string {
	return cmp.Or(strings.TrimLeft(withUnderscores(stem(path), "-"), "_-"), "x") + "_cl.go"
}

// vettedMethods are those for which go vet demands a signature, whatever their parameters.
var vettedMethods = strings.Fields(`GobDecode GobEncode MarshalJSON MarshalXML ReadByte ReadRune
	UnmarshalJSON UnmarshalXML UnreadByte UnreadRune WriteByte`)

// methodName is the name of a kernel's method.
func (b *binder) methodName(c string) string {
	name := b.exportedName(c)
	if slices.Contains(ownMethods, name) || slices.Contains(vettedMethods, name) {
		return name + "Kernel"
	}
	return name
}

// parameterName returns a name that is not among taken. Unlike other names it may
// depend on its neighbours, because no caller spells it.
func (b *binder) parameterName(c string, taken map[string]bool) string {
	name := b.Variable(withUnderscores(c, ""), func(name string) bool { return slices.Contains(bodyNames, name) })
	for taken[name] {
		name += "_"
	}
	taken[name] = true
	return name
}

// spelledOut is the name of a declaration whose CamelCase name another wants too. It keeps the C name as it is,
// and no CamelCase name equals it, because those have no underscore.
func spelledOut(prefix, c string) string { return prefix + "_" + withUnderscores(c, "") }

// memberPrefix starts the spelled-out name of a member, a kernel or a program.
const memberPrefix = "X"

// claims maps each Go name of one scope to the declarations that want it, described for a message.
type claims map[string][]string

func (c claims) add(name, claimant string) { c[name] = append(c[name], claimant) }

// isContested reports whether several declarations want the name.
func (c claims) isContested(name string) bool { return len(c[name]) > 1 }

// take claims a spelled-out name. In the rare case that even this is taken, it adds underscores.
func (c claims) take(name, claimant string) string {
	for len(c[name]) > 0 {
		name += "_"
	}
	c.add(name, claimant)
	return name
}
