package bind

import (
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

const (
	registryURL  = "https://registry.khronos.org/OpenCL/"
	referenceURL = registryURL + "specs/unified/refpages/man/html/"
)

// indexPages finds, for each core type, a function whose reference page explains it.
func (b *binder) indexPages() {
	b.pages = map[string]string{}
	note := func(typeName string, f *model.Function) {
		if b.pages[typeName] == "" && f.Origin.IsVersion() && f.Deprecated == "" {
			b.pages[typeName] = f.Name
		}
	}
	for i, f := range b.api.Functions { // the function that a handle answers to
		if f.QueryParam() == 1 && strings.HasPrefix(f.Name, "clGet"+b.typeName(f.Params[0].Type.Base)) {
			note(f.Params[0].Type.Base, &b.api.Functions[i])
		}
	}
	for i, f := range b.api.Functions {
		for _, name := range f.Bases() {
			note(name, &b.api.Functions[i])
		}
	}
	for _, q := range b.api.Queries {
		note(q.Type.Base, b.functions[q.Function])
	}
}

// link gives the reference page of a declaration. Khronos has one for each core
// function and each of its own extensions; vendors' texts are in the registry.
func link(d model.Decl, function string) string {
	switch origin := string(d.Origin); {
	case strings.HasPrefix(origin, "cl_khr_"):
		return referenceURL + origin + ".html"
	case !d.Origin.IsVersion():
		return registryURL
	case function != "":
		return referenceURL + function + ".html"
	default:
		return referenceURL
	}
}

// decl documents a declaration as "Name verb C_NAME, from origin", the notes and the link.
func (b *binder) decl(name, verb string, d model.Decl, page string, notes ...string) Decl {
	from := "from " + d.Origin.String()
	if d.Origin == model.External {
		from = "which the OpenCL headers do not declare"
	}
	doc := make([]string, 0, 2+len(notes))
	doc = append(doc, name+" "+verb+" "+d.Name+", "+from+".")
	doc = append(doc, notes...)
	if d.Beta && !d.Retired {
		doc = append(doc, "It is beta, and so unstable.")
	}
	doc = append(doc, "See "+link(d, page))
	if notice := b.deprecation(d); notice != "" {
		doc = append(doc, "", "Deprecated: "+notice)
	}
	return Decl{Name: name, Doc: doc, Origin: d.Origin}
}

// notInHeaders holds for a name that newer headers dropped, and for one that older headers never had.
const notInHeaders = "the headers that this package was made from do not have it."

func (b *binder) deprecation(d model.Decl) string {
	switch {
	case d.Retired && d.Beta:
		return "the headers have it only as beta. Generate with --beta to go on using it."
	case d.Retired && d.Replacement != "":
		return notInHeaders + " Use " + b.replacementName(d.Replacement) + " instead."
	case d.Retired:
		return notInHeaders
	case d.Deprecated == model.DeprecatedUndated:
		return "the headers mark it so."
	case d.Deprecated != "":
		return "OpenCL " + d.Deprecated + " was the last version to recommend it."
	default:
		return ""
	}
}

func (b *binder) replacementName(c string) string {
	switch {
	case b.constants[c] != nil:
		return "[" + b.constantName(c) + "]"
	case b.functions[c] != nil:
		return "[" + b.functionName(c) + "]"
	case b.types[c] != nil:
		return "[" + b.typeName(c) + "]"
	default:
		return c + ", which this package was generated without,"
	}
}
