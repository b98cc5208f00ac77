package carry

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// gatherTypes fills f.types. Which of the lost ones stay is settled last, by keepTypes.
func (f *forward) gatherTypes() {
	f.types = model.Index(f.next.Types)
	var lost []*model.Type
	for _, t := range f.before.Types {
		if isFreshLoss := t.InHeaders(); f.retire(&t.Decl) {
			// A renamed struct or handle lives on as a typedef of its new name, which is a Go alias.
			if isFreshLoss && t.Replacement != "" && t.Kind != model.Typedef {
				t = model.Type{Decl: t.Decl, Kind: model.Typedef, Underlying: model.CType{Base: t.Replacement}}
			}
			f.types[t.Name], lost = &t, append(lost, &t)
		}
	}
	f.dropUnwritable(lost)
	for _, t := range lost {
		// No cycle can form: a replacement is a new type, and those mention no lost one.
		if f.canAlias(t, t.Replacement) {
			t.Alias = t.Replacement
		} else if !f.canAlias(t, t.Alias) {
			t.Alias = ""
		}
	}
}

// dropUnwritable forgets the lost types that the new ones leave without a
// valid definition, and those built on them.
func (f *forward) dropUnwritable(lost []*model.Type) {
	layouts := model.NewLayouts(f.types, model.Target64)
	users := map[string][]*model.Type{}
	var doomed []*model.Type
	for _, t := range lost {
		definition := *t
		definition.Alias = ""
		bases := definition.Bases()
		for _, base := range bases {
			users[base] = append(users[base], t)
		}
		_, ofNumbers := f.types.Primitive(t.Underlying.Elem())
		sizeless := slices.ContainsFunc(t.Fields, func(field model.Field) bool { return layouts.Of(field.Type).Size == 0 })
		if sizeless || t.Kind == model.Vector && !ofNumbers || !f.declaresAll(bases) {
			doomed = append(doomed, t)
		}
	}
	for i := 0; i < len(doomed); i++ {
		if name := doomed[i].Name; f.types[name] != nil {
			delete(f.types, name)
			doomed = append(doomed, users[name]...)
		}
	}
}

// canAlias reports whether t can share a Go type with target: both are
// typedefs of the same thing.
func (f *forward) canAlias(t *model.Type, target string) bool {
	other := f.types[target]
	if other == nil || other.Kind != model.Typedef || t.Kind != model.Typedef {
		return false
	}
	if p, ok := f.types.Primitive(t.Underlying); ok {
		q, ok := f.types.Primitive(other.Underlying)
		return ok && p == q
	}
	return f.types.Resolve(t.Underlying).String() == f.types.Resolve(other.Underlying).String()
}

// keepTypes puts into the default package the types that were there, and all
// that a retired name needs.
func (f *forward) keepTypes() {
	needed := f.typesInUse()
	seen := map[string]bool{}
	var lost []model.Type
	for i := 0; i < len(needed); i++ {
		t := f.types[needed[i]]
		if t == nil || seen[t.Name] {
			continue
		}
		seen[t.Name] = true
		holdInDefault(&t.Decl)
		if f.declared[t.Name] == nil {
			lost = append(lost, *t)
		}
		if t.Retired {
			needed = append(needed, t.Bases()...)
		}
	}
	f.next.Types = append(f.next.Types, lost...)
}

func (f *forward) typesInUse() []string {
	var names []string
	for _, t := range f.before.Types {
		if t.InDefaultPackage() {
			names = append(names, t.Name)
		}
	}
	for _, fn := range f.next.Functions {
		if fn.Retired {
			names = append(names, fn.Bases()...)
		}
	}
	for _, c := range f.next.Constants {
		if c.Retired || c.FamilyKept {
			names = append(names, c.Family)
		}
	}
	constants, functions := model.Index(f.next.Constants), model.Index(f.next.Functions)
	for _, q := range f.next.Queries {
		if c := constants[q.Name]; c.Retired || functions[q.Function].Retired && c.InDefaultPackage() || f.isLostType(q.Type.Base) {
			names = append(names, q.Bases()...)
		}
	}
	return names
}

func (f *forward) declaresAll(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !f.types.Declares(name) })
}

func (f *forward) isLostType(name string) bool {
	t := f.types[name]
	return t != nil && !t.InHeaders()
}
