package bind

import (
	"cmp"
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

const registryURL = "https://registry.khronos.org/OpenCL/"

// link returns the address at which Khronos describes a declaration, or "" if we know of none.
func (b *binder) link(d model.Decl) string {
	return cmp.Or(b.address(d.Name), b.address(string(d.Origin)), b.typeLinks[d.Name])
}

// address returns what links.tsv gives for a C name or an extension.
func (b *binder) address(name string) string {
	switch place := b.docs.Places[name]; place {
	case "":
		return ""
	case tables.OwnPage:
		return registryURL + "specs/unified/refpages/man/html/" + name + ".html"
	case tables.Anchor:
		return registryURL + "specs/unified/html/OpenCL_API.html#" + name
	default:
		return registryURL + string(place)
	}
}

// linkTypes finds a link for each core type. Few have a page, so the function or the query that uses one explains it.
func (b *binder) linkTypes() {
	note := func(name string, user model.Decl) {
		t := b.types[name]
		// Plain numbers and truth values are used everywhere, and no user explains them.
		isExplained := t != nil && t.Origin.IsVersion() && t.Header != platformHeader && name != "cl_bool"
		if isExplained && user.Origin.IsVersion() && user.Deprecated == "" {
			b.typeLinks[name] = cmp.Or(b.typeLinks[name], b.address(user.Name))
		}
	}
	for _, f := range b.api.Functions { // For a handle, its info function comes first.
		if f.QueryParam() == 1 && strings.HasPrefix(f.Name, "clGet"+b.typeName(f.Params[0].Type.Base)) {
			note(f.Params[0].Type.Base, f.Decl)
		}
	}
	for _, f := range b.api.Functions {
		for _, name := range f.Bases() {
			note(name, f.Decl)
		}
	}
	for _, q := range b.api.Queries {
		note(q.Type.Base, b.constants[q.Name].Decl)
	}
}
