// Package outline splits preprocessed headers into declarations and constants,
// and gives each what only comments and conditions tell: its origin, its group
// and its marks. Whatever it passes on is small and shallow enough to parse safely.
package outline

import (
	"reflect"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// Outline is what a set of headers holds for one system and word size, in reading order.
type Outline struct {
	Extensions   map[model.Origin]model.Extension
	Declarations []Declaration
	Constants    []Constant
	Groups       []Group
	Slots        map[string]int // of the dispatch table, by function
	Variables    []model.Decl   // those with an initializer, which are not passed on
	Foreign      []Foreign
	Refusals     []Refusal
}

// Equal reports whether two outlines declare the same, token for token.
func (o *Outline) Equal(other *Outline) bool {
	return o.SameDeclarations(other) && slices.EqualFunc(o.Constants, other.Constants, func(a, b Constant) bool {
		return a.Name == b.Name && a.Expression == b.Expression
	}) && reflect.DeepEqual(o.Extensions, other.Extensions) && reflect.DeepEqual(o.Variables, other.Variables)
}

// SameDeclarations is Equal for the types and functions alone.
func (o *Outline) SameDeclarations(other *Outline) bool {
	return slices.EqualFunc(o.Declarations, other.Declarations, func(a, b Declaration) bool {
		return a.Text == b.Text && a.Align == b.Align && a.Problem == b.Problem
	})
}

// Measures reports whether a declaration or a constant depends on how types are laid out.
func (o *Outline) Measures() bool {
	return slices.ContainsFunc(o.Declarations, func(d Declaration) bool { return Measures(d.Text) || strings.HasPrefix(d.Text, "#") }) ||
		slices.ContainsFunc(o.Constants, func(c Constant) bool { return Measures(c.Expression) })
}

// Measures reports whether C text asks for a size, an alignment or an offset.
func Measures(text string) bool {
	if !strings.Contains(text, "of") { // each of the words ends so
		return false
	}
	for word := range lex.Words(text) {
		if slices.Contains([]string{"sizeof", "Alignof", "alignof", "builtin_offsetof"}, strings.Trim(word, "_")) {
			return true
		}
	}
	return false
}

// reader builds an Outline from what the preprocessor reports.
type reader struct {
	sources  *Sources
	out      Outline
	files    map[*cpp.File]*fileState
	splitter csyntax.Splitter
	current  Declaration // the one that splitter has begun
	declared map[string]*firstOf
	foreign  map[Foreign]bool // a file with no guard is read many times

	macros []definition
	also   map[string]model.Origin

	deprecatedNext bool // the last comment starts with "deprecated"
	betaIsOn       bool // a header sets the beta switch itself, so every C program gets those names
	budget         csyntax.Budget
}

// Read preprocesses the headers for a target and outlines them.
func (s *Sources) Read(system System, target model.Target) (*Outline, error) {
	const usual = 1024 // declarations in a release, about
	r := &reader{
		sources:  s,
		out:      Outline{Extensions: map[model.Origin]model.Extension{}, Groups: []Group{{}}, Slots: map[string]int{}, Declarations: make([]Declaration, 0, usual)},
		macros:   make([]definition, 0, 2*usual),
		files:    map[*cpp.File]*fileState{},
		declared: make(map[string]*firstOf, usual),
		foreign:  map[Foreign]bool{},
		also:     map[string]model.Origin{},
	}
	p := cpp.New(isGate, r)
	if err := p.Read(s.predefined(system, target)); err != nil {
		return nil, err
	}
	for _, f := range s.order {
		if err := p.Read(f); err != nil {
			return nil, err
		}
	}
	if err := r.keepDeclarations(); err != nil {
		return nil, err
	}
	if err := r.expandConstants(p); err != nil {
		return nil, err
	}
	return &r.out, nil
}

// Comment follows sections, groups and notes of deprecation.
func (r *reader) Comment(at cpp.Site, c lex.Comment) {
	r.deprecatedNext = saysDeprecated(c.Text)
	if c.Trailing || r.splitter.Open() {
		return
	}
	f := r.file(at.File)
	if name := sectionName(c.Text); name != "" && !f.core && r.declared[name] == nil {
		r.beginSection(at, name, false)
		return
	}
	if c.AfterBlank {
		f.group = 0
	}
	if g := readGroup(c.Text); g.Errors || len(g.Types) > 0 {
		g.Previous, f.group = f.group, len(r.out.Groups)
		r.out.Groups = append(r.out.Groups, g)
	}
}
