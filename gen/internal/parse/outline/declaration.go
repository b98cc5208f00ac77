package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/cpp"
	"github.com/clbind/clbind/gen/internal/parse/lex"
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

	file      *fileState
	tokens    int
	hasParams bool
	optional  bool // it is left out unless another declaration mentions it
}

// Code splits C into declarations.
func (r *reader) Code(at cpp.Site, written, expanded []lex.Token) error {
	if !r.splitter.open() {
		r.current = Declaration{Decl: r.decl(at, ""), file: r.file(at.File)}
	}
	for _, t := range written {
		mark(&r.current.Decl, t.Text)
	}
	if r.deprecatedNext {
		r.current.Deprecated = cmp.Or(r.current.Deprecated, model.DeprecatedUndated)
		r.deprecatedNext = false
	}
	for _, t := range expanded {
		done, err := r.splitter.add(t, at.File.Path)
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
	defer r.splitter.reset()
	d, tokens := r.current, r.splitter.tokens
	d.file.group = 0
	d.Pos.Line = int(tokens[0].Line)
	d.Name, d.hasParams = declaredName(tokens)
	d.optional = d.file.helper || strings.HasPrefix(d.Name, "_") && d.Name != "_Static_assert" ||
		d.Origin == model.External && !slices.Contains(replyTypes, d.Name)
	switch {
	case len(r.out.Declarations)+len(r.out.Variables) >= maxDeclarations:
		return d.Pos.Errorf("the headers have more than %d declarations; leave some files out", maxDeclarations)
	case r.splitter.body || len(tokens) == 1:
		return nil
	case r.splitter.value:
		if !d.optional {
			r.out.Variables = append(r.out.Variables, d.Decl)
		}
		return nil
	case d.file.helper && len(tokens) > 4 && lex.Join(tokens[:2]) == "typedef struct" && tokens[3].Text == "{":
		// The dispatch table: the layers API points to it.
		r.noteSlots(tokens[4:closing(tokens, 3)])
		tokens, d.optional = slices.Delete(tokens, 3, closing(tokens, 3)+1), false
	case d.file.core && isVector(tokens):
		tokens = withoutViews(tokens)
	case tokens[0].Text == "typedef":
		d.Function = restated(d.Name)
	}
	if err := vet(d.Pos.File, tokens); err != nil {
		return err
	}
	if !d.optional {
		r.declared[d.Name] = true
	}
	d.Text, d.tokens = spell(tokens), len(tokens)
	r.out.Declarations = append(r.out.Declarations, d)
	return nil
}

// restated returns clFoo for the typedef names clFoo_t, clFoo_fn and pfn_clFoo.
func restated(name string) string {
	function := strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(name, "_t"), "_fn"), "pfn_")
	if function == name || len(function) < 3 || function[:2] != "cl" || function[2] < 'A' || function[2] > 'Z' {
		return ""
	}
	return function
}

func spell(tokens []lex.Token) string {
	size := int(max(tokens[len(tokens)-1].Line-tokens[0].Line, 0))
	for _, t := range tokens {
		size += len(t.Text) + 1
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
		b.WriteString(t.Text)
	}
	return b.String()
}

// Pack passes a #pragma pack on, since it changes layouts.
func (r *reader) Pack(at cpp.Site, pragma []lex.Token) {
	r.out.Declarations = append(r.out.Declarations, Declaration{
		Decl: model.Decl{Origin: model.External, Pos: at.Pos()}, Text: "#" + lex.Join(pragma), tokens: len(pragma),
	})
}

// EndFile refuses a declaration that a file leaves open.
func (r *reader) EndFile(*cpp.File) error {
	r.deprecatedNext = false
	if r.splitter.open() {
		return r.current.Pos.Errorf("the declaration that starts with `%s` never ends; %s", cpp.Excerpt(r.splitter.tokens[0].Text), lex.CutOff)
	}
	return nil
}

// keepDeclarations drops what only restates a function, and what is optional
// and unused.
func (r *reader) keepDeclarations() error {
	all := r.out.Declarations
	deprecated, defined := map[string]string{}, map[string]bool{}
	var roots []string
	for i := range all {
		d := &all[i]
		if d.Function != "" && !d.optional {
			// The comment above a function stands above its typedefs too.
			deprecated[d.Function] = cmp.Or(deprecated[d.Function], d.Deprecated)
			d.Defines = d.hasParams && !r.declared[d.Function] && !defined[d.Function]
			defined[d.Function] = defined[d.Function] || d.Defines
			d.optional = !d.Defines && (r.declared[d.Function] || defined[d.Function])
		}
		if !d.optional {
			roots = append(roots, d.Text)
		}
	}
	for _, def := range r.macros {
		for _, t := range def.macro.Body {
			if t.Kind == lex.Word {
				roots = append(roots, t.Text)
			}
		}
	}
	needed := mentioned(all, roots, func(d *Declaration) bool { return d.optional })
	kept := all[:0]
	for i, d := range all {
		// Expansion can bring a number type into a constant that never spells it.
		if _, primitive := model.Primitives[d.Name]; d.optional && !needed[i] && !primitive {
			continue
		}
		if err := r.spend(d.Pos, d.tokens+strings.Count(d.Text, "\n")+len(d.Text)/16); err != nil {
			return err
		}
		r.settle(&d.Decl, d.file)
		d.Deprecated = cmp.Or(d.Deprecated, deprecated[d.Name])
		kept = append(kept, d)
	}
	r.out.Declarations = kept
	return nil
}

// mentioned marks the candidates that the texts name, directly or through one another.
func mentioned(all []Declaration, texts []string, candidate func(*Declaration) bool) []bool {
	byName := map[string][]int{}
	for i := range all {
		if candidate(&all[i]) {
			byName[all[i].Name] = append(byName[all[i].Name], i)
		}
	}
	marked := make([]bool, len(all))
	for n := 0; n < len(texts); n++ {
		for word := range lex.Words(texts[n]) {
			if found := byName[word]; found != nil {
				delete(byName, word)
				for _, i := range found {
					marked[i], texts = true, append(texts, all[i].Text)
				}
			}
		}
	}
	return marked
}

// TypesFor returns the few declarations that the expressions seem to need.
func (o *Outline) TypesFor(expressions []string) []Declaration {
	needed := mentioned(o.Declarations, slices.Clip(expressions), func(*Declaration) bool { return true })
	var few []Declaration
	for i, d := range o.Declarations {
		if needed[i] || d.Text[0] == '#' {
			few = append(few, d)
		}
	}
	return few
}
