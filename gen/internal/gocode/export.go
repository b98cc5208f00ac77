package gocode

import (
	"slices"
	"strings"
)

// Export is all of an exported declaration that a program's build depends on.
type Export struct {
	Name    string
	IsConst bool
	// Type is that of a constant or a function, or the underlying type of a type.
	Type    Type
	Methods []string // those that a type can gain or lose
}

// Aliases maps the name of each alias in a package to the type that it stands for.
type Aliases map[string]Type

// Resolve returns t with no alias in it.
func (a Aliases) Resolve(t Type) Type {
	return t.Replace(func(named Type) Type {
		if target, isAlias := a[named.Name]; isAlias && named.Package == "" {
			return a.Resolve(target)
		}
		return named
	})
}

// Serves reports whether every program that builds with the earlier export also
// builds with e, in a package that has these aliases.
func (e Export) Serves(earlier Export, aliases Aliases) bool {
	return e.Name == earlier.Name && e.IsConst == earlier.IsConst &&
		(e.Type.Equal(earlier.Type) || aliases.Resolve(e.Type).Equal(aliases.Resolve(earlier.Type))) &&
		!slices.ContainsFunc(earlier.Methods, func(method string) bool { return !slices.Contains(e.Methods, method) })
}

// String describes the export, without its name.
func (e Export) String() string {
	s := strings.Join(append([]string{e.Type.String()}, e.Methods...), " with ")
	if e.IsConst {
		return strings.TrimSpace("const " + s)
	}
	return s
}
