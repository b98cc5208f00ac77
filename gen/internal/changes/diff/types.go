package diff

import (
	"slices"
	"strconv"

	"github.com/clbind/clbind/gen/internal/model"
)

func (c *comparison) types(was, now *model.Type) delta {
	var d delta
	switch {
	case was.Kind != now.Kind:
		from, to := c.before.underlyingDefinition(was), c.after.underlyingDefinition(now)
		if from.Kind != to.Kind || from.Kind == model.Typedef {
			return delta{differs: true, breaking: true, behavior: true}
		}
		d = c.types(from, to)
		d.differs = true
	case was.Kind == model.Struct:
		return c.structs(was, now)
	case was.Underlying.String() == now.Underlying.String():
	case c.compatible(was.Underlying, now.Underlying):
		d.note(became("same meaning", was.Underlying.String(), now.Underlying.String()))
	default:
		d.differs, d.breaking = true, true
		d.behavior = !isPointer(c.before.types.Resolve(was.Underlying)) || !isPointer(c.after.types.Resolve(now.Underlying))
	}
	return d
}

// underlyingDefinition returns the struct, handle or vector that a typedef stands for, under the
// typedef's name. A renamed type stays as such a typedef.
func (x *index) underlyingDefinition(t *model.Type) *model.Type {
	resolved := x.types.Resolve(model.CType{Base: t.Name})
	if !resolved.IsNamed() || x.types[resolved.Base] == nil {
		return t
	}
	definition := *x.types[resolved.Base]
	definition.Name = t.Name
	return &definition
}

func isPointer(t model.CType) bool { return t.Func != nil || t.Pointers > 0 && t.Len == 0 }

func (c *comparison) structs(was, now *model.Type) delta {
	var d delta
	match := c.match(was.Fields, now.Fields)
	c.members(&d, "field", was.Fields, now.Fields, match)
	for i, j := range match {
		if j < 0 {
			continue
		}
		f := now.Fields[j]
		switch {
		case !c.compatible(was.Fields[i].Type, f.Type):
			d.behavior = true
		case c.holdsNewLayout(was.Fields[i].Type, f.Type):
			d.behavior = true
			d.breaks("field " + f.Name + ": its type " + f.Type.Base + " changed")
		}
		if was.Fields[i].Overlaps != f.Overlaps {
			d.behavior = true
			d.breaks("field " + f.Name + " joined or left a union")
		}
	}
	if note := c.resized(was.Name); note != "" {
		d.behavior = true
		d.breaks(note)
	} else if !d.behavior && c.shifted(was.Name, match) {
		d.behavior = true
		d.breaks("fields have other offsets")
	}
	return d
}

// holdsNewLayout reports whether two compatible types hold, by value, a type whose own layout changed.
func (c *comparison) holdsNewLayout(was, now model.CType) bool {
	if was.Base != now.Base {
		was, now = c.before.types.Resolve(was), c.after.types.Resolve(now)
	}
	return was.Base == now.Base && now.Pointers == 0 && c.hasNewLayout(now.Base)
}

// hasNewLayout reports whether the bytes of a type that both sides have mean something else now.
func (c *comparison) hasNewLayout(name string) bool {
	was, now := c.before.types[name], c.after.types[name]
	if was == nil || now == nil {
		return false
	}
	isNew, known := c.newLayouts[name]
	if !known {
		isNew = c.types(was, now).behavior || c.holdsNewLayout(was.Underlying, now.Underlying)
		c.newLayouts[name] = isNew
	}
	return isNew
}

// resized words the first change of size or alignment on any target.
func (c *comparison) resized(name string) string {
	for i, target := range model.Targets {
		was, now := c.layouts(i, name)
		where := ""
		if target != model.Target64 {
			where = " on 32-bit targets"
		}
		if was.Size != now.Size {
			return became("size"+where, strconv.Itoa(was.Size), strconv.Itoa(now.Size)+" bytes")
		}
		if was.Align != now.Align {
			return became("alignment"+where, strconv.Itoa(was.Align), strconv.Itoa(now.Align)+" bytes")
		}
	}
	return ""
}

func (c *comparison) shifted(name string, match []int) bool {
	for target := range model.Targets {
		was, now := c.layouts(target, name)
		for i, j := range match {
			if j >= 0 && was.Offsets[i] != now.Offsets[j] {
				return true
			}
		}
	}
	return false
}

func (c *comparison) layouts(target int, name string) (was, now model.Layout) {
	t := model.CType{Base: name}
	return c.before.layouts[target].Of(t), c.after.layouts[target].Of(t)
}

// interchangeable reports whether C code written for was still builds against
// now. It does not if it names a type that is gone, whatever took its place.
func (c *comparison) interchangeable(was, now model.CType) bool {
	return c.compatible(was, now) && !slices.ContainsFunc(was.Bases(), func(base string) bool {
		return c.before.types[base] != nil && !c.after.has(base)
	})
}

// compatible reports whether now means what was did, but for an added const.
// A name means itself: a change to its definition is a finding of its own.
func (c *comparison) compatible(was, now model.CType) bool {
	if !was.IsNamed() || !now.IsNamed() {
		return c.compatibleResolved(was, now)
	}
	if was.Base == now.Base {
		return true
	}
	pair := [2]string{was.Base, now.Base}
	same, known := c.sameMeaning[pair]
	if !known {
		same = c.compatibleResolved(was, now)
		c.sameMeaning[pair] = same
	}
	return same
}

func (c *comparison) compatibleResolved(was, now model.CType) bool {
	was, now = c.before.types.Resolve(was), c.after.types.Resolve(now)
	switch {
	case was.IsZero() || now.IsZero():
		return was.IsZero() == now.IsZero()
	case was.Func != nil || now.Func != nil:
		return was.Func != nil && now.Func != nil &&
			c.compatible(was.Func.Result, now.Func.Result) && c.compatibleParams(was.Func.Params, now.Func.Params)
	case was.IsNamed() && now.IsNamed():
		return c.sameBase(was.Base, now.Base)
	case was.IsNamed() || now.IsNamed() || was.Len != now.Len || was.Const && !now.Const:
		return false
	}
	return c.compatible(was.Elem(), now.Elem())
}

// sameBase compares two types that are no typedefs. They may be one kind of number, or one type that was renamed.
func (c *comparison) sameBase(was, now string) bool {
	from, wasNumber := model.Primitives[was]
	to, isNumber := model.Primitives[now]
	isTypedefNow := !wasNumber && !isNumber && c.after.types.Resolve(model.CType{Base: was}).Is(now, 0)
	return was == now || c.replaced[was] == now || isTypedefNow || wasNumber && isNumber && from == to
}

func (c *comparison) compatibleParams(was, now []model.Param) bool {
	return slices.EqualFunc(was, now, func(x, y model.Param) bool { return c.compatible(x.Type, y.Type) })
}
