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

// kernelHead is the declaration of a kernel, without its body.
type kernelHead struct {
	kernel.Kernel
	declaration
	nameSite   cpp.Site
	hasBody    bool
	params     [][]lex.Token
	sizes      []lex.Token   // the operands of reqd_work_group_size
	dimensions []*expression // one for each of those

	// The rest is for the checks.
	isBound        bool
	prototype      []string // each parameter's type, without the typedefs that a -D could change
	repeatsType    bool     // two parameters have one type
	isConditional  bool     // it stands under a condition, so a device may lack it
	mayBeReordered bool     // a branch defines its orderMarker
}

func (u *unit) declareKernel(tokens []lex.Token, hasBody bool) error {
	if hasBody {
		tokens = withSemicolon(tokens[:len(tokens)-2]) // in place of the braces, which the splitter has emptied
	}
	h := &kernelHead{declaration: declaration{origin: u.current}, hasBody: hasBody}
	h.sizes = slices.Clone(workGroupOperands(tokens))
	h.pack = 0
	h.keepAttributes(tokens, func(attribute) bool { return false })
	open := slices.IndexFunc(h.tokens, lex.IsText("("))
	if open < 1 || h.tokens[open-1].Kind != lex.Word ||
		lex.Closing(h.tokens, open) != len(h.tokens)-2 || !isName(h.tokens[open-1].Text) {
		if !hasBody {
			return nil // several prototypes, perhaps
		}
		return h.site.Pos().Errorf(
			"the kernel does not read `kernel void name(parameters)`; correct it, or define its macros with -D")
	}
	name := &h.tokens[open-1]
	h.nameSite, h.params = h.at(*name), splitList(h.tokens[open+1:len(h.tokens)-2])
	h.Kernel = kernel.Kernel{Name: name.Text, Pos: h.nameSite.Pos(), Comment: h.comment}
	if earlier := u.byName[h.Name]; earlier != nil {
		switch {
		case earlier.hasBody && hasBody && cmp.Or(earlier.problem, h.problem) == nil:
			return h.Pos.Errorf("the kernel %s is already defined at %s; rename one of the two",
				cpp.Excerpt(h.Name), earlier.Pos)
		case earlier.hasBody:
			return nil
		case h.sizes == nil:
			h.sizes = earlier.sizes
		}
		if h.Comment == nil {
			h.Comment = earlier.Comment
		}
	}
	if u.byName[h.Name] = h; hasBody {
		// The C parser knows a kernel by its number, so that its name is never taken for a type's.
		h.parserName = "clbind_kernel_" + strconv.Itoa(len(u.kernels)) + "_"
		name.Text, u.kernels = h.parserName, append(u.kernels, h)
	}
	return nil
}

// bindKernels returns the kernels that can be bound, and reports the others.
func (u *unit) bindKernels() (bound []*kernelHead, err error) {
	if err := u.translateKernels(); err != nil {
		return nil, err
	}
	for _, k := range u.kernels {
		p := k.problem
		if p == nil {
			p = cmp.Or(u.setParams(k), k.setWorkGroup())
		}
		switch {
		case p == nil:
			k.isBound, bound = true, append(bound, k)
		case p.invalid:
			return nil, u.errorOf(p)
		default:
			subject := p.subject
			if p.pos != k.Pos {
				subject += " at " + p.pos.String()
			}
			u.report(model.Skipped, k.Name, k.Pos, "the kernel %s is left out: %s %s", cpp.Excerpt(k.Name), subject, p.rest)
		}
	}
	return bound, nil
}

// translateKernels has the C parser read the heads that have no problem, and compute their work-group sizes.
func (u *unit) translateKernels() error {
	var heads []*declaration
	for _, k := range u.kernels {
		for _, tokens := range splitList(k.sizes) {
			e, err := newExpression(workGroupAttribute, k.nameSite, tokens)
			if err != nil {
				return err
			}
			k.dimensions, k.needs = append(k.dimensions, e), append(k.needs, &e.declaration)
		}
		heads = append(heads, &k.declaration)
	}
	if err := u.findExports(); err != nil {
		return err
	}
	for _, t := range u.exportedTypes {
		heads = append(heads, &t.declaration)
	}
	u.resolve(heads)
	if heads = slices.DeleteFunc(heads, func(d *declaration) bool { return d.problem != nil }); len(heads) == 0 {
		return nil
	}
	t, err := u.translate(heads, nil)
	if err != nil {
		return err
	}
	u.converter = newTypeConverter(t)
	var dimensions []*expression
	for _, k := range u.kernels {
		if k.problem == nil {
			dimensions = append(dimensions, k.dimensions...)
		}
	}
	return u.evaluate(dimensions)
}

func (k *kernelHead) setWorkGroup() *problem {
	if k.sizes == nil {
		return nil
	}
	const rest = "needs three positive integers; correct it"
	invalid := &problem{pos: k.Pos, subject: workGroupAttribute, rest: rest, invalid: true}
	if len(k.dimensions) != len(k.WorkGroup) {
		return invalid
	}
	for i, e := range k.dimensions {
		n, err := strconv.ParseInt(string(e.value), 0, 32)
		if err != nil || n <= 0 {
			return invalid
		}
		k.WorkGroup[i] = int(n)
	}
	return nil
}
