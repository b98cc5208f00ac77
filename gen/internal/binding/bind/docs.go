package bind

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// decl documents a declaration. The first line reads "Name verb C_NAME, from origin".
func (b *binder) decl(name, verb string, d model.Decl, notes ...string) Decl {
	from := "from " + d.Origin.String()
	if d.Origin == model.External {
		from = "which the OpenCL headers do not declare"
	}
	doc := []string{name + " " + verb + " " + d.Name + ", " + from + "."}
	if d.Needs != "" {
		doc = append(doc, "Besides the extension, it needs "+d.Needs.String()+" or later.")
	}
	if c := b.constants[d.Name]; c != nil && c.Also != "" {
		doc = append(doc, "Before that version, it needs "+c.Also.String()+".")
	}
	if b.functions[d.Name] != nil || strings.HasSuffix(d.Name, "_EXTENSION_NAME") { // not on each of its constants
		doc = append(doc, b.extensionNotes(d.Origin)...)
	}
	doc = append(doc, notes...)
	if d.Beta && !d.Retired {
		doc = append(doc, "It is beta, and so unstable.")
	}
	if link := b.link(d); link != "" {
		doc = append(doc, "See "+link)
	}
	if notice := b.deprecation(d); notice != "" {
		doc = append(doc, "", "Deprecated: "+notice)
	}
	return Decl{Name: name, Doc: doc, Origin: d.Origin, cName: d.Name}
}

// extensionNotes says how an extension stands to the core and to other extensions.
func (b *binder) extensionNotes(origin model.Origin) (notes []string) {
	row := b.docs.Extensions.Of(origin)
	if row.Depends != nil {
		notes = append(notes, "The extension depends on "+row.Depends.String()+".")
	}
	if row.PromotedTo != "" {
		notes = append(notes, "The extension was promoted to "+row.PromotedTo.String()+".")
	}
	if row.ObsoletedBy != "" {
		notes = append(notes, "The extension was made obsolete by "+row.ObsoletedBy.String()+".")
	}
	return notes
}

// unitNotes says what a query's reply is measured in, if that is known.
func (b *binder) unitNotes(query string) []string {
	if unit := b.docs.Units[query]; unit != "" {
		return []string{"The reply is in " + unit + "."}
	}
	return nil
}

// documentFlagTypes says where each type of flags is used. It goes by what was
// bound, so that it names nothing that the package lacks.
func (b *binder) documentFlagTypes() {
	takers, givers := map[string][]string{}, map[string][]string{}
	for _, f := range b.Package.Functions {
		for _, arg := range f.Args {
			takers[arg.Type.Name] = append(takers[arg.Type.Name], f.Name)
		}
	}
	for _, owner := range b.Package.Owners {
		for _, q := range owner.Queries {
			if q.Name != "" {
				givers[q.Type.Name] = append(givers[q.Type.Name], owner.Name+"."+q.Name)
			}
		}
	}
	for i, t := range b.Package.Typedefs {
		if t.IsBitfield {
			notes := slices.Concat([]string{"It is a set of flags, which combine with |."},
				linkList("It is taken by", takers[t.Name]), linkList("It is returned by", givers[t.Name]))
			b.Package.Typedefs[i].Doc = slices.Insert(t.Doc, 1, notes...)
		}
	}
}

// linkList returns the lines of a sentence that ends in doc links to the names, or nothing if there are none.
func linkList(start string, names []string) (lines []string) {
	const namesPerLine = 3
	names = slices.Compact(names)
	for i, name := range names {
		after := ","
		switch len(names) - i {
		case 1:
			after = "."
		case 2:
			after = " and"
		}
		names[i] = "[" + name + "]" + after
	}
	for line := range slices.Chunk(names, namesPerLine) {
		lines, start = append(lines, strings.TrimSpace(start+" "+strings.Join(line, " "))), ""
	}
	return lines
}

// notInHeaders holds for a name that newer headers dropped, and for one that older headers never had.
const notInHeaders = "the headers that this package was made from do not have it."

func (b *binder) deprecation(d model.Decl) string {
	switch successor := b.successors[d.Name]; {
	case successor != "":
		return "the OpenCL headers mark it as deprecated. Use " + b.replacementName(successor) + " instead."
	case d.Retired && d.Formerly != nil:
		return "the headers have it only outside the OpenCL version and the extensions that this package was made for."
	case d.Retired && d.Beta:
		return "the headers have it only as beta. Generate with --beta to go on using it."
	case d.Retired && d.Replacement != "":
		return notInHeaders + " Use " + b.replacementName(d.Replacement) + " instead."
	case d.Retired:
		return notInHeaders
	case d.Deprecated == model.DeprecatedUndated:
		return "the OpenCL headers mark it as deprecated."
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
