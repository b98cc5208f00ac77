package clc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/cpp"
	"github.com/clbind/clbind/gen/internal/parse/lex"
	"github.com/clbind/clbind/gen/internal/parse/outline"
)

// head is the definition of a kernel, without its body.
type head struct {
	declaration
	name    lex.Token
	params  [][]lex.Token
	sizes   []lex.Token // the operands of reqd_work_group_size
	defined bool        // it is more than a prototype

	dimensions []*expression
}

// boundKernel is a kernel with what its checks need.
type boundKernel struct {
	kernel.Kernel
	head      *head
	prototype []string // each parameter's type, without the typedefs that a -D could change
	types     *typeConverter
}

// The C parser knows a kernel by its number, so that its name is never taken for a type's.
func parserName(i int) string { return "clbind_kernel_" + strconv.Itoa(i) + "_" }

func (u *unit) declareKernel(tokens []lex.Token, hasBody bool) error {
	if hasBody {
		tokens = tokens[:len(tokens)-len("{}")]
		tokens = append(tokens, lex.Token{Text: ";", Kind: lex.Punct, Line: tokens[len(tokens)-1].Line})
	}
	h := &head{declaration: declaration{origin: u.current}, sizes: slices.Clone(workGroupOperands(tokens)), defined: hasBody}
	h.pack = 0
	h.keepAttributes(tokens, func(attribute) bool { return false })
	open := slices.IndexFunc(h.tokens, isText("("))
	if open < 1 || h.tokens[open-1].Kind != lex.Word || lex.Closing(h.tokens, open) != len(h.tokens)-2 || !isName(h.tokens[open-1].Text) {
		if !hasBody {
			return nil // several prototypes, perhaps
		}
		return h.site.Pos().Errorf("the kernel does not read `kernel void name(parameters)`; correct it, or define its macros with -D")
	}
	h.name, h.params = h.tokens[open-1], splitList(h.tokens[open+1:len(h.tokens)-2])
	if earlier := u.byName[h.name.Text]; earlier != nil {
		switch {
		case earlier.defined && hasBody && cmp.Or(earlier.problem, h.problem) == nil:
			return h.at(h.name).Pos().Errorf("the kernel %s is already defined at %s; rename one of the two", cpp.Excerpt(h.name.Text), earlier.at(earlier.name).Pos())
		case earlier.defined:
			return nil
		case h.sizes == nil:
			h.sizes, h.workGroup = earlier.sizes, earlier.workGroup
		}
		if h.comment == nil {
			h.comment = earlier.comment
		}
	}
	if u.byName[h.name.Text] = h; hasBody {
		h.tokens[open-1].Text, h.ownName = parserName(len(u.heads)), parserName(len(u.heads))
		u.heads = append(u.heads, h)
	}
	return nil
}

func isName(word string) bool { return !keywords[word] && qualifiers[word] == "" }

// bindKernels returns the kernels that can be bound, and reports the others.
func (u *unit) bindKernels() ([]*boundKernel, error) {
	var roots []*declaration
	for _, h := range u.heads {
		for _, tokens := range splitList(h.sizes) {
			e, err := u.newExpression(workGroupAttribute, h.at(h.name), tokens)
			if err != nil {
				return nil, err
			}
			h.dimensions, h.needs = append(h.dimensions, e), append(h.needs, &e.declaration)
		}
		roots = append(roots, &h.declaration)
	}
	u.resolve(roots)
	var sound []*declaration
	var dimensions []*expression
	for _, h := range u.heads {
		if h.problem == nil {
			sound, dimensions = append(sound, &h.declaration), append(dimensions, h.dimensions...)
		}
	}
	t, err := u.translate(sound, dimensions)
	if err != nil {
		return nil, err
	}
	var types *typeConverter
	if len(sound) > 0 {
		types = newTypeConverter(t)
	}
	var bound []*boundKernel
	for i, h := range u.heads {
		k := &boundKernel{Kernel: kernel.Kernel{Name: h.name.Text, Pos: h.at(h.name).Pos(), Comment: h.comment}, head: h, types: types}
		p := h.problem
		if p == nil {
			p = cmp.Or(u.setParams(k, t.declarator(parserName(i))), k.setWorkGroup())
		}
		switch {
		case p == nil:
			bound = append(bound, k)
		case p.invalid:
			return nil, p
		default:
			u.leaveOut(k, p)
		}
	}
	return bound, nil
}

