package parse

import (
	"strings"

	"modernc.org/cc/v4"
)

// names tells what the model calls each struct, union and enum. A typedef may
// come before or after the definition, so they are found ahead of the walk.
type names struct {
	typedefOf map[string]string            // by tag
	untagged  map[*cc.TypeSpecifier]string // the typedef of a definition with no tag
	handles   map[string]string            // by tag: the first typedef of a pointer to it
	defined   map[string]bool              // tags that have a body
	opaque    map[string]bool              // typedefs of tags that have none
}

func findNames(declarations []*cc.Declaration) names {
	n := names{
		typedefOf: map[string]string{}, untagged: map[*cc.TypeSpecifier]string{},
		handles: map[string]string{}, defined: map[string]bool{}, opaque: map[string]bool{},
	}
	for _, d := range declarations {
		for _, specifier := range declarationSpecifiers(d.DeclarationSpecifiers).types {
			n.findBodies(specifier)
			for l := d.InitDeclaratorList; l != nil; l = l.InitDeclaratorList {
				n.addTypedef(specifier, l.InitDeclarator.Declarator)
			}
		}
	}
	for tag, name := range n.typedefOf {
		n.opaque[name] = !n.defined[tag]
	}
	return n
}

func (n names) findBodies(specifier *cc.TypeSpecifier) {
	if tag, hasBody := tagOf(specifier); hasBody {
		n.defined[tag] = true
	}
	if record := specifier.StructOrUnionSpecifier; record != nil {
		for l := record.StructDeclarationList; l != nil; l = l.StructDeclarationList {
			for _, inner := range memberSpecifiers(l.StructDeclaration.SpecifierQualifierList).types {
				n.findBodies(inner)
			}
		}
	}
}

func (n names) addTypedef(specifier *cc.TypeSpecifier, d *cc.Declarator) {
	if !d.IsTypename() || d.DirectDeclarator.Case != cc.DirectDeclaratorIdent {
		return
	}
	switch tag, hasBody := tagOf(specifier); {
	case d.Pointer != nil:
		if d.Pointer.Pointer == nil && strings.HasPrefix(tag, "_cl_") && n.handles[tag] == "" {
			n.handles[tag] = d.Name()
		}
	case tag != "" && n.typedefOf[tag] == "":
		n.typedefOf[tag] = d.Name()
	case tag == "" && hasBody && n.untagged[specifier] == "":
		n.untagged[specifier] = d.Name()
	}
}

// nameOf returns the model's name for a struct, union or enum, or "" where it
// has neither a typedef nor both a tag and a body.
func (n names) nameOf(specifier *cc.TypeSpecifier) string {
	switch tag, _ := tagOf(specifier); {
	case tag == "":
		return n.untagged[specifier]
	case n.typedefOf[tag] != "":
		return n.typedefOf[tag]
	case n.defined[tag]:
		return tag
	}
	return ""
}

// tagOf returns the tag of a struct, union or enum, and whether it is defined here.
func tagOf(specifier *cc.TypeSpecifier) (tag string, hasBody bool) {
	if record := specifier.StructOrUnionSpecifier; record != nil {
		return record.Token.SrcStr(), record.Case == cc.StructOrUnionSpecifierDef
	}
	if enum := specifier.EnumSpecifier; enum != nil {
		return enum.Token2.SrcStr(), enum.Case == cc.EnumSpecifierDef
	}
	return "", false
}
