// Package outline splits preprocessed headers into declarations and constants,
// and gives each what only comments and conditions tell: its origin, its group
// and its marks. Whatever it passes on is small and shallow enough to parse safely.
package outline

import (
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/cpp"
	"github.com/clbind/clbind/gen/internal/parse/lex"
)

// maxParsedTokens bounds what is left for the C parser, which needs far more
// time and memory for a token than the preprocessor does.
const maxParsedTokens = 400_000

// Outline is what a set of headers holds for one word size, in reading order.
type Outline struct {
	Extensions   []model.Extension
	Declarations []Declaration
	Constants    []Constant
	Groups       []Group
	Slots        map[string]int // of the dispatch table, by function
	Variables    []model.Decl   // those with an initializer, which are not passed on
}

// reader builds an Outline from what the preprocessor reports.
type reader struct {
	out      Outline
	files    map[*cpp.File]*fileState
	sections sections
	splitter splitter
	current  Declaration // the one that splitter has begun
	declared map[string]bool

	macros []definition
	also   map[string]model.Origin

	deprecatedNext bool // the last comment starts with "deprecated"
	parsedTokens   int
}

// Read preprocesses the headers for a target and outlines them.
func (s *Sources) Read(target model.Target) (*Outline, error) {
	const usual = 1024 // declarations in a release, about
	r := &reader{
		out:      Outline{Groups: []Group{{}}, Slots: map[string]int{}, Declarations: make([]Declaration, 0, usual)},
		macros:   make([]definition, 0, 2*usual),
		files:    map[*cpp.File]*fileState{},
		sections: sections{index: map[model.Origin]int{}},
		declared: make(map[string]bool, usual),
		also:     map[string]model.Origin{},
	}
	p := cpp.New(s.files, isGate, r)
	if err := p.Read(s.predefined(target)); err != nil {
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
	r.out.Extensions = r.sections.list
	return &r.out, nil
}

// Comment follows sections, groups and notes of deprecation.
func (r *reader) Comment(at cpp.Site, c lex.Comment) {
	r.deprecatedNext = saysDeprecated(c.Text)
	if c.Trailing || r.splitter.open() {
		return
	}
	f := r.file(at.File)
	if name := sectionName(c.Text); name != "" && !f.core && !r.declared[name] {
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

// spend counts tokens that the C parser will see.
func (r *reader) spend(pos model.Pos, tokens int) error {
	if r.parsedTokens += tokens; r.parsedTokens > maxParsedTokens {
		return pos.Errorf("declarations and constants have more than %d tokens in all; leave some files out", maxParsedTokens)
	}
	return nil
}
