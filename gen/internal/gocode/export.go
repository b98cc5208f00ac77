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

// Same reports whether two types are identical in a package that has these aliases.
func (a Aliases) Same(x, y Type) bool {
	x, y = a.follow(x), a.follow(y)
	sameField := func(f, g Field) bool { return f.Name == g.Name && a.Same(f.Type, g.Type) }
	return x.Kind == y.Kind && x.Package == y.Package && x.Name == y.Name && x.Len == y.Len &&
		(x.Elem == nil || a.Same(*x.Elem, *y.Elem)) && slices.EqualFunc(x.Fields, y.Fields, sameField) &&
		slices.EqualFunc(x.Args, y.Args, a.Same) && slices.EqualFunc(x.Results, y.Results, a.Same)
}

func (a Aliases) follow(t Type) Type {
	if target, isAlias := a[t.Name]; isAlias && t.Package == "" {
		return a.follow(target)
	}
	return t
}

// Serves reports whether every program that builds with the earlier export also
// builds with e, in a package that has these aliases.
func (e Export) Serves(earlier Export, aliases Aliases) bool {
	return e.Name == earlier.Name && e.IsConst == earlier.IsConst && aliases.Same(e.Type, earlier.Type) &&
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
