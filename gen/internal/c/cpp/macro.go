package cpp

import (
	"errors"
	"slices"

	"github.com/clbind/clbind/gen/internal/c/lex"
)

// Macro is one #define.
type Macro struct {
	Name         string
	Site         Site
	Body         []lex.Token // nil in an inactive branch
	FunctionLike bool
	Guard        bool   // it is its file's include guard
	Remark       string // the comment that follows it on its line

	params    map[string]int
	variadic  bool
	first     *Macro // the first definition of this name since its last #undef
	expanding bool
}

// Survives reports whether m was defined in an active branch, and never undefined.
func (p *Preprocessor) Survives(m *Macro) bool {
	now := p.macros[m.Name]
	return now != nil && now.first == m.first
}

// Macro returns the definition that a name has now, or nil.
func (p *Preprocessor) Macro(name string) *Macro { return p.macros[name] }

// Replace returns tokens with the macros that are defined now replaced.
func (p *Preprocessor) Replace(tokens []lex.Token) ([]lex.Token, error) {
	tokens, err := p.expand(nil, tokens)
	p.err = nil
	return tokens, err
}

// Expand returns what an object-like macro stands for now. The next call
// overwrites the result. A body that calls another macro wrongly is valid C
// until it is used, so it comes back as it is.
func (p *Preprocessor) Expand(m *Macro) ([]lex.Token, error) {
	m.expanding = true
	tokens, err := p.expand(p.expanded[:0], m.Body)
	m.expanding, p.expanded = false, tokens
	if errors.As(err, new(misuse)) {
		p.err = nil
		return m.Body, nil
	}
	if err != nil {
		return nil, m.Site.Pos().Errorf("%s: %w", Excerpt(m.Name), err)
	}
	return tokens, nil
}

func (r *reader) define(at Site, tokens []lex.Token, comments []lex.Comment) error {
	if len(tokens) == 0 || tokens[0].Kind != lex.Word {
		if at.Active {
			return at.Pos().Errorf("#define names no macro; add the name")
		}
		return nil
	}
	if r.defines++; r.defines > maxMacros {
		return at.Pos().Errorf("%s define more than %d macros; leave some files out", r.input(), maxMacros)
	}
	name, body := tokens[0].Text, tokens[1:]
	m := &Macro{Name: name, Site: at, FunctionLike: len(body) > 0 && body[0].Text == "(" && !body[0].Spaced}
	if at.Active {
		if m.FunctionLike {
			var ok bool
			if body, ok = m.readParams(body[1:]); !ok {
				return at.Pos().Errorf("the parameters of %s are malformed; correct them", Excerpt(name))
			}
		}
		m.Body, m.first = slices.Clone(body), m
		if name == r.guardCandidate {
			r.guard = name
		}
		m.Guard = name == r.guard && len(body) == 1 && body[0].Text == "1"
		if len(comments) > 0 {
			m.Remark = comments[0].Text
		}
		if earlier := r.macros[name]; earlier != nil {
			m.first = earlier.first
		}
		r.macros[name] = m
	}
	r.visitor.Define(m)
	return nil
}

// readParams reads up to the closing parenthesis and returns what follows it.
func (m *Macro) readParams(tokens []lex.Token) (body []lex.Token, ok bool) {
	if lex.TextAt(tokens, 0) == ")" {
		return tokens[1:], true
	}
	m.params = map[string]int{}
	for ; len(tokens) >= 2; tokens = tokens[2:] {
		name := tokens[0].Text
		switch {
		case name == "...":
			name, m.variadic = "__VA_ARGS__", true
		case tokens[0].Kind != lex.Word:
			return nil, false
		case tokens[1].Text == "..." && len(tokens) > 2:
			tokens, m.variadic = tokens[1:], true
		}
		if _, twice := m.params[name]; twice {
			return nil, false
		}
		m.params[name] = len(m.params)
		if tokens[1].Text != "," || m.variadic {
			return tokens[2:], tokens[1].Text == ")"
		}
	}
	return nil, false
}
