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

// Constant is an object-like macro that should have a value. A macro that is
// defined several times is listed as often.
type Constant struct {
	model.Decl
	// Expression is its expansion, as lex.Join spells it. It is empty
	// where that cannot be an expression.
	Expression string
	Group      int          // index in Outline.Groups
	Casts      []string     // the types that its own body suggests
	Also       model.Origin // an extension that defines this core constant too
}

// definition is a macro, with the extension and the group in which it stands.
type definition struct {
	macro   *cpp.Macro
	section model.Origin
	group   int
}

// Define notes a macro. Its value must wait for the macros that follow it.
func (r *reader) Define(m *cpp.Macro) {
	r.deprecatedNext = false
	r.betaIsOn = r.betaIsOn || m.Name == betaSwitch && !m.Site.File.System
	if m.Site.File.System || m.FunctionLike || m.Guard || m.Name[0] == '_' ||
		m.Name == targetVersion || m.Name == betaSwitch || isVersionMark(m.Name) {
		return
	}
	switch f := r.file(m.Site.File); {
	case strings.HasPrefix(m.Name, "cl_") && (!m.Site.Active || lex.Join(m.Body) == "1"):
		if m.Site.Active {
			r.beginSection(m.Site, m.Name, true)
		}
	case m.Site.Active:
		r.macros = append(r.macros, definition{m, f.section, f.group})
	case !f.core:
		r.also[m.Name] = cmp.Or(r.also[m.Name], f.section)
	}
}

// expandConstants lists the macros that may have a value, now that all are defined.
func (r *reader) expandConstants(p *cpp.Preprocessor) error {
	const parserOverhead = 40    // what any expression costs the C parser, in tokens
	counted := map[string]bool{} // the C parser gets each expression once, and no literal
	r.out.Constants = make([]Constant, 0, len(r.macros))
	for _, def := range r.macros {
		m := def.macro
		if !p.Survives(m) || r.namesExtension(m.Name) {
			continue
		}
		tokens, err := p.Expand(m)
		if err != nil {
			return err
		}
		if n := len(tokens); n > 1 && tokens[n-1].Text == ";" {
			tokens = tokens[:n-1] // a slip that some releases have
		}
		if isCOnly(tokens) {
			continue
		}
		text, err := csyntax.Expression(m.Name, m.Site.Pos(), tokens)
		if err != nil {
			return err
		}
		if _, _, isLiteral := csyntax.Literal(text); !isLiteral && !counted[text] {
			counted[text] = true
			if err := r.budget.Spend(m.Site.Pos(), parserOverhead+len(tokens)+len(text)/16); err != nil {
				return err
			}
		}
		r.out.Constants = append(r.out.Constants, r.constant(def, text))
	}
	return nil
}

// namesExtension reports whether a macro, whatever its value, only says that an extension is there.
func (r *reader) namesExtension(macro string) bool {
	_, listed := r.out.Extensions[model.Origin(macro)]
	return strings.HasPrefix(macro, "cl_") && (listed || r.firstOf[macro] != nil)
}

func (r *reader) constant(def definition, expression string) Constant {
	m, f := def.macro, r.file(def.macro.Site.File)
	c := Constant{Decl: r.decl(m.Site, m.Name), Expression: expression, Group: def.group, Casts: casts(m.Body)}
	if f.core {
		c.Origin = cmp.Or(versionOf(m.Name, "CL_VERSION_"), c.Origin)
		if _, listed := r.out.Extensions[r.also[m.Name]]; listed {
			c.Also = r.also[m.Name]
		}
	} else {
		c.Origin = def.section
	}
	r.completeOrigin(&c.Decl, f)
	if saysDeprecated(m.Remark) {
		c.Deprecated = model.DeprecatedUndated
	}
	return c
}

// isCOnly reports whether an expansion means something to a C compiler alone:
// nothing at all, an attribute, or the place where it is used.
func isCOnly(tokens []lex.Token) bool {
	return len(tokens) == 0 || csyntax.IsAttribute(tokens[0].Text) ||
		slices.ContainsFunc(tokens, func(t lex.Token) bool { return t.Text == "__FILE__" || t.Text == "__LINE__" })
}

// casts lists the types that a macro's body casts to. CL_MAKE_VERSION counts as a cast to cl_version.
func casts(body []lex.Token) []string {
	var types []string
	for i, t := range body {
		switch {
		case t.Kind != lex.Word:
		case i == 0 && strings.HasPrefix(t.Text, "CL_MAKE_VERSION"):
			types = append(types, "cl_version"+strings.ToLower(strings.TrimPrefix(t.Text, "CL_MAKE_VERSION")))
		case lex.TextAt(body, i-1) == "(" && lex.TextAt(body, i+1) == ")" && lex.TextAt(body, i-2) != "sizeof":
			types = append(types, t.Text)
		}
	}
	return types
}
