package bind

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

func (b *binder) bindTypes() {
	b.renameFields()
	for _, t := range b.api.Types {
		if target := b.types.Resolve(t.Underlying); t.Kind == model.Typedef && target.IsNamed() {
			b.typeAliases[target.Base] = append(b.typeAliases[target.Base], b.typeName(t.Name))
		}
		for _, slot := range model.Slots(t.Fields) {
			if len(slot) > 1 {
				b.markOverlaid(slot[0].Type)
			}
		}
	}
	names := b.valueNames()
	b.Package.Errors = names[model.ErrorFamily]
	for i := range b.api.Types {
		t := &b.api.Types[i]
		if _, isPrimitive := model.Primitives[t.Underlying.Base]; isPrimitive && t.Kind == model.Typedef && t.Header == platformHeader {
			b.bindScalar(t)
		}
		switch self := (model.CType{Base: t.Name}); {
		case !b.hasSize(self):
		case b.isProvided(t.Name) || b.isTransparent(t):
			b.Exports[t.Name] = gocode.Export{Name: b.memoryType(self).String(), Type: b.memoryType(self)}
		case t.Kind == model.Handle:
			b.bindHandle(t)
		case t.Kind == model.Struct:
			b.bindStruct(b.types[t.Name])
		case b.kind(self) == model.Vector:
			b.Package.Vectors = append(b.Package.Vectors, b.typedef(t, nil))
		default:
			b.Package.Typedefs = append(b.Package.Typedefs, b.typedef(t, names[t.Name]))
		}
	}
	// Another name for a struct or a handle is an alias, and has that type's fields.
	for _, t := range b.api.Types {
		if self := (model.CType{Base: t.Name}); b.kind(self) == model.Struct || b.kind(self) == model.Handle {
			b.Exports[t.Name] = gocode.Export{Name: b.Exports[t.Name].Name, Type: b.Exports[b.types.Resolve(self).Base].Type}
		}
	}
}

func (b *binder) typedef(t *model.Type, names []Named) Typedef {
	name := b.typeName(t.Name)
	def := Typedef{Decl: b.decl(name, "is", t.Decl), Underlying: b.underlyingType(t.Underlying)}
	export := gocode.Export{Name: name, Type: def.Underlying} // an alias of a type with the same underlying one breaks nothing
	if b.isBitfield(b.types.Root(t.Name)) {
		export.Methods = []string{"Has"}
	}
	if b.isExtensionHandle(t.Underlying) {
		def.Underlying = b.valueType(t.Underlying)
	}
	switch p, isNumber := b.types.Primitive(t.Underlying); {
	case t.Alias != "":
		def.IsAlias, def.Underlying = true, b.valueType(model.CType{Base: t.Alias})
	case t.Kind == model.Typedef && b.kind(t.Underlying) != "":
		def.IsAlias = true
	case isNumber && !p.Float:
		def.IsBitfield = b.isBitfield(t.Name)
		if def.Names = names; def.IsBitfield || len(names) > 0 {
			def.NamesVar = "namesOf" + name
			b.namesVars[name] = def.NamesVar
		}
	}
	if b.export(export, t.Decl); def.IsAlias {
		b.Aliases[name] = def.Underlying
	}
	return def
}

func (b *binder) isBitfield(name string) bool {
	p, isNumber := b.types.Primitive(model.CType{Base: name})
	return isNumber && !p.Float && !p.Signed && b.types.DerivesFrom(name, "cl_bitfield")
}

// valueNames lists, for each family, the name that each value prints as. Of
// several, the current name wins over a retired one, and core over extension.
func (b *binder) valueNames() map[string][]Named {
	members := map[string][]*model.Constant{}
	for i, c := range b.api.Constants {
		if c.Family != "" && c.Value32 == "" && !strings.Contains(c.Name, "_LIST_END") { // a plain 0 is no list's end
			members[b.types.Root(c.Family)] = append(members[b.types.Root(c.Family)], &b.api.Constants[i])
		}
	}
	for _, q := range b.api.Queries {
		f := b.functions[q.Function]
		family := b.types.Root(f.Params[f.QueryParam()].Type.Base)
		if c := b.constants[q.Name]; c.Family != family && b.types.Holds(family, *c) {
			members[family] = append(members[family], c)
		}
	}
	names := make(map[string][]Named, len(members))
	for family, constants := range members {
		slices.SortFunc(constants, func(x, y *model.Constant) int {
			return cmp.Or(compareValues(x.Value, y.Value), cmp.Compare(namingRank(x.Decl), namingRank(y.Decl)),
				cmp.Compare(len(x.Name), len(y.Name)), cmp.Compare(x.Name, y.Name))
		})
		for _, c := range slices.CompactFunc(constants, func(x, y *model.Constant) bool { return x.Value == y.Value }) {
			names[family] = append(names[family], Named{c.Value, c.Name})
		}
	}
	return names
}

