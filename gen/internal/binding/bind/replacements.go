package bind

import "github.com/clbind/clbind/gen/internal/gocode"

// forwardDeprecated makes each deprecated name stand for its replacement, if the two
// are the same in Go. Then go fix can move programs to the new name.
func (b *binder) forwardDeprecated() {
	for i, c := range b.Package.Constants {
		if replacement := b.replacementOf(c.cName); b.constants[replacement] != nil && c.Value.IsFinite() &&
			b.constants[replacement].Value == c.Value && b.constants[replacement].Value32 == c.Value32 {
			b.Package.Constants[i].Inline = b.sameInGo(c.cName, replacement)
		}
	}
	for i, t := range b.Package.Typedefs {
		if replacement := b.replacementOf(t.cName); replacement != "" && t.IsAlias && t.Underlying.Equal(gocode.Name(b.Exports[replacement].Name)) {
			b.Package.Typedefs[i].Inline = t.Underlying.Name
		}
	}
	b.forwardFunctions(b.Package.Functions)
	for _, owner := range b.Package.Owners {
		b.forwardMethods(owner.Queries)
	}
}

// forwardFunctions also gives each replacement the old C name to fall back on, so
// that a program goes on working with a driver from before the rename.
func (b *binder) forwardFunctions(functions []Function) {
	places := map[string]int{}
	for i, f := range functions {
		places[f.Name] = i
	}
	for i, f := range functions {
		name := b.sameInGo(f.cName, b.replacementOf(f.cName))
		if j, ok := places[name]; ok && functions[j].Lookup == f.Lookup {
			functions[i].Inline, functions[j].Formerly = name, append(functions[j].Formerly, f.Symbol)
		}
	}
}

// forwardMethods pairs the methods of one owner.
func (b *binder) forwardMethods(queries []Query) {
	byName := map[string]*Query{}
	for i, q := range queries {
		byName[q.CName] = &queries[i]
	}
	for i, q := range queries {
		if replacement := byName[b.replacementOf(q.cName)]; replacement != nil && replacement.Value == q.Value && b.Aliases.Same(replacement.Type, q.Type) {
			queries[i].Inline = replacement.Name
		}
	}
}

// replacementOf returns the C name that replaces a deprecated one, if the package has it and it is not retired.
func (b *binder) replacementOf(cName string) string {
	if d := b.decls[cName]; d != nil && !d.InHeaders() && b.Exports[d.Replacement].Name != "" && !b.decls[d.Replacement].Retired {
		return d.Replacement
	}
	return b.successors[cName]
}

// sameInGo returns the replacement's Go name if it can stand wherever the old one does.
func (b *binder) sameInGo(old, replacement string) string {
	was, now := b.Exports[old], b.Exports[replacement]
	if was.Name = now.Name; replacement != "" && now.Serves(was, b.Aliases) {
		return now.Name
	}
	return ""
}
