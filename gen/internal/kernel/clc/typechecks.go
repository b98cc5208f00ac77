package clc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/kernel"
)

// element returns the type of the innermost elements of an array, and any other type as it is.
func element(t *kernel.Type) *kernel.Type {
	for t != nil && t.Kind == kernel.Array {
		t = t.Elem
	}
	return t
}

// isAddedNumber reports whether t is a number type that OpenCL C has and C lacks. A driver may
// define its name as a macro, so the preamble cannot undo a macro of the user's, and the type needs a check.
func isAddedNumber(t *kernel.Type) bool {
	return builtinNames[t] == t.Name && builtins[t.Name].standIn != "" && t.Name != "bool"
}

// list notes that t, and the named types within it, need a check.
func (c *checker) list(t *kernel.Type, always bool) {
	if t = element(t); t == nil || builtinNames[t] != "" && !isAddedNumber(t) {
		return
	}
	_, known := c.listed[t]
	if known && (c.always[t] || !always) {
		return
	}
	c.always[t] = always
	for _, m := range t.Members {
		c.list(m.Type, always)
	}
	if !known {
		if c.listed[t] = len(c.order); t.Name != "" {
			c.order = append(c.order, t)
		}
	}
}

// A type that only some devices may have is checked once a kernel or another type has defined its marker.
func (c *checker) typeMarker(t *kernel.Type) string {
	return fmt.Sprintf("%s_uses_%d", csyntax.Reserved, c.listed[t])
}

// require turns on the check of a type, in the branch that the checks are in.
func (c *checker) require(t *kernel.Type) {
	if t = element(t); t != nil && !c.always[t] && (c.converter.named[t].spelling != "" || isAddedNumber(t)) {
		c.printf("#define %s", c.typeMarker(t))
	}
}

func (c *checker) layout(t *kernel.Type) {
	if !c.always[t] {
		c.printf("#ifdef %s", c.typeMarker(t))
		defer c.printf("#endif")
	}
	if isAddedNumber(t) {
		c.number(t)
		return
	}
	named := c.converter.named[t]
	c.explain(named.site, "the Go code expects %s to have %d bytes", named.spelling, t.Size)
	c.assert(fmt.Sprintf("sizeof(%s) == %d", named.spelling, t.Size))
	c.enum(named, named.spelling, named.spelling, t)
	c.members(named, "", 0, t, map[*kernel.Type]string{})
	c.memberCount(named, position{}, t, map[*kernel.Type]bool{})
}

// number checks that a name such as half or float4 still has the language's meaning.
func (c *checker) number(t *kernel.Type) {
	scalar, spelled := t, t.Name
	if t.Kind == kernel.Vector {
		scalar, spelled = t.Elem, typeOf("(*("+t.Name+" *)0).x")
	}
	is := func(other string) string { return sameType(spelled, other) }
	kind := is(cmp.Or(builtins[scalar.Name].standIn, scalar.Name))
	switch scalar.Name {
	case "half": // C has no other name for it
		kind = fmt.Sprintf("(sizeof(%s) == 2) & !%s & !%s", spelled, is("short"), is("unsigned short"))
	case "char":
		kind += " | " + is("signed char")
	}
	c.explain(cpp.Site{File: &c.main.File, Line: 1}, "the Go code expects %s to be OpenCL's own type", t.Name)
	c.assert(fmt.Sprintf("sizeof(%s) == %d", t.Name, t.Size), kind)
}

// enum checks an enum, which the message calls by a name and C by a spelling. It passes over other types.
func (c *checker) enum(outer namedType, name, spelling string, t *kernel.Type) {
	if t.Kind != kernel.Enum {
		return
	}
	// An enum is compatible with the integer type that the compiler chose for it, and with no other enum.
	kind := sameType(spelling, "int")
	switch {
	case c.converter.named[t].tag != "":
		kind = sameType(spelling, "enum "+c.converter.named[t].tag)
	case !t.Number.Signed:
		kind = sameType(spelling, "unsigned int")
	case !slices.ContainsFunc(t.Enumerators, func(e kernel.Enumerator) bool { return e.Value < 0 }):
		kind += " | " + sameType(spelling, "unsigned int")
	}
	c.explain(outer.site, "the Go code expects %s to be the enum that has %s", name, t.Enumerators[0].Name)
	c.assert(kind)
	for _, e := range t.Enumerators {
		c.explain(outer.site, "the Go code expects %s to be %d", e.Name, e.Value)
		c.assert(fmt.Sprintf("%s == %d", e.Name, e.Value), fmt.Sprintf("(%s > 0) == %d", e.Name, asInt(e.Value > 0)))
	}
}

