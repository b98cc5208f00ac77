package diff

import (
	"regexp"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// findReplacedTypes fills c.replaced. A replacement is new, and has the lost type's origin and definition.
// Many typedefs and handles are alike in those, so some declaration must also have switched to the new one.
func (c *comparison) findReplacedTypes() {
	c.replaced = map[string]string{}
	lost := slices.DeleteFunc(c.before.missingFrom(c.after), func(e *entry) bool { return e.typ == nil || c.paired[e] })
	candidates, switched := group(c.after.missingFrom(c.before), c.typeLikeness), c.switchedUses()
	taken := map[string]bool{}
	// A definition may mention another replaced type, so each find can lead to more.
	for known := -1; known < len(c.replaced); {
		known = len(c.replaced)
		for k, olds := range group(lost, c.typeLikeness) {
			for _, was := range olds {
				heirs := candidates[k]
				if k.kind != Struct || len(olds) > 1 || len(heirs) > 1 {
					heirs = slices.DeleteFunc(slices.Clone(heirs), func(now *entry) bool { return !switched[[2]string{was.Name, now.Name}] })
				}
				// Only typedefs can merge: two handles would bring their methods twice.
				if len(heirs) == 1 && c.replaced[was.Name] == "" && (was.typ.Kind == model.Typedef || !taken[heirs[0].Name]) {
					c.replaced[was.Name], taken[heirs[0].Name] = heirs[0].Name, true
				}
			}
		}
	}
}

func (c *comparison) typeLikeness(e *entry) likeness {
	if e.typ == nil || e.typ.Kind == model.Opaque {
		return likeness{}
	}
	return likeness{kind: e.kind(), definition: c.respell(e.definition(), e.Name), origin: e.Origin}
}

var cName = regexp.MustCompile(`\w+`)

// respell puts the new names of types into a definition, and takes its own name out.
func (c *comparison) respell(definition, self string) string {
	return cName.ReplaceAllStringFunc(definition, func(name string) string {
		if name == self {
			return "@"
		}
		if heir, ok := c.replaced[name]; ok {
			return heir
		}
		return name
	})
}

// switches holds pairs of an old and a new type's name.
type switches map[[2]string]bool

// switchedUses finds the types that each surviving parameter, result, field,
// typedef, query and constant had and has.
func (c *comparison) switchedUses() switches {
	s := switches{}
	for _, was := range c.before.entries {
		switch now := c.after.byName[was.Name]; {
		case !c.after.has(was.Name):
		case was.constant != nil && now.constant != nil:
			s[[2]string{was.constant.Family, now.constant.Family}] = true
			for _, from := range was.rows {
				if i := slices.IndexFunc(now.rows, func(q model.Query) bool { return q.Function == from.Function }); i >= 0 {
					s.addType(from.Type, now.rows[i].Type)
				}
			}
		case was.function != nil && now.function != nil:
			s.addSignature(was.function.Signature, now.function.Signature)
		case was.typ != nil && now.typ != nil:
			s.addType(was.typ.Underlying, now.typ.Underlying)
			s.addMembers(was.typ.Fields, now.typ.Fields)
		}
	}
	return s
}

func (s switches) addType(was, now model.CType) {
	if was.Func != nil && now.Func != nil {
		s.addSignature(*was.Func, *now.Func)
	} else {
		s[[2]string{was.Base, now.Base}] = true
	}
}

func (s switches) addSignature(was, now model.Signature) {
	s.addType(was.Result, now.Result)
	s.addMembers(paramMembers(was), paramMembers(now))
}

// addMembers goes by name, and by place for what has none.
func (s switches) addMembers(was, now []model.Field) {
	types := make(map[string]model.CType, len(now))
	for j, m := range now {
		types[label(now, j)] = m.Type
	}
	for i, m := range was {
		s.addType(m.Type, types[label(was, i)])
	}
}
