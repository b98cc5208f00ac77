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

// Withdrawn returns a copy that keeps the declaration from the C parser. The name of a type
// stays, so that what uses it can still be read, and is left out in turn.
func (d *Declaration) Withdrawn(problem string) *Declaration {
	w := *d
	w.Text, w.Problem, w.Align, w.Aligns = "", problem, 0, false
	if w.isTypedef && w.Rival.File == "" {
		w.Text, w.isTypedef = sizeless(w.Name), false
	}
	return &w
}

// Code splits C into declarations.
func (r *reader) Code(at cpp.Site, written, expanded []lex.Token) error {
	if !r.splitter.Open() {
		r.current = Declaration{Decl: r.decl(at, ""), file: r.file(at.File), Incomplete: at.Incomplete}
		r.splitter.Lenient = at.Incomplete
	}
	for _, t := range written {
		applyVersionMark(&r.current.Decl, t.Text)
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
		if done {
			err = r.endDeclaration()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// maxDeclarations also counts the declarations that are dropped later.
const maxDeclarations = 100_000

// endDeclaration takes the declaration that the splitter has completed.
func (r *reader) endDeclaration() error {
	defer r.splitter.Reset()
	tokens := r.splitter.Tokens()
	r.current.file.group = 0
	first := tokens[0].Text
	if first == ";" || first == "_Static_assert" || first == "static_assert" || csyntax.IsAsm(first) {
		return nil
	}
	d, unknown := r.current, ""
	d.Pos.Line = int(tokens[0].Line)
	if len(r.declarations)+len(r.out.Variables) >= maxDeclarations {
		return d.Pos.Errorf("the headers have more than %d declarations; leave some files out", maxDeclarations)
	}
	if tokens = d.withoutAttributes(tokens); d.Incomplete {
		tokens, unknown = withoutUnknownMacros(tokens)
	}
	d.classify(tokens)
	switch _, isPrimitive := model.Primitives[d.Name]; {
	case r.splitter.HasBody() || len(tokens) == 1:
	case isPrimitive && d.isTypedef && d.Origin != model.External: // the stand-in's typedef of it counts
	case !r.splitter.HasInitializer():
		r.add(&d, r.shorten(&d, tokens), unknown)
	case !d.optional:
		r.out.Variables = append(r.out.Variables, d.Decl)
	}
	return nil
}

// classify notes what the tokens seem to declare, and whether the API needs that for its own sake.
func (d *Declaration) classify(tokens []lex.Token) {
	d.Name, d.hasParams = declaredName(tokens)
	d.others, d.isTypedef = otherNames(tokens), slices.ContainsFunc(tokens, lex.IsText("typedef"))
	isPrivate := strings.HasPrefix(d.Name, "_") && len(d.others) == 0 && (d.isTypedef || !d.hasParams)
	d.optional = d.file.helper || isPrivate || d.Origin == model.External && !slices.Contains(replyTypes, d.Name)
	if tokens[0].Text == "typedef" {
		d.Function = functionOfTypedef(d.Name)
	}
}

// add lists a declaration, unless it is a copy of an earlier struct. A problem, if given, withdraws it.
func (r *reader) add(d *Declaration, tokens []lex.Token, problem string) {
	d.Text, d.tokens = spell(tokens), len(tokens)
	if d.Incomplete {
		d.types = typeNames(tokens)
	}
	switch first := r.firstOf[d.Name]; {
	case first != nil && slices.ContainsFunc(tokens, lex.IsText("{")) && sameTokens(first.Text, d.Text):
		return // each header that needs a struct may have a copy of it
	case d.optional:
	case first == nil:
		r.firstOf[d.Name] = d
	case first.file != d.file && !first.file.core:
		d.Rival = first.Pos
	}
	if problem = cmp.Or(problem, csyntax.Vet(tokens)); problem != "" {
		d = d.Withdrawn(problem)
	}
	r.declarations = append(r.declarations, d)
}

func sameTokens(a, b string) bool {
	return strings.Join(strings.Fields(a), "") == strings.Join(strings.Fields(b), "")
}

// functionOfTypedef returns clFoo for the typedef names clFoo_t, clFoo_fn and pfn_clFoo.
func functionOfTypedef(name string) string {
	function := strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(name, "_t"), "_fn"), "pfn_")
	if function == name || !model.IsFunctionName(function) {
		return ""
	}
	return function
}

// spell writes tokens on the lines that they had. A parameter's label becomes a comment.
func spell(tokens []lex.Token) string {
	var b strings.Builder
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
	r.declarations = append(r.declarations, &Declaration{
		Decl: model.Decl{Origin: model.External, Header: at.File.Name, Pos: at.Pos()},
		Text: "#" + lex.Join(pragma), tokens: len(pragma),
	})
}

// EndFile refuses a declaration that a file leaves open.
func (r *reader) EndFile(*cpp.File) error {
	r.deprecatedNext = false
	if r.splitter.Lenient && areMacros(r.splitter.Tokens()) { // such as one that closes a block for C++
		r.splitter.Reset()
	}
	if r.splitter.Open() {
		return r.current.Pos.Errorf("the declaration that starts with `%s` never ends; %s",
			cpp.Excerpt(r.splitter.Tokens()[0].Text), lex.CutOff)
	}
	return nil
}
