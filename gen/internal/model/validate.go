package model

import (
	"cmp"
	"slices"
)

// maxTypeDepth bounds chains of typedefs and nested structs.
const maxTypeDepth = 100

// Validate checks what later stages rely on: names are unique, every name that
// is mentioned is declared, and no type contains itself.
func (a *API) Validate() error {
	// An extension's name is no C name, so a declaration may have it too.
	if err := cmp.Or(requireUnique(a.Extensions), requireUnique(a.Entries())); err != nil {
		return err
	}
	types := Types(Index(a.Types))
	if err := a.validateTypes(types); err != nil {
		return err
	}
	for _, f := range a.Functions {
		if err := types.requireDeclared(f.Decl, f.Bases()); err != nil {
			return err
		}
		if f.BoundAs != nil && len(f.BoundAs.Params) != len(f.Params) {
			return f.Pos.Errorf("%s is bound as a function with another number of parameters", f.Name)
		}
	}
	for _, c := range a.Constants {
		if c.Family != "" && !types.Holds(c.Family, c) {
			return c.Pos.Errorf("%s: %s cannot be its family: that is no integer type that holds %s", c.Name, c.Family, c.Value)
		}
		if c.Value32 != "" && (!c.Value.IsInteger() || !c.Value32.IsInteger()) {
			return c.Pos.Errorf("%s: only an integer can depend on the word size", c.Name)
		}
	}
	return a.validateQueries(types)
}

func requireUnique[D Declared](decls []D) error {
	seen := map[string]Pos{}
	for i := range decls {
		d := decls[i].Declaration()
		if first, twice := seen[d.Name]; twice {
			return d.Pos.Errorf("%s is declared twice; the other is at %s", d.Name, first)
		}
		seen[d.Name] = d.Pos
	}
	return nil
}

func (a *API) validateTypes(types Types) error {
	depths := map[string]int{}
	for _, t := range a.Types {
		if _, primitive := Primitives[t.Name]; primitive || t.Name == "void" {
			return t.Pos.Errorf("%s is a type of C itself and cannot be declared", t.Name)
		}
		if err := types.requireDeclared(t.Decl, t.Bases()); err != nil {
			return err
		}
		if types.depth(t.Name, depths, 0) > maxTypeDepth {
			return t.Pos.Errorf("%s contains itself, or types nested over %d deep", t.Name, maxTypeDepth)
		}
	}
	layouts := NewLayouts(types, Target64)
	for _, t := range a.Types {
		if err := types.validateDefinition(t, layouts); err != nil {
			return err
		}
	}
	return nil
}

// depth measures how deep name's definition nests, or gives up past the limit.
// A struct may point to itself, so pointers in fields are not followed.
func (ts Types) depth(name string, known map[string]int, above int) int {
	t := ts[name]
	if d, ok := known[name]; ok || t == nil {
		return d
	}
	if above > maxTypeDepth {
		return above
	}
	known[name] = maxTypeDepth + 1 // what a cycle will find
	held := *t
	held.Fields = slices.DeleteFunc(slices.Clone(t.Fields), func(f Field) bool { return f.Type.Pointers > 0 || f.Type.Func != nil })
	deepest := 0
	for _, base := range held.Bases() {
		deepest = max(deepest, ts.depth(base, known, above+1))
	}
	known[name] = deepest + 1
	return deepest + 1
}

func (ts Types) validateDefinition(t Type, layouts *Layouts) error {
	if t.Kind == Vector {
		if _, ok := ts.Primitive(t.Underlying.Elem()); !ok || t.Underlying.Len <= 0 {
			return t.Pos.Errorf("%s: a vector must be a fixed array of numbers, not %s", t.Name, t.Underlying)
		}
	}
	if t.Alias != "" && (t.Kind != Typedef || ts[t.Alias] == nil || ts[t.Alias].Kind != Typedef) {
		return t.Pos.Errorf("%s: a typedef can only be an alias of a typedef, and nothing else of anything", t.Name)
	}
	if t.Kind == Struct && len(t.Fields) == 0 {
		return t.Pos.Errorf("%s is a struct with no fields", t.Name)
	}
	for _, f := range t.Fields {
		if layouts.Of(f.Type).Size == 0 {
			return t.Pos.Errorf("%s: field %s has type %s, which has no size", t.Name, f.Name, f.Type)
		}
	}
	if layouts.Of(CType{Base: t.Name}).Size >= maxSize {
		return t.Pos.Errorf("%s takes %d MiB or more", t.Name, maxSize>>20)
	}
	return nil
}

func (a *API) validateQueries(types Types) error {
	constants, functions := Index(a.Constants), Index(a.Functions)
	seen := map[[2]string]bool{}
	for _, q := range a.Queries {
		c, f := constants[q.Name], functions[q.Function]
		switch {
		case c == nil && f == nil:
			return Pos{}.Errorf("query %s: neither it nor %s is declared", q.Name, q.Function)
		case c == nil:
			return f.Pos.Errorf("%s has the query %s, which is no constant", f.Name, q.Name)
		case f == nil || f.QueryParam() < 0:
			return c.Pos.Errorf("%s is a query of %s, which is no info function", q.Name, q.Function)
		case seen[[2]string{q.Function, q.Name}]:
			return c.Pos.Errorf("%s is a query of %s twice", q.Name, q.Function)
		case !c.FitsQuery():
			return c.Pos.Errorf("%s is a query, but %s is no 32-bit unsigned number", q.Name, c.Value)
		}
		seen[[2]string{q.Function, q.Name}] = true
		if err := types.requireDeclared(c.Decl, q.Bases()); err != nil {
			return err
		}
	}
	return nil
}

// Declares reports whether name is a type: void, a primitive or one of ts.
func (ts Types) Declares(name string) bool {
	_, primitive := Primitives[name]
	return primitive || name == "void" || ts[name] != nil
}

func (ts Types) requireDeclared(user Decl, names []string) error {
	for _, name := range names {
		if !ts.Declares(name) {
			return user.Pos.Errorf("%s uses the type %s, which is not declared", user.Name, name)
		}
	}
	return nil
}

// Holds reports whether family is ErrorFamily or an integer typedef, and has
// room for the constant on every target.
func (ts Types) Holds(family string, c Constant) bool {
	p, ok := ts.Primitive(CType{Base: family})
	if family == ErrorFamily {
		p = Primitives["int"]
	} else if !ok || p.Float || ts[family] == nil {
		return false
	}
	size64, size32 := cmp.Or(p.Size, Target64.WordSize), cmp.Or(p.Size, Target386.WordSize)
	return fits(c.Value, size64, p.Signed) && fits(cmp.Or(c.Value32, c.Value), size32, p.Signed)
}

func fits(v Value, size int, signed bool) bool {
	unused := 64 - 8*size
	if signed {
		n, ok := v.Int()
		return ok && n<<unused>>unused == n
	}
	n, ok := v.Uint()
	return ok && n<<unused>>unused == n
}
