package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// Declaration is one top-level C declaration, or a #pragma pack. Its Name is a
// guess at the first that it declares.
type Declaration struct {
	model.Decl
	// Text is its expansion. Lines break where the header's do, from Pos on.
	Text string
	// Function is the API function whose type this typedef spells, if any.
	Function string
	// Defines says that no prototype of Function exists, so this stands for it.
	Defines bool

	Align  int  // what a typedef's attribute asks for, which Text lacks
	Aligns bool // Text asks for an alignment
	// Problem says why it cannot be bound, completing "it ...". Text may then be empty.
	Problem string
	// Incomplete says that it may use names of a header that clbind does not have.
	Incomplete bool
	// Rival is a declaration of the same name in another header, which no C file need include with this one.
	Rival model.Pos

	file      *fileState
	others    []string // the names that it declares besides Name
	types     []string // the names that it uses as types, if it is Incomplete
	tokens    int
	isTypedef bool
	hasParams bool
	optional  bool // it is left out unless another declaration mentions it
}

// Names lists what the declaration seems to declare.
func (d *Declaration) Names() []string {
	if d.Name == "" || d.Name == "enum" {
		return d.others
	}
	return append([]string{d.Name}, d.others...)
}

// Withdraw keeps a declaration from the C parser. The name of a type stays, so
// that what uses it can still be read, and is left out in turn.
func (d *Declaration) Withdraw(problem string) {
	if d.Text, d.Problem, d.Align, d.Aligns = "", problem, 0, false; d.isTypedef && d.Rival.File == "" {
		d.Text, d.isTypedef = sizeless(d.Name), false
	}
}

// Code splits C into declarations.
func (r *reader) Code(at cpp.Site, written, expanded []lex.Token) error {
	if !r.splitter.Open() {
		r.current = Declaration{Decl: r.decl(at, ""), file: r.file(at.File), Incomplete: at.Incomplete}
		r.splitter.Lenient = at.Incomplete
	}
	for _, t := range written {
		mark(&r.current.Decl, t.Text)
	}
	if r.deprecatedNext {
		r.current.Deprecated = cmp.Or(r.current.Deprecated, model.DeprecatedUndated)
		r.deprecatedNext = false
	}
	for _, t := range expanded {
		if isVersionMark(t.Text) { // some SDKs define these for only some systems
			continue
		}
		done, err := r.splitter.Add(t, at.File.Path)
		if err != nil {
			return err
		}
		if done {
			if err := r.endDeclaration(); err != nil {
				return err
			}
		}
	}
	return nil
}

// maxDeclarations bounds those that are left out as well.
const maxDeclarations = 100_000

func (r *reader) endDeclaration() error {
	defer r.splitter.Reset()
	d, tokens := r.current, r.splitter.Tokens()
	d.file.group = 0
	d.Pos.Line = int(tokens[0].Line)
	if first := tokens[0].Text; first == ";" || first == "_Static_assert" || first == "static_assert" || csyntax.IsAsm(first) {
		return nil
	}
	unknown := ""
	if tokens = d.withoutAttributes(tokens); d.Incomplete {
		tokens, unknown = withoutUnknownMacros(tokens)
	}
	d.Name, d.hasParams = declaredName(tokens)
	d.others, d.isTypedef = otherNames(tokens), slices.ContainsFunc(tokens, lex.IsText("typedef"))
	isPrivate := strings.HasPrefix(d.Name, "_") && len(d.others) == 0 && (d.isTypedef || !d.hasParams)
	d.optional = d.file.helper || isPrivate || d.Origin == model.External && !slices.Contains(replyTypes, d.Name)
	_, isPrimitive := model.Primitives[d.Name]
	switch {
	case len(r.out.Declarations)+len(r.out.Variables) >= maxDeclarations:
		return d.Pos.Errorf("the headers have more than %d declarations; leave some files out", maxDeclarations)
	case r.splitter.HasBody() || len(tokens) == 1 || isPrimitive && d.isTypedef && d.Origin != model.External:
		return nil
	case r.splitter.HasInitializer():
		if !d.optional {
			r.out.Variables = append(r.out.Variables, d.Decl)
		}
		return nil
	case d.file.helper && len(tokens) > 4 && lex.Join(tokens[:2]) == "typedef struct" && tokens[3].Text == "{":
		// The dispatch table: the layers API points to it.
		r.noteSlots(tokens[4:lex.Closing(tokens, 3)])
		tokens, d.optional = slices.Delete(tokens, 3, lex.Closing(tokens, 3)+1), false
	case d.file.core && isVector(tokens):
		tokens = withoutViews(tokens)
	case tokens[0].Text == "typedef":
		d.Function = restated(d.Name)
	}
	d.Text, d.tokens = spell(tokens), len(tokens)
	if d.Incomplete {
		d.types = typeNames(tokens)
	}
	first, repeated := r.declared[d.Name]
	switch {
	case repeated && slices.ContainsFunc(tokens, lex.IsText("{")) && sameTokens(first.text, d.Text):
		return nil // each header that needs a struct may have a copy of it
	case repeated && first.file != d.file && !first.file.core && !d.optional:
		d.Rival = first.pos
	case !repeated && !d.optional:
		r.declared[d.Name] = &firstOf{d.Text, d.Pos, d.file}
	}
	if problem := cmp.Or(unknown, csyntax.Vet(tokens)); problem != "" {
		d.Withdraw(problem)
	}
	r.out.Declarations = append(r.out.Declarations, d)
	return nil
}

// firstOf is the first declaration of a name.
type firstOf struct {
	text string
	pos  model.Pos
	file *fileState
}

func sameTokens(a, b string) bool {
	return strings.Join(strings.Fields(a), "") == strings.Join(strings.Fields(b), "")
}

// restated returns clFoo for the typedef names clFoo_t, clFoo_fn and pfn_clFoo.
func restated(name string) string {
	function := strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(name, "_t"), "_fn"), "pfn_")
	if function == name || !model.IsFunctionName(function) {
		return ""
	}
	return function
}

func spell(tokens []lex.Token) string {
	size := len(tokens)
	for i := range tokens {
		size += len(tokens[i].Text)
	}
	var b strings.Builder
	b.Grow(size)
	line := tokens[0].Line
	for i, t := range tokens {
		if i > 0 && line >= t.Line && lex.NeedSpace(tokens[i-1], t) {
			b.WriteByte(' ')
		}
		for ; line < t.Line; line++ {
			b.WriteByte('\n')
		}
		if t.Label != "" {
			b.WriteString(" /*" + t.Label + "*/")
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// Pack passes a #pragma pack on, since it changes layouts.
func (r *reader) Pack(at cpp.Site, pragma []lex.Token) {
	r.out.Declarations = append(r.out.Declarations, Declaration{
		Decl: model.Decl{Origin: model.External, Header: at.File.Name, Pos: at.Pos()}, Text: "#" + lex.Join(pragma), tokens: len(pragma),
	})
}

// EndFile refuses a declaration that a file leaves open.
func (r *reader) EndFile(*cpp.File) error {
	r.deprecatedNext = false
	if r.splitter.Lenient && areMacros(r.splitter.Tokens()) { // such as one that closes a block for C++
		r.splitter.Reset()
	}
	if r.splitter.Open() {
		return r.current.Pos.Errorf("the declaration that starts with `%s` never ends; %s", cpp.Excerpt(r.splitter.Tokens()[0].Text), lex.CutOff)
	}
	return nil
}
