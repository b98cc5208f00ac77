package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

// addPackageImpacts adds to each change what it means in the user's package.
func (c *comparison) addPackageImpacts() {
	packages := c
	if c.before.ofPackage != nil {
		packages = &comparison{before: c.before.ofPackage, after: c.after.ofPackage}
	}
	for i := range c.changes {
		change := &c.changes[i]
		change.PackageImpact = change.DefaultImpact
		// The default package is bound with the beta names, though it lacks them.
		had, has := c.before.inDefaultPackage(change.Name), c.after.inDefaultPackage
		if packages != c {
			change.PackageImpact = packages.impactOf(*change, c.found[change.Name][0] == i)
			had, has = packages.before.declares(change.Name), packages.after.declares
		}
		change.GoNames = []string{}
		if had || has(change.Name) {
			change.GoNames = packages.goNames(change.Name)
		}
		if (change.Change == Renamed || change.Change == Reused) && has(change.New) {
			change.NewGoNames = packages.goNames(change.New)
		}
		if had && change.Change == Changed {
			change.OldGoType, change.NewGoType = packages.goTypes(change.Name)
		}
	}
}

func (x *index) declares(name string) bool { return x.byName[name] != nil }

func (x *index) inDefaultPackage(name string) bool {
	return x.declares(name) && x.byName[name].InDefaultPackage()
}

// impactOf judges a change by two packages. Only a name's first change can be a compile break.
func (c *comparison) impactOf(change Change, isFirst bool) Impact {
	was, now := c.before.byName[change.Name], c.after.byName[change.Name]
	switch {
	case was == nil:
		return ImpactNone
	case isFirst && c.stopsBuilding(was, now):
		return ImpactCompile
	case change.Change == Moved && now != nil && now.Retired && !was.Retired && len(c.after.GoNames[now.Name]) > 0:
		return ImpactDeprecated // it has left the subset
	case now == nil, change.impactIfUsed == ImpactCompile, change.Change == ToBeta && !now.Retired:
		return ImpactNone
	}
	return change.impactIfUsed
}

func (c *comparison) stopsBuilding(was, now *entry) bool {
	if now == nil {
		return len(c.before.GoNames[was.Name]) > 0 // a type such as cl_GLint has no Go name to lose
	}
	// The Go type of a query with no type is documented as subject to change.
	isUnstable := slices.ContainsFunc(was.rows, model.Query.Untyped)
	return c.breaksBuild(was.Name) && !isUnstable
}

// goNames lists the names of a declaration in both packages, with its own name first.
func (c *comparison) goNames(name string) []string {
	was, now := c.before.Exports[name], c.after.Exports[name]
	names := slices.Concat(c.before.GoNames[name], c.after.GoNames[name])
	if e := cmp.Or(c.before.byName[name], c.after.byName[name]); e != nil && e.typ != nil {
		names = slices.DeleteFunc(names, func(goName string) bool {
			_, member, isMember := strings.Cut(goName, ".")
			return isMember && (was.Name == "" || fieldType(was.Type, member).Equal(fieldType(now.Type, member)))
		})
	}
	rank := func(goName string) int { return strings.Count(goName, ".") }
	slices.SortFunc(names, func(x, y string) int { return cmp.Or(rank(x)-rank(y), cmp.Compare(x, y)) })
	return append([]string{}, slices.Compact(names)...)
}

// fieldType gives the type of the field that a member of a struct is, reads or sets.
func fieldType(record gocode.Type, member string) gocode.Type {
	for _, f := range record.Fields {
		if member == f.Name || member == "Set"+f.Name {
			return f.Type
		}
	}
	return gocode.Type{}
}

// goTypes gives both signatures of a function, and both types of a constant if it has another.
func (c *comparison) goTypes(name string) (was, now string) {
	e, from, to := c.before.byName[name], c.before.Exports[name], c.after.Exports[name]
	// The export of an info function describes its owner, and not a call.
	isCall := e.function != nil && e.function.QueryParam() < 0
	if from.Name == "" || to.Name == "" || !isCall && (e.constant == nil || !c.breaksBuild(name)) {
		return "", ""
	}
	return spell(from.Type), spell(to.Type)
}

// spell writes a type as gofmt would, with no parentheses around a single result.
func spell(t gocode.Type) string {
	if len(t.Results) == 1 {
		return gocode.FuncOf(t.Args).String() + " " + t.Results[0].String()
	}
	return cmp.Or(t.String(), "untyped")
}

// breaksBuild reports whether a program that uses the name could stop compiling.
// The program is built against the new package, so that one's aliases count.
func (c *comparison) breaksBuild(name string) bool {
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
