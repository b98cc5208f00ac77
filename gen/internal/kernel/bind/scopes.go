package bind

import (
	"go/build/constraint"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/kernel"
)

// disjointScopes returns scopes that together have the builds of the given ones, and of which no build has two.
// One is enough, unless tests need a type under tags with which the package itself lacks it.
func disjointScopes(scopes []kernel.Scope) []kernel.Scope {
	var ofPackage, ofTests []string
	for _, s := range scopes {
		if !s.IsTest {
			ofPackage = append(ofPackage, s.Tags)
		} else if !slices.Contains(scopes, kernel.Scope{Tags: s.Tags}) {
			ofTests = append(ofTests, s.Tags)
		}
	}
	inPackage, inTests := kernel.Scope{Tags: anyOf(ofPackage)}, kernel.Scope{Tags: anyOf(ofTests), IsTest: true}
	switch {
	case ofPackage == nil:
		return []kernel.Scope{inTests}
	case ofTests == nil || inPackage.Tags == "":
		return []kernel.Scope{inPackage}
	}
	if inTests.Tags != "" {
		inTests.Tags = "(" + inTests.Tags + ") && "
	}
	inTests.Tags += negate(inPackage.Tags)
	return []kernel.Scope{inPackage, inTests}
}

// negate avoids a double negation, which the go command refuses.
func negate(tags string) string {
	x, _ := constraint.Parse("//go:build " + tags)
	if not, ok := x.(*constraint.NotExpr); ok {
		return "(" + not.X.String() + ")"
	}
	return "!(" + tags + ")"
}

// anyOf returns the constraint that holds if one of the given ones does. The empty one always holds.
func anyOf(constraints []string) string {
	if slices.Contains(constraints, "") {
		return ""
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(constraints))), " || ")
}