func (u *unit) leaveOut(k *boundKernel, p *problem) {
	subject := p.subject
	if p.pos != k.Pos {
		subject += " at " + p.pos.String()
	}
	u.report(model.Skipped, k.Name, k.Pos, "the kernel %s is left out: %s %s", cpp.Excerpt(k.Name), subject, p.rest)
}

func (k *boundKernel) setWorkGroup() *problem {
	if k.head.sizes == nil {
		return nil
	}
	invalid := &problem{pos: k.Pos, subject: workGroupAttribute, rest: "needs three positive integers; correct it", invalid: true}
	if len(k.head.dimensions) != len(k.WorkGroup) {
		return invalid
	}
	for i, e := range k.head.dimensions {
		n, err := strconv.ParseInt(string(e.value), 0, 32)
		if err != nil || n <= 0 {
			return invalid
		}
		k.WorkGroup[i] = int(n)
	}
	return nil
}

func (u *unit) setParams(k *boundKernel, d *cc.Declarator) *problem {
	invalid := func(rest string) *problem {
		return &problem{pos: k.Pos, subject: "the kernel " + cpp.Excerpt(k.Name), rest: rest, invalid: true}
	}
	var signature *cc.FunctionType
	if d != nil {
		signature, _ = d.Type().(*cc.FunctionType)
	}
	if signature == nil || signature.Result().Kind() != cc.Void {
		return invalid("must return void; correct it")
	}
	params := signature.Parameters()
	if len(params) == 1 && params[0].Type().Kind() == cc.Void && params[0].Name() == "" && !signature.IsVariadic() {
		return nil
	}
	if len(params) != len(k.head.params) {
		return invalid("must list each of its parameters; correct it")
	}
	seen := map[string]bool{"": true}
	for i, p := range params {
		if seen[p.Name()] || len(k.head.params[i]) < 2 {
			return invalid("needs a type and a name of its own for each parameter; correct it")
		}
		seen[p.Name()] = true
		param, spelled, problem := u.param(k, p, k.head.params[i])
		if problem != nil {
			return problem
		}
		k.Params, k.prototype = append(k.Params, param), append(k.prototype, spelled)
	}
	return nil
}

// param converts a parameter, and spells its type.
func (u *unit) param(k *boundKernel, p *cc.Parameter, tokens []lex.Token) (kernel.Param, string, *problem) {
	param, pos := kernel.Param{Name: p.Name()}, k.head.at(tokens[len(tokens)-1]).Pos()
	refuse := func(rest string) (kernel.Param, string, *problem) {
		return param, "", &problem{pos: pos, subject: "the parameter " + cpp.Excerpt(param.Name), rest: rest}
	}
	q, t, declarator := u.qualifiersOf(tokens, k.types.translation), p.Type().Decay(), ""
	pointer, isPointer := t.(*cc.PointerType)
	switch name := builtinName(t); {
	case slices.ContainsFunc(tokens, isText("{")):
		return refuse("defines its type in place; define the type before the kernel")
	case builtins[name].passing == kernel.AsImage:
		param.Passing = kernel.AsImage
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
		if param.Type, p = k.types.convert(t, pos); p != nil {
			return param, "", p
		}
	}
	spelled := k.types.spell(param.Type, declarator)
	if spelled == "" {
		return refuse("has a type with no name; give the type a typedef or a tag of its own")
	}
	return param, q.String() + spelled, nil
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

// qualifiersOf reads the qualifiers before a parameter's declarator, and those of the typedefs that it goes through.
func (u *unit) qualifiersOf(tokens []lex.Token, t *translation) qualified {
	var q qualified
	for range maxTypeDepth {
		typedef, afterTag := "", false
		for i := range outermost(tokens) {
			word := tokens[i].Text
			if tokens[i].Kind != lex.Word && word != "{" {
				break
			}
			switch plain := cmp.Or(qualifiers[word], strings.Trim(word, "_")); {
			case !isName(word) && (plain == "global" || plain == "constant" || plain == "local"):
				q.space = plain
			case qualifiers[word] != "" && strings.Contains(plain, "_"):
				q.access = plain
			case keywords[word]:
				q.isConst, q.isVolatile = q.isConst || plain == "const", q.isVolatile || plain == "volatile"
			case !afterTag && builtins[word].standIn == "" && u.named[word] != nil && startsDeclarator(tokens, pastAttributes(tokens, i+1)):
				typedef = word
			}
			afterTag = outline.IsTag(word)
		}
		d := t.declarator(typedef)
		if d == nil {
			break
		}
		if tokens = u.named[typedef].tokens; d.Type().Kind() == cc.Ptr {
			q = qualified{} // so far they have qualified the pointer itself
		}
	}
	return q
}
