package clc

import (
	"cmp"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/kernel"
)

func (u *unit) setParams(k *kernelHead) *problem {
	invalid := func(rest string) *problem {
		return &problem{pos: k.Pos, subject: "the kernel " + cpp.Excerpt(k.Name), rest: rest, invalid: true}
	}
	var signature *cc.FunctionType
	if d := u.converter.declarator(k.parserName); d != nil {
		signature, _ = d.Type().(*cc.FunctionType)
	}
	if signature == nil || signature.Result().Kind() != cc.Void {
		return invalid("must return void; correct it")
	}
	params := signature.Parameters()
	if len(params) == 1 && params[0].Type().Kind() == cc.Void && params[0].Name() == "" && !signature.IsVariadic() {
		return nil
	}
	if len(params) != len(k.params) {
		return invalid("must list each of its parameters; correct it")
	}
	seen := map[string]bool{"": true}
	for i, p := range params {
		if seen[p.Name()] || len(k.params[i]) < 2 {
			return invalid("needs a type and a name of its own for each parameter; correct it")
		}
		seen[p.Name()] = true
		param, spelled, problem := u.param(k, p, k.params[i])
		if problem != nil {
			return problem
		}
		k.Params, k.prototype = append(k.Params, param), append(k.prototype, spelled)
	}
	k.repeatsType = len(slices.Compact(slices.Sorted(slices.Values(k.prototype)))) < len(k.prototype)
	return nil
}

// param converts a parameter, and spells its type.
func (u *unit) param(k *kernelHead, p *cc.Parameter, tokens []lex.Token) (kernel.Param, string, *problem) {
	param, pos := kernel.Param{Name: p.Name()}, k.at(tokens[len(tokens)-1]).Pos()
	refuse := func(rest string) (kernel.Param, string, *problem) {
		return param, "", &problem{pos: pos, subject: "the parameter " + cpp.Excerpt(param.Name), rest: rest}
	}
	q, t, declarator := u.qualifiersOf(tokens), p.Type().Decay(), ""
	pointer, isPointer := t.(*cc.PointerType)
	switch name := builtinName(t); {
	case slices.ContainsFunc(tokens, lex.IsText("{")):
		return refuse("defines its type in place; define the type before the kernel")
	case builtins[name].passing == kernel.AsImage:
		param.Passing, param.Image = kernel.AsImage, imageOf(name, q.access)
		return param, "__" + cmp.Or(q.access, "read_only") + " " + name, nil
	case builtins[name].passing == kernel.AsSampler:
		param.Passing = kernel.AsSampler
		return param, name, nil
	case name == "bool":
		return refuse("is a bool, which a kernel cannot take; use int or uchar")
	case !isPointer && q.space != "":
		return refuse("is " + q.space + ", but no pointer; add the *, or remove the qualifier")
	case !isPointer:
		q = qualified{}
	case q.space == "":
		return refuse("points into no address space that the host can give; add global, constant or local")
	case q.space == "local":
		param.Passing, t, declarator = kernel.InLocalMemory, pointer.Elem(), "*"
	default:
		param.Passing, t, declarator = kernel.InBuffer, pointer.Elem(), "*"
	}
	if t.Kind() != cc.Void || !isPointer {
		var p *problem
		if param.Type, p = u.converter.convert(t, pos); p != nil {
			return param, "", p
		}
	}
	spelled := u.converter.spell(param.Type, declarator)
	if spelled == "" {
		return refuse("has a type with no name; give the type a typedef or a tag of its own")
	}
	return param, q.String() + spelled, nil
}

// imageOf reads an image's type, such as image2d_array_t, and its access qualifier, which may be empty.
func imageOf(name, access string) kernel.Image {
	has := func(word string) bool { return strings.Contains(name, word) }
	return kernel.Image{
		Dims: int(name[len("image")] - '0'), Array: has("_array"), Buffer: has("_buffer"), Depth: has("_depth"),
		Read: access != "write_only", Write: strings.Contains(access, "write"),
	}
}

// qualified is what qualifies an image, or the data that a pointer points at.
type qualified struct {
	space, access       string
	isConst, isVolatile bool
}

func (q qualified) String() string {
	var s string
	if q.space != "" {
		s = "__" + q.space + " "
	}
	if q.isConst {
		s += "const "
	}
	if q.isVolatile {
		s += "volatile "
	}
	return s
}

// qualifiersOf reads the qualifiers of a parameter or a typedef, with those of a typedef that it uses.
func (u *unit) qualifiersOf(tokens []lex.Token) qualified {
	var q qualified
	typedef, afterTag := "", false
	for i := range csyntax.Outermost(tokens) {
		word := tokens[i].Text
		if tokens[i].Kind != lex.Word && word != "{" {
			break
		}
		switch plain := strings.Trim(word, "_"); {
		case isName(word):
			if !afterTag && u.named[word] != nil && startsDeclarator(tokens, csyntax.PastAttributes(tokens, i+1)) {
				typedef = word
			}
		case slices.Contains([]string{"global", "constant", "local"}, plain):
			q.space = plain
		case slices.Contains([]string{"read_only", "write_only", "read_write"}, plain):
			q.access = plain
		default:
			q.isConst, q.isVolatile = q.isConst || plain == "const", q.isVolatile || plain == "volatile"
		}
		afterTag = csyntax.IsTag(word)
	}
	d := u.converter.declarator(typedef)
	if d == nil {
		return q
	}
	inner, known := u.qualifiedBy[typedef]
	if !known {
		u.qualifiedBy[typedef] = inner // a declaration may repeat a name that it uses
		inner = u.qualifiersOf(u.named[typedef].tokens)
		u.qualifiedBy[typedef] = inner
	}
	if d.Type().Kind() == cc.Ptr {
		return inner // the others qualify the pointer itself
	}
	q.space, q.access = cmp.Or(q.space, inner.space), cmp.Or(q.access, inner.access)
	q.isConst, q.isVolatile = q.isConst || inner.isConst, q.isVolatile || inner.isVolatile
	return q
}