// members checks the members of a type that lies at a path within a named one.
// One declaration may give several members a type with no name, and seen spells each such type by its first member.
func (c *checker) members(outer namedType, path string, offset int, t *kernel.Type, seen map[*kernel.Type]string) {
	for _, m := range t.Members {
		if c.isFull() {
			return
		}
		if m.Name == "" {
			c.members(outer, path, offset+m.Offset, m.Type, seen)
			continue
		}
		value, name, inner := fmt.Sprintf("((%s *)0)->", outer.spelling), path+m.Name, m.Type
		c.explain(outer.site, "the Go code expects %s of %s to be %s at offset %d", name, outer.spelling,
			cmp.Or(c.converter.spell(m.Type, ""), fmt.Sprintf("%d bytes", m.Type.Size)), offset+m.Offset)
		tests := []string{fmt.Sprintf("__builtin_offsetof(%s, %s) == %d", outer.spelling, name, offset+m.Offset)}
		for ; inner.Kind == kernel.Array; inner, name = inner.Elem, name+"[0]" {
			tests = append(tests, fmt.Sprintf("sizeof(%s%s) == %d", value, name, inner.Size))
		}
		tests = append(tests, fmt.Sprintf("sizeof(%s%s) == %d", value, name, inner.Size))
		spelled := cmp.Or(c.converter.spell(inner, ""), seen[inner])
		if spelled != "" {
			tests = append(tests, sameType(typeOf(value+name), spelled))
		}
		c.assert(tests...)
		if c.require(inner); spelled == "" {
			seen[inner] = typeOf(value + name)
			c.enum(outer, name+" of "+outer.spelling, seen[inner], inner)
			c.members(outer, name+".", offset+m.Offset, inner, seen)
		}
	}
}

// position is a place in the initializer of a named type.
type position struct {
	designator string
	later      string // a value for each member that follows, in all the structs around it
	hasRoom    bool   // a type around it has padding
}

// memberCount checks that no further member hides in padding, where it would change no size and no offset.
// An initializer gives the first element of an array a value for each member, and then one value more. That one starts
// a second element, unless a further member takes it.
func (c *checker) memberCount(outer namedType, at position, t *kernel.Type, seen map[*kernel.Type]bool) {
	if seen[t] || c.isFull() {
		return
	}
	seen[t] = true
	var values strings.Builder
	used := 0
	for _, m := range t.Members {
		if used += m.Type.Size; t.Kind == kernel.Struct {
			values.WriteString(", " + zeroOf(m.Type))
		}
	}
	rest := values.String() + at.later
	for i, m := range t.Members {
		if t.Kind == kernel.Struct {
			rest = rest[len(", "+zeroOf(m.Type)):]
		}
		within, inner := position{at.designator, rest, at.hasRoom || used != t.Size}, m.Type
		if m.Name != "" {
			within.designator += "." + m.Name
		}
		if i == 0 && m.Name != "" && within.hasRoom {
			// A typedef may be aligned to more than its size, and then has no arrays of its own.
			holder := fmt.Sprintf("%s_holder_%d", csyntax.Reserved, c.count)
			c.printf("typedef struct { %s %s; } %[2]s;", outer.spelling, holder)
			c.explain(outer.site, "the Go code expects %s to have no further member", outer.spelling)
			c.assert(fmt.Sprintf("sizeof((%s[]){[0].%[1]s%s = %s%s, {}}) == 2 * sizeof(%[1]s)",
				holder, within.designator, zeroOf(m.Type), rest))
		}
		for ; inner.Kind == kernel.Array; inner = inner.Elem {
			within.designator += fmt.Sprintf("[%d]", inner.Len-1)
		}
		if inner.Name == "" {
			c.memberCount(outer, within, inner, seen)
		}
	}
}

// zeroOf returns an initializer that fills one member of a type. A vector would refuse {0}.
func zeroOf(t *kernel.Type) string {
	if t.Kind == kernel.Scalar || t.Kind == kernel.Enum {
		return "0"
	}
	return "{}"
}
