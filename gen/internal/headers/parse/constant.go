package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/headers/outline"
	"github.com/clbind/clbind/gen/internal/model"
)

// addConstants enters the enumerators and the macros, each with its family.
func (b *builder) addConstants(enumerators []model.Constant) {
	types, functions := model.Types(model.Index(b.api.Types)), model.Index(b.api.Functions)
	groups := groupFamilies(b.outline.Groups, types)
	all := slices.Grow(enumerators, len(b.outline.Constants))
	for _, macro := range b.outline.Constants {
		if types[macro.Name] != nil || functions[macro.Name] != nil {
			if macro.Expression != macro.Name {
				b.notice(macro.Name, macro.Pos, "the macro %s is passed over, because a declaration has the same name",
					cpp.Excerpt(macro.Name))
			}
			continue
		}
		c := model.Constant{Decl: macro.Decl, Value: b.values[macro.Expression], Also: macro.Also}
		c.Single = !c.Value.IsFinite() && b.singles[macro.Expression]
		c.Family = cmp.Or(groups[macro.Group], firstFamily(macro.Casts, types))
		all, b.texts[c.Name] = append(all, c), cmp.Or(b.texts[c.Name], macro.Expression)
	}
	b.merge(all)
}

// merge enters one definition of each name, and checks the others against it.
func (b *builder) merge(all []model.Constant) {
	first := make(map[string]*model.Constant, len(all))
	for i := range all {
		c := &all[i]
		switch earlier := first[c.Name]; {
		case earlier == nil:
			first[c.Name] = c
		case earlier.Value != c.Value:
			b.skip(c.Decl, fmt.Sprintf("is %s here, but %s at %s; %s",
				describe(c.Value), describe(earlier.Value), earlier.Pos, excludeOne))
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
		if first[c.Name] == &all[i] {
			b.api.Constants = append(b.api.Constants, c)
		}
	}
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
