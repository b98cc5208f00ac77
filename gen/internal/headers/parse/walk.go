package parse

import (
	"cmp"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/headers/outline"
	"github.com/clbind/clbind/gen/internal/model"
)

// walker turns syntax into model types. It follows the syntax and not cc's
// types, so that typedef names stay as they are spelled.
type walker struct {
	*builder
	names
	typedefs    map[string]shape // those of arrays and functions, which a use may have to write out
	compiled    map[string]cc.Type
	entered     model.Types     // the types and functions so far, to tell a repetition from a conflict
	order       []*model.Type   // the same, as they were declared
	aligned     map[string]bool // the typedefs that ask for the alignment of a 64-bit number
	enumerators []model.Constant

	source  *outline.Declaration // the declaration being walked
	problem string               // why the part being walked cannot enter the model
	err     error
}

func (b *builder) walk() (*walker, error) {
	var declarations []*cc.Declaration
	for l := b.unit.AST.TranslationUnit; l != nil; l = l.TranslationUnit {
		if d := l.ExternalDeclaration.Declaration; d != nil && d.Case == cc.DeclarationDecl && d.Position().Line > 1 {
			declarations = append(declarations, d)
		}
	}
	w := &walker{
		builder: b, names: findNames(declarations),
		typedefs: map[string]shape{}, compiled: map[string]cc.Type{},
		entered: model.Types{}, aligned: map[string]bool{},
	}
	for _, source := range b.unit.declarations {
		if d := source.Decl; source.Problem != "" {
			for _, d.Name = range source.Names() {
				b.skip(d, source.Problem)
			}
		}
	}
	for _, d := range declarations {
		w.source, _ = b.unit.at(d.Token.Position().Line)
		b.at = w.source.Pos
		if w.declaration(d); w.err != nil {
			return nil, w.err
		}
	}
	b.api.Types = slices.Grow(b.api.Types, len(w.order))
	for _, t := range w.order {
		if t.Kind != function {
			b.api.Types = append(b.api.Types, *t)
			continue
		}
		f := model.Function{Decl: t.Decl, Signature: *t.Underlying.Func, Slot: b.outline.Slots[t.Name]}
		b.api.Functions = append(b.api.Functions, f)
	}
	for _, v := range b.outline.Variables {
		b.skip(v, isVariable)
	}
	return w, nil
}

const isVariable = "is a variable"

// decl describes a name that the current declaration declares.
func (w *walker) decl(name string, token cc.Token) model.Decl {
	d := w.source.Decl
	d.Name = name
	_, d.Pos = w.unit.at(token.Position().Line)
	return d
}

// unsupported notes the first reason why the part being walked must be skipped.
func (w *walker) unsupported(reason string) { w.problem = cmp.Or(w.problem, reason) }

func (w *walker) declaration(d *cc.Declaration) {
	specifiers := declarationSpecifiers(d.DeclarationSpecifiers)
	w.problem = ""
	base := w.base(specifiers, "")
	shared := w.problem
	for l := d.InitDeclaratorList; l != nil; l = l.InitDeclaratorList {
		declarator := l.InitDeclarator.Declarator
		decl := w.decl(declarator.Name(), declarator.NameTok())
		w.problem = shared
		s := w.declarator(base, declarator)
		switch {
		case declarator.IsTypename():
			w.typedef(decl, s, declarator.Type())
			// A loader's function pointer, such as clFoo, stands for that function.
		case !s.function && (s.Func == nil || !model.IsFunctionName(decl.Name)):
			w.skip(decl, isVariable)
		case !declarator.IsStatic() && !declarator.IsInline():
			w.addFunction(decl, s)
		}
	}
}