// namingRank orders the names of one value. The lowest is the one that the value prints as.
func namingRank(d model.Decl) int {
	switch {
	case d.Retired:
		return 3
	case !d.Origin.IsVersion():
		return 2
	case d.Deprecated != "":
		return 1
	default:
		return 0
	}
}

// compareValues orders integers of one sign by magnitude, which their canonical
// spelling does by length and then by letters.
func compareValues(x, y model.Value) int {
	return cmp.Or(cmp.Compare(y[0], x[0]), cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
}

func (b *binder) bindHandle(t *model.Type) {
	handle := Handle{Decl: b.decl(b.typeName(t.Name), "is the handle", t.Decl), HasPlatform: !t.Origin.IsVersion()}
	underlying := gocode.Uintptr
	if handle.HasPlatform {
		underlying = gocode.RecordOf(gocode.Field{Name: "Pointer", Type: gocode.Uintptr}, gocode.Field{Name: "Platform", Type: platformType})
		b.claim(handle.Name+".Pointer", t.Decl)
		b.claim(handle.Name+".Platform", t.Decl)
	}
	b.export(gocode.Export{Name: handle.Name, Type: underlying}, t.Decl)
	// A renamed handle's functions may still go by the name that is now an alias.
	for _, alias := range b.typeAliases[t.Name] {
		for _, verb := range []string{"Release", "Retain"} {
			f := b.functions["cl"+verb+alias]
			if f != nil && len(f.Params) == 1 && b.types.Resolve(f.Params[0].Type).Is(t.Name, 0) && f.Result.Is("cl_int", 0) {
				b.addLifetimeMethod(&handle, verb, f)
			}
		}
	}
	b.Package.Handles = append(b.Package.Handles, handle)
}

// addLifetimeMethod gives a handle the method Retain or Release, which calls f.
// A core handle takes only core functions, and an extension's handle only the others.
func (b *binder) addLifetimeMethod(handle *Handle, verb string, f *model.Function) {
	hasMethod := slices.ContainsFunc(handle.Methods, func(m Forwarder) bool { return m.Name == verb })
	if hasMethod || f.Origin.IsVersion() == handle.HasPlatform {
		return
	}
	b.claim(handle.Name+"."+verb, f.Decl)
	function := b.functionName(f.Name)
	method := b.decl(verb, "calls", f.Decl, "It is the same as ["+function+"].")
	handle.Methods = append(handle.Methods, Forwarder{method, function})
}

// bindScalar adds a row of traits for a scalar of cl_platform.h.
func (b *binder) bindScalar(t *model.Type) {
	p := model.Primitives[t.Underlying.Base]
	if p.Size == 0 || !t.Underlying.IsNamed() {
		return
	}
	width := 8 * p.Size
	scalar := Scalar{CName: t.Name, Size: p.Size, Category: "Unsigned", Bits: gocode.Name("uint" + strconv.Itoa(width))}
	largest := ^uint64(0) >> (64 - width)
	switch {
	case p.Float || b.typeName(t.Name) == "Half":
		// All ones but for the sign and the exponent's lowest bit.
		fractionBits := map[int]int{16: 10, 32: 23, 64: 52}[width]
		scalar.Category, largest = "FloatingPoint", largest>>1&^(1<<fractionBits)
	case p.Signed:
		scalar.Category, largest = "Signed", largest>>1
	}
	scalar.Max = model.Uint(largest)
	b.Package.Scalars = append(b.Package.Scalars, scalar)
}

func (b *binder) bindChars() {
	for _, n := range slices.Sorted(maps.Keys(b.chars)) {
		length := strconv.Itoa(n)
		name := "Chars" + length
		b.claim(name, model.Decl{Name: "char[" + length + "]"})
		doc := []string{name + " is char[" + length + "] in a struct: text that ends at the first NUL."}
		b.Package.Chars = append(b.Package.Chars, Typedef{Decl: Decl{Name: name, Doc: doc}, Underlying: gocode.ArrayOf(n, gocode.Byte)})
	}
}

// bindVendorSpellings gives cl_mode_acme the alias ModeACME, as its vendor's
// functions are spelled. The type itself stays ModeAcme until names.tsv has a
// row for the vendor, because programs already use that name.
func (b *binder) bindVendorSpellings() {
	for _, t := range b.api.Types {
		words := strings.Split(t.Name, "_")
		vendor := words[len(words)-1]
		isVendors := strings.HasPrefix(string(t.Origin)+"_", "cl_"+vendor+"_") || strings.HasSuffix(t.Header, "_"+vendor+".h")
		name := b.Exports[t.Name].Name
		stem, isUnspelled := strings.CutSuffix(name, gocode.UpperFirst(vendor))
		alias := stem + strings.ToUpper(vendor)
		if _, taken := b.claims[alias]; len(words) > 2 && t.Origin.IsExtension() && isVendors && isUnspelled && !taken && b.whyUnusable(alias) == "" {
			b.claim(alias, t.Decl)
			b.Package.Typedefs = append(b.Package.Typedefs, Typedef{Decl: b.decl(alias, "is", t.Decl), Underlying: gocode.Name(name), IsAlias: true})
		}
	}
}
