package clc

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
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
		tokens = tokens[:len(tokens)-2] // the splitter keeps only the braces
		tokens = append(tokens, lex.Token{Text: ";", Kind: lex.Punct, Line: tokens[len(tokens)-1].Line})
	}
	h := &head{declaration: declaration{origin: u.current}, sizes: slices.Clone(workGroupOperands(tokens)), defined: hasBody}
	h.pack = 0
	h.keepAttributes(tokens, func(attribute) bool { return false })
	open := slices.IndexFunc(h.tokens, lex.IsText("("))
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
			h.sizes = earlier.sizes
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
			e, err := newExpression(workGroupAttribute, h.at(h.name), tokens)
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
	t, err := u.translate(sound, nil)
	if err == nil {
		err = u.evaluate(dimensions)
	}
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
