package bind

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

// bindGeneric gives the variants of a source one generic type, or reports why they can have none.
func (b *binder) bindGeneric(f *family) {
	first := f.sources[0]
	g := &Generic{Program: Program{Name: f.name, SourceName: sourceName(first)}, TypeParam: "T", Variants: f.programs}
	if b.types[g.Name] != nil || b.types["Build"+g.Name] != nil {
		g.Name += "Program"
	}
	for b.names[g.TypeParam] != nil { // it would hide a type of the package
		g.TypeParam += "_"
	}
	g.Build = "Build" + g.Name
	names := []string{g.Name, g.Build}
	if tuning := f.programs[0].Tuning; tuning != nil {
		g.Tuning = newTuning(&g.Program, tuning.Params)
		names = append(names, g.Tuning.Build)
	}
	err := g.unifyMethods(f)
	if at := slices.IndexFunc(names, func(name string) bool { return b.names[name] != nil }); at >= 0 {
		err = fmt.Errorf("%s has the name %s", b.names[names[at]][0], names[at])
	}
	if err != nil {
		message := fmt.Sprintf("there is no generic %s[T], because %v", g.Name, err)
		b.report(model.Finding{Kind: model.Notice, Name: g.Name, Pos: model.Pos{File: first.Path, Line: 1}, Message: message})
		return
	}
	g.setDocs()
	var choices []string
	for i, variant := range g.Variants {
		choices = append(choices, "["+variant.Name+"] for "+g.Types[i].String())
	}
	g.Doc = append(g.Doc, "", g.TypeParam+" chooses the variant: "+strings.Join(choices, ", ")+".")
	b.claimForProgram(first.Path, names...)
	f.programs[0].Generic = g
}

// unifyMethods sets the methods and the types.
func (g *Generic) unifyMethods(f *family) error {
	first := g.Variants[0]
	if len(g.Variants) == 1 {
		return errors.New("there is only one variant")
	}
	for _, other := range g.Variants[1:] {
		if !slices.EqualFunc(first.Methods, other.Methods, sameApartFromTypes) {
			return fmt.Errorf("%s and %s differ in their kernels, or in the parameters of those", first.Name, other.Name)
		}
	}
	for i, m := range first.Methods {
		m.Doc, m.Params = kernelDoc(m.Name, f.sources[0].Kernels[i], true), slices.Clone(m.Params)
		for j, param := range m.Params {
			types := each(g.Variants, func(p *Program) gocode.Type { return p.Methods[i].Params[j].Type })
			var err error
			if m.Params[j].Type, err = g.unify(types); err != nil {
				return fmt.Errorf("the variants differ in more than one type: the parameter %s of %s %w",
					param.C.Name, m.Kernel, err)
			}
		}
		g.Methods = append(g.Methods, m)
	}
	if g.Types == nil {
		return errors.New("the kernels have the same Go types in all variants")
	}
	for i, t := range g.Types {
		if at := slices.IndexFunc(g.Types[:i], func(other gocode.Type) bool { return isSameType(t, other) }); at >= 0 {
			return fmt.Errorf("both %s and %s would have %s for T", g.Variants[at].Name, g.Variants[i].Name, t)
		}
	}
	return nil
}

func sameApartFromTypes(a, b Method) bool {
	return a.Name == b.Name && slices.EqualFunc(a.Params, b.Params, func(a, b Param) bool {
		return a.C.Name == b.C.Name && a.Wrapper == b.Wrapper && a.C.Passing == b.C.Passing && a.C.Image == b.C.Image
	})
}

// unify takes a type from each variant, and returns it with the type parameter in place of the part that differs.
func (g *Generic) unify(types []gocode.Type) (gocode.Type, error) {
	t := types[0]
	all := func(holds func(gocode.Type) bool) bool { return !slices.Contains(each(types, holds), false) }
	var err error
	switch {
	case all(func(other gocode.Type) bool { return isSameType(t, other) }):
	case all(func(other gocode.Type) bool { return other.Elem != nil && other.Kind == t.Kind && other.Len == t.Len }):
		t.Elem = new(gocode.Type)
		*t.Elem, err = g.unify(each(types, func(t gocode.Type) gocode.Type { return *t.Elem }))
	case all(func(other gocode.Type) bool { return len(other.Args) == 1 && other.Name == t.Name }):
		t.Args = make([]gocode.Type, 1)
		t.Args[0], err = g.unify(each(types, func(t gocode.Type) gocode.Type { return t.Args[0] }))
	case g.Types == nil || slices.EqualFunc(g.Types, types, isSameType):
		g.Types, t = types, gocode.Name(g.TypeParam)
	default:
		spell := func(types []gocode.Type) string { return strings.Join(each(types, gocode.Type.String), " or ") }
		err = fmt.Errorf("has %s, and an earlier one has %s", spell(types), spell(g.Types))
	}
	return t, err
}

var vectorOfThree = regexp.MustCompile(`^((Uc|C)har|(Us|S)hort|(Ui|I)nt|(Ul|L)ong|Half|Float|Double)3$`)

// isSameType knows the aliases: a byte is a uint8, and the binding's vector of three is its vector of four.
func isSameType(a, b gocode.Type) bool {
	if a.Elem != nil && b.Elem != nil {
		return a.Kind == b.Kind && a.Len == b.Len && isSameType(*a.Elem, *b.Elem)
	}
	resolve := func(t gocode.Type) gocode.Type {
		if t.Name = vectorOfThree.ReplaceAllString(t.Name, "${1}4"); t.Equal(gocode.Byte) {
			return gocode.Name("uint8")
		}
		return t
	}
	return resolve(a).Equal(resolve(b))
}

func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, item := range all {
		converted[i] = convert(item)
	}
	return converted
}
