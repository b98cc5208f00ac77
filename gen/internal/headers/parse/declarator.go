package parse

import (
	"cmp"
	"strings"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/c/ccrun"
	"github.com/clbind/clbind/gen/internal/model"
)

// Typedefs of function pointers are written out where they are used. These limits keep such a type small.
const (
	maxFunctionDepth = 3
	maxParameters    = 256
)

// shape is a type while a declarator is still being applied to it.
type shape struct {
	model.CType
	function bool   // Func is the function itself, not a pointer to it
	tag      string // Base is void, and stands for this undefined struct
	depth    int    // how deep signatures nest in it
	params   int    // the parameters of all those signatures

	// These are set only for a typedef.
	restates bool   // it only spells the type of an API function, and is not in the model
	problem  string // why it is skipped
}

// inline returns the type that a typedef stands for.
func (w *walker) inline(typedef shape) shape {
	w.unsupported(typedef.problem)
	typedef.restates = false
	return typedef
}

// resolved finishes a shape: it names handles, and keeps const only behind a pointer.
func (w *walker) resolved(s shape) shape {
	if s.tag != "" {
		if s.Pointers == 0 {
			w.unsupported(byValue("struct " + s.tag))
		} else if handle := w.handles[s.tag]; handle != "" {
			s.Base, s.Pointers = handle, s.Pointers-1
		}
		s.tag = ""
	}
	s.Const = s.Const && s.Pointers > 0
	return s
}

func (w *walker) declarator(s shape, d *cc.Declarator) shape {
	s = w.pointers(s, d.Pointer)
	for direct := d.DirectDeclarator; direct != nil; direct = direct.DirectDeclarator {
		switch direct.Case {
		case cc.DirectDeclaratorIdent:
		case cc.DirectDeclaratorDecl:
			return w.declarator(s, direct.Declarator)
		case cc.DirectDeclaratorFuncParam, cc.DirectDeclaratorFuncIdent:
			if direct.IdentifierList != nil {
				w.unsupported("has a parameter with no declared type")
			}
			s = w.functionOf(s, direct.ParameterTypeList, direct.Token2)
		default:
			s = w.arrayOf(s, direct.AssignmentExpression)
		}
	}
	return s
}

func (w *walker) abstractDeclarator(s shape, d *cc.AbstractDeclarator) shape {
	if d == nil {
		return s
	}
	s = w.pointers(s, d.Pointer)
	for direct := d.DirectAbstractDeclarator; direct != nil; direct = direct.DirectAbstractDeclarator {
		switch direct.Case {
		case cc.DirectAbstractDeclaratorDecl:
			return w.abstractDeclarator(s, direct.AbstractDeclarator)
		case cc.DirectAbstractDeclaratorFunc:
			s = w.functionOf(s, direct.ParameterTypeList, direct.Token2)
		default:
			s = w.arrayOf(s, direct.AssignmentExpression)
		}
	}
	return s
}

func (w *walker) pointers(s shape, p *cc.Pointer) shape {
	for ; p != nil; p = p.Pointer {
		s = w.pointerTo(s)
	}
	return s
}

func (w *walker) pointerTo(s shape) shape {
	switch {
	case s.function:
		s.function = false
	case s.Func != nil || s.Len != 0 || s.Pointers == model.MaxPointers:
		w.unsupported("uses a pointer to an array, to a function pointer, or to too many pointers")
	default:
		s.Pointers++
	}
	return s
}

func (w *walker) arrayOf(s shape, length cc.ExpressionNode) shape {
	if s.Func != nil || s.Len != 0 {
		w.unsupported("uses an array of arrays or of function pointers")
	}
	s.Len = model.AnyLen
	if length != nil {
		if n, ok := ccrun.Value(length.Value(), length.Type()).Uint(); ok && n > 0 && n <= model.MaxLen {
			s.Len = int(n)
		}
	}
	return s
}

func (w *walker) functionOf(result shape, list *cc.ParameterTypeList, closing cc.Token) shape {
	if result.Func != nil || result.Len != 0 {
		w.unsupported("returns a function pointer or an array")
	}
	w.requireSize(result)
	s := shape{CType: model.CType{Func: &model.Signature{Result: w.resolved(result).CType}}, function: true}
	if list == nil {
		return s
	}
	if list.Case == cc.ParameterTypeListVar {
		w.unsupported("takes a variable number of arguments")
	}
	for l := list.ParameterList; l != nil; l = l.ParameterList {
		name, p := w.parameter(l.ParameterDeclaration)
		if l.ParameterList == nil {
			name = cmp.Or(name, labelBefore(closing))
		} else {
			name = cmp.Or(name, labelBefore(l.ParameterList.Token))
		}
		w.requireSize(p)
		if p.Is("void", 0) {
			if list.ParameterList.ParameterList != nil {
				w.unsupported("has a parameter of type void")
			}
			continue
		}
		s.Func.Params = append(s.Func.Params, model.Param{Name: name, Type: p.CType})
		s.params = min(s.params+1+p.params, maxParameters+1)
		if p.Func != nil {
			s.depth = max(s.depth, p.depth+1)
		}
	}
	if s.depth >= maxFunctionDepth || s.params > maxParameters {
		w.unsupported("has too many parameters, or callbacks nested too deep")
	}
	return s
}

func (w *walker) parameter(p *cc.ParameterDeclaration) (string, shape) {
	name, s := "", w.base(declarationSpecifiers(p.DeclarationSpecifiers), "")
	if p.Declarator != nil {
		name, s = p.Declarator.Name(), w.declarator(s, p.Declarator)
	} else {
		s = w.abstractDeclarator(s, p.AbstractDeclarator)
		name = callbackLabel(p.AbstractDeclarator)
	}
	if known, ok := w.typedefs[s.Base]; ok && s.IsNamed() {
		known.Const = known.Const || s.Const && known.Func == nil
		s = w.inline(known)
	}
	if s.Len > 1 && !s.Const { // as a pointer, it would get room for one element
		w.unsupported("takes an array of a fixed length to write to")
	}
	if s.Len != 0 {
		s.Len = 0
		s = w.pointerTo(s)
	}
	return name, w.resolved(s)
}

func (w *walker) requireSize(s shape) {
	if s.Pointers == 0 && w.opaque[s.Base] && !w.skipped[s.Base] {
		w.unsupported(byValue(s.Base))
	}
}

// labelBefore returns the name in the comment that the outline left before a token.
func labelBefore(t cc.Token) string { return strings.Trim(string(t.Sep()), "/* \n") }

// callbackLabel returns the name in `void (* /* name */)(int)`.
func callbackLabel(d *cc.AbstractDeclarator) string {
	if d != nil {
		for direct := d.DirectAbstractDeclarator; direct != nil; direct = direct.DirectAbstractDeclarator {
			if direct.Case == cc.DirectAbstractDeclaratorDecl {
				return labelBefore(direct.Token2)
			}
		}
	}
	return ""
}