func (w *walker) typedef(d model.Decl, s shape, compiled cc.Type) {
	if _, primitive := model.Primitives[d.Name]; primitive {
		return
	}
	t := model.Type{Decl: d, Kind: model.Typedef}
	switch {
	case s.IsNamed() && s.Base == d.Name:
		// The struct or enum itself has entered under this name, or will.
		if w.opaque[d.Name] {
			w.addType(model.Type{Decl: d, Kind: model.Opaque}, nil)
		} else {
			w.compiled[d.Name] = compiled
		}
		return
	case s.tag != "" && s.Pointers == 1 && s.Len == 0 && w.handles[s.tag] == d.Name:
		t.Kind = model.Handle
	default:
		s = w.resolved(s)
		if t.Underlying = s.CType; s.Len != 0 {
			w.requireSize(s)
		}
		w.opaque[d.Name] = s.IsNamed() && w.opaque[s.Base]
		if known, ok := w.typedefs[s.Base]; ok && s.IsNamed() {
			s = known
		}
		if s.restates = w.source.Function != "" && s.Func != nil; s.Func != nil || s.Len != 0 {
			s.problem = w.problem
			w.typedefs[d.Name] = s
		}
	}
	if !s.restates {
		w.addType(t, compiled)
	} else if w.source.Defines {
		d.Name = w.source.Function
		w.addFunction(d, s)
	}
}

func (w *walker) addType(t model.Type, compiled cc.Type) {
	if t.Kind != model.Vector && (w.source.Aligns || w.source.Align != 0 && !w.isAlignedToSize(t)) {
		w.unsupported("asks for an alignment of its own")
	}
	w.aligned[t.Name] = w.aligned[t.Name] || w.source.Align == model.Target64.Align64
	// A comment that says "deprecated" is about the function that follows.
	t.Deprecated = strings.TrimPrefix(t.Deprecated, model.DeprecatedUndated)
	if w.admit(t) {
		w.compiled[t.Name], w.texts[t.Name] = compiled, w.source.Text
	}
}

// isAlignedToSize reports whether t is a number whose attribute asks for the usual alignment.
func (w *walker) isAlignedToSize(t model.Type) bool {
	p, isNumber := w.entered.Primitive(t.Underlying)
	return isNumber && p.Size == w.source.Align
}

func (w *walker) addFunction(d model.Decl, s shape) {
	w.admit(model.Type{Decl: d, Kind: function, Underlying: model.CType{Func: s.Func}})
}

// function is the kind under which a function is entered among the types.
const function model.TypeKind = "function"

// admit enters a declaration if it is both supported and new, and reports whether it did.
// C lets a typedef or a prototype be repeated, in any spelling of the same type.
func (w *walker) admit(t model.Type) bool {
	first := w.entered[t.Name]
	bothFunctions := first != nil && first.Kind == function && t.Kind == function
	switch {
	case w.problem != "" && !bothFunctions:
		w.skip(t.Decl, w.problem)
	case first == nil:
		w.entered[t.Name], w.order = &t, append(w.order, &t)
		return true
	case w.problem != "" || bothFunctions && t.Underlying.Func.Params == nil: // the first declaration stands
	case bothFunctions && first.Underlying.Func.Params == nil:
		first.Underlying = t.Underlying
	case meaning(w.entered, *first) == meaning(w.entered, t):
		if supersedes(t.Decl, first.Decl) {
			first.Decl = t.Decl
		}
	case bothFunctions && w.source.Rival.File == "":
		w.err = t.Pos.Errorf("%s is declared differently at %s; remove one of the two", cpp.Excerpt(t.Name), first.Pos)
	default:
		w.skip(t.Decl, declaredDifferently(first.Pos))
	}
	return false
}

// supersedes reports whether a repeated declaration tells the origin better
// than the earlier one: it is outside beta, or its extension is named after it.
func supersedes(later, earlier model.Decl) bool {
	if later.Beta != earlier.Beta {
		return earlier.Beta
	}
	vendor, subject, _ := strings.Cut(strings.TrimPrefix(string(later.Origin), "cl_"), "_")
	return later.Name == "cl_"+subject+"_"+vendor
}
