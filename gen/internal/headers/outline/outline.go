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
	Declarations []*Declaration
	Constants    []Constant
	Groups       []Group
	Slots        map[string]int       // of the dispatch table, by function
	Variables    []model.Decl         // those with an initializer, which are not passed on
	Foreign      map[string]model.Pos // the first #include of each header of another API, which clbind does not have
	Refusals     []Refusal
}

// Equal reports whether two outlines declare the same, token for token.
func (o *Outline) Equal(other *Outline) bool {
	sameDeclaration := func(a, b *Declaration) bool {
		return a.Text == b.Text && a.Align == b.Align && a.Problem == b.Problem
	}
	sameConstant := func(a, b Constant) bool { return a.Name == b.Name && a.Expression == b.Expression }
	return slices.EqualFunc(o.Declarations, other.Declarations, sameDeclaration) &&
		slices.EqualFunc(o.Constants, other.Constants, sameConstant) &&
		reflect.DeepEqual(o.Extensions, other.Extensions) && reflect.DeepEqual(o.Variables, other.Variables)
}

// Measures reports whether a declaration or a constant depends on how types are laid out.
func (o *Outline) Measures() bool {
	measuresOrPacks := func(d *Declaration) bool { return Measures(d.Text) || strings.HasPrefix(d.Text, "#") }
	return slices.ContainsFunc(o.Declarations, measuresOrPacks) ||
		slices.ContainsFunc(o.Constants, func(c Constant) bool { return Measures(c.Expression) })
}

// Measures reports whether C text asks for a size, an alignment or an offset.
func Measures(text string) bool {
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

	declarations []*Declaration          // all, before those that nothing needs are dropped
	firstOf      map[string]*Declaration // the first declaration of each name that is not optional
	macros       []definition
	also         map[string]model.Origin // by macro: the extension that defines it in a branch not taken

	deprecatedNext bool // the last comment starts with "deprecated"
	betaIsOn       bool // a header sets the beta switch itself, so every C program gets those names
	budget         csyntax.Budget
}

// Read preprocesses the headers for a target and outlines them.
func (s *Sources) Read(system System, target model.Target) (*Outline, error) {
	r := &reader{
		sources: s,
		out: Outline{
			Extensions: map[model.Origin]model.Extension{}, Groups: []Group{{}},
			Slots: map[string]int{}, Foreign: map[string]model.Pos{},
		},
		files:   map[*cpp.File]*fileState{},
		firstOf: map[string]*Declaration{},
		also:    map[string]model.Origin{},
	}
	p := cpp.New(isGate, r)
	for _, f := range append([]*cpp.File{s.predefined(system, target)}, s.order...) {
		if err := p.Read(f); err != nil {
			return nil, err
		}
	}
	if err := r.keepDeclarations(); err != nil {
		return nil, err
	}
	return &r.out, r.expandConstants(p)
}
