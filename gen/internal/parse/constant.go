package parse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/cpp"
	"github.com/clbind/clbind/gen/internal/parse/outline"
)

const oneWordSize = "is not an integer constant on both 32-bit and 64-bit targets"

// addConstants enters the enumerators and the macros, each with its family.
func (b *builder) addConstants(enumerators []model.Constant) error {
	types := model.Types(model.Index(b.api.Types))
	groups := groupFamilies(b.wide.Groups, types)
	narrow := model.Index(b.narrow.Constants)
	all := slices.Grow(enumerators, len(b.wide.Constants))
	for _, macro := range b.wide.Constants {
		c := model.Constant{Decl: macro.Decl, Value: b.wide.values[macro.Expression], Also: macro.Also}
		var value32 model.Value
		if other := narrow[c.Name]; other != nil {
			value32 = b.narrow.values[other.Expression]
		}
		if value32 != c.Value && value32.IsInteger() && c.Value.IsInteger() {
			c.Value32 = value32
		} else if value32 != c.Value && c.Value != "" {
			b.skip(c.Decl, oneWordSize)
		}
		c.Single = !c.Value.IsFinite() && isSinglePrecision(macro.Expression)
		c.Family = cmp.Or(groups[macro.Group], firstFamily(macro.Casts, types))
		all = append(all, c)
	}
	first, err := b.merge(all, types)
	for _, c := range b.narrow.Constants {
		if _, wide := first[c.Name]; !wide {
			b.skip(c.Decl, oneWordSize)
		}
	}
	return err
}

// isSinglePrecision tells a float NaN or infinity by its builtin or its cast.
func isSinglePrecision(expression string) bool {
	return slices.ContainsFunc([]string{"valf", "inff", "nanf", "float"}, func(mark string) bool { return strings.Contains(expression, mark) })
}

// merge enters one definition of each name, and checks the others against it.
func (b *builder) merge(all []model.Constant, types model.Types) (map[string]*model.Constant, error) {
	first := make(map[string]*model.Constant, len(all))
	for i := range all {
		c := &all[i]
		switch earlier := first[c.Name]; {
		case earlier == nil:
			first[c.Name] = c
		case earlier.Value != c.Value:
			return nil, c.Pos.Errorf("%s is redefined as %s, but is %s at %s; remove one of the two",
				cpp.Excerpt(c.Name), describe(c.Value), describe(earlier.Value), earlier.Pos)
		case supersedes(c.Decl, earlier.Decl):
			first[c.Name] = c
		case earlier.Origin.IsVersion() && c.Origin.IsExtension():
			earlier.Also = cmp.Or(earlier.Also, c.Origin)
		}
	}
	b.api.Constants = make([]model.Constant, 0, len(first))
	for i, c := range all {
		if c.Value == "" {
			b.skip(c.Decl, "is no constant number or string")
		}
		if first[c.Name] != &all[i] || b.skipped[c.Name] {
			continue
		}
		if c.Family != "" && !types.Holds(c.Family, c) {
			c.Family = ""
		}
		b.api.Constants = append(b.api.Constants, c)
	}
	return first, nil
}

func describe(v model.Value) string { return cpp.Excerpt(cmp.Or(string(v), "no constant")) }

// groupFamilies returns the family that each group's comments name, or "".
func groupFamilies(groups []outline.Group, types model.Types) []string {
	families := make([]string, len(groups))
	for i, g := range groups {
		if families[i] = firstFamily(g.Types, types); families[i] == "" && g.Errors {
			families[i] = model.ErrorFamily
		}
		families[i] = cmp.Or(families[i], families[g.Previous])
	}
	return families
}

// plainScalars are the typedefs that give a size and no meaning, less their cl_.
var plainScalars = []string{"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "bitfield"}

func firstFamily(candidates []string, types model.Types) string {
	for _, name := range candidates {
		t := types[name]
		if t == nil || t.Origin == model.External || slices.Contains(plainScalars, strings.TrimPrefix(name, "cl_")) {
			continue
		}
		if p, ok := types.Primitive(model.CType{Base: name}); ok && !p.Float {
			return name
		}
	}
	return ""
}
