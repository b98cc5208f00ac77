package parse

import (
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/c/ccrun"
	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/model"
)

// specifiers is what stands before a declarator.
type specifiers struct {
	types   []*cc.TypeSpecifier
	isConst bool
}

func (s *specifiers) add(t *cc.TypeSpecifier, q *cc.TypeQualifier) {
	if t != nil {
		s.types = append(s.types, t)
	}
	s.isConst = s.isConst || q != nil && q.Case == cc.TypeQualifierConst
}

func declarationSpecifiers(l *cc.DeclarationSpecifiers) (s specifiers) {
	for ; l != nil; l = l.DeclarationSpecifiers {
		s.add(l.TypeSpecifier, l.TypeQualifier)
	}
	return s
}

func memberSpecifiers(l *cc.SpecifierQualifierList) (s specifiers) {
	for ; l != nil; l = l.SpecifierQualifierList {
		s.add(l.TypeSpecifier, l.TypeQualifier)
	}
	return s
}

// base returns the type that specifiers name, and enters any that they define.
// A struct with no name of its own gets the fallback.
func (w *walker) base(list specifiers, fallback string) shape {
	var s shape
	switch {
	case len(list.types) != 1:
		s.Base = w.primitive(list.types)
	case list.types[0].Case == cc.TypeSpecifierTypeName:
		s.Base = list.types[0].Token.SrcStr()
		if known := w.typedefs[s.Base]; known.function || known.restates {
			return w.inline(known)
		}
	case list.types[0].Case == cc.TypeSpecifierStructOrUnion:
		s = w.record(list.types[0], fallback)
	case list.types[0].Case == cc.TypeSpecifierEnum:
		s.Base = w.enum(list.types[0])
	default:
		s.Base = w.primitive(list.types)
	}
	s.Const = list.isConst
	return s
}

// primitive gives the model's spelling of keywords such as "short unsigned int".
func (w *walker) primitive(types []*cc.TypeSpecifier) string {
	var words []string
	sign := ""
	for _, t := range types {
		switch t.Case {
		case cc.TypeSpecifierUnsigned:
			sign = "unsigned "
		case cc.TypeSpecifierSigned:
			sign = "signed "
		case cc.TypeSpecifierInt:
		default:
			words = append(words, t.Token.SrcStr())
		}
	}
	if len(words) == 0 {
		words = []string{"int"}
	}
	if sign == "signed " && !slices.Contains(words, "char") {
		sign = ""
	}
	name := sign + strings.Join(words, " ")
	if _, ok := model.Primitives[name]; !ok && name != "void" || len(types) == 0 {
		w.unsupported("uses the type `" + cpp.Excerpt(name) + "`, which has no Go equal on every system")
	}
	return name
}

// enum enters an enum as a typedef of int, and its enumerators as constants.
func (w *walker) enum(specifier *cc.TypeSpecifier) string {
	enum, name := specifier.EnumSpecifier, w.nameOf(specifier)
	for l := enum.EnumeratorList; l != nil; l = l.EnumeratorList {
		e := l.Enumerator
		c := model.Constant{Decl: w.decl(e.Token.SrcStr(), e.Token), Value: ccrun.Value(e.Value(), e.Type()), Family: name}
		if !strings.HasPrefix(c.Name, "_") { // private, as such a macro is
			w.enumerators, w.texts[c.Name] = append(w.enumerators, c), w.source.Text
		}
	}
	if name == "" {
		if enum.Case != cc.EnumSpecifierDef {
			w.unsupported("uses enum " + cpp.Excerpt(enum.Token2.SrcStr()) + ", and no header gives its size")
		}
		return "int"
	}
	if enum.Case == cc.EnumSpecifierDef {
		w.addType(model.Type{Decl: w.decl(name, enum.Token), Kind: model.Typedef, Underlying: model.CType{Base: "int"}}, enum.Type())
	}
	return name
}
