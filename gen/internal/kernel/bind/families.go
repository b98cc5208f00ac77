package bind

import (
	"go/constant"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
)

// family is the variants of one source, or a program that has no variants.
type family struct {
	name     string
	sources  []*kernel.Program
	programs []*Program
}

// bindFamilies adds the parameters and the generic types.
func (b *binder) bindFamilies(sources []*kernel.Program) {
	var families []*family
	for i, source := range sources {
		name := b.familyName(source)
		at := slices.IndexFunc(families, func(f *family) bool { return f.name == name && f.sources[0].Scope == source.Scope })
		if at < 0 {
			at, families = len(families), append(families, &family{name: name})
		}
		f := families[at]
		f.sources, f.programs = append(f.sources, source), append(f.programs, &b.Programs[i])
	}
	for _, f := range families {
		if slices.ContainsFunc(f.sources, func(s *kernel.Program) bool { return len(s.Tunables) > 0 }) {
			name := f.name
			isSplit := slices.ContainsFunc(families, func(other *family) bool { return other != f && other.name == name })
			if isSplit && f.sources[0].Scope != (kernel.Scope{}) { // no build need have the other's struct
				name = b.programName(f.sources[0])
			}
			b.bindParams(f, name)
		}
	}
	for _, f := range families {
		if slices.ContainsFunc(f.sources, func(s *kernel.Program) bool { return s.Variant != "" }) {
			b.bindGeneric(f)
		}
	}
}

// bindParams gives a family its struct of parameters, and each of its programs a Tuning.
func (b *binder) bindParams(f *family, name string) {
	params := &ParamsStruct{Name: name + "Params", Fields: b.paramsFields(f)}
	if b.types[params.Name] != nil { // a file blur.cl may well have a struct blur_params
		params.Name = name + "ProgramParams"
	}
	params.Doc = []string{params.Name + " holds the macros of " + sourceName(f.sources[0]) +
		" that are chosen when it is built."}
	b.claimForProgram(f.sources[0].Path, params.Name)
	for i, p := range f.programs {
		p.Tuning = newTuning(p, params.Name)
		for _, field := range params.Fields {
			for _, t := range f.sources[i].Tunables {
				if t.Name == field.Macro {
					p.Tuning.Values = append(p.Tuning.Values, Tunable{Field: field.Name, C: t, Default: literal(t.Value)})
				}
			}
		}
		b.claimForProgram(f.sources[i].Path, p.Tuning.Build)
		p.freeParamsMethod()
	}
	b.bindDefaults(f, params)
	f.programs[0].Params = params
}

func newTuning(p *Program, params string) *Tuning {
	build := p.Build + "With"
	return &Tuning{Params: params, Build: build, BuildDoc: []string{build + " is [" + p.Build + "] with other parameters " +
		"than the default ones.", "A value that would change a kernel's parameters or a type's layout fails the build."}}
}

// freeParamsMethod renames a kernel's method that has the name of the one that returns the parameters.
func (p *Program) freeParamsMethod() {
	names := claims{}
	for _, m := range p.Methods {
		names.add(m.Name, m.Kernel)
	}
	for i := range p.Methods {
		if m := &p.Methods[i]; m.Name == ParamsMethod {
			m.Name = names.take(ParamsMethod+"Kernel", m.Kernel)
			m.Doc[0] = m.Name + strings.TrimPrefix(m.Doc[0], ParamsMethod)
		}
	}
}

func (b *binder) paramsFields(f *family) (fields []ParamsField) {
	types, names := map[string]gocode.Type{}, claims{}
	for _, source := range f.sources {
		for _, t := range source.Tunables {
			goType := gocode.Int
			if t.Value.Kind() == constant.Float {
				goType = gocode.Float64
			}
			if earlier, ok := types[t.Name]; !ok {
				fields = append(fields, ParamsField{gocode.Field{Name: b.exportedName(t.Name), Type: goType}, t.Name})
				names.add(b.exportedName(t.Name), t.Name)
			} else if !earlier.Equal(goType) {
				b.errs = append(b.errs, t.Pos.Errorf("the parameter %s of %s is an integer in one variant and not in another; "+
					"write all of its defaults with a decimal point, or none", t.Name, sourceName(source)))
			}
			types[t.Name] = goType
		}
	}
	for i, field := range fields {
		if names.isContested(field.Name) {
			fields[i].Name = names.take(spelledOut(memberPrefix, field.Macro), field.Macro)
		}
	}
	return fields
}

// bindDefaults declares one function for the default values, or one for each variant if they differ.
func (b *binder) bindDefaults(f *family, params *ParamsStruct) {
	differ := slices.ContainsFunc(f.programs, func(p *Program) bool {
		return !slices.EqualFunc(p.Tuning.Values, f.programs[0].Tuning.Values, func(a, b Tunable) bool {
			return a.Field == b.Field && a.Default == b.Default
		})
	})
	for i, p := range f.programs {
		name, owner := "Default"+params.Name, sourceName(f.sources[i])
		if differ {
			name, owner = "Default"+p.Name+"Params", p.SourceName
		}
		if p.Tuning.Defaults = name; differ || i == 0 {
			doc := []string{name + " returns the values that " + owner + " has unless others are chosen."}
			params.Defaults = append(params.Defaults, Defaults{name, doc, p.Tuning.Values})
			b.claimForProgram(f.sources[i].Path, name)
		}
	}
}
