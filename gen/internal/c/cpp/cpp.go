// Package cpp is a C preprocessor whose work is bounded, and which reports what
// a compiler's throws away: comments, conditions and the branches not taken.
package cpp

import (
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// Limits on the input as a whole. Those on expansion are in expand.go.
const (
	// MaxNesting bounds conditions, includes and brackets alike.
	MaxNesting = 64
	// MaxDeclarationTokens bounds one declaration, before and after expansion.
	MaxDeclarationTokens = 50_000
	// MaxTokens bounds all files together.
	MaxTokens = 3_000_000

	maxMacros = 100_000
)

// File is a header or a stand-in for one.
type File struct {
	Name    string // as an #include names it
	Path    string // as diagnostics name it
	Source  string // from lex.Source
	System  bool   // it is a stand-in
	Partial bool   // it is a stand-in that has only some names of the real file
	Assumes *File  // the header that it may rely on without an #include, when it is read on its own
}

// Site is a place in a file.
type Site struct {
	File   *File
	Line   int
	Active bool // every enclosing condition holds
	// Incomplete says that an #include above found no file, or a partial one, here or in a file that
	// this one includes. Any name may then be one that the real file declares.
	Incomplete bool
	// Requires lists the watched macros that the enclosing conditions need defined.
	Requires []string
	Via      *Site // the #include that opened the file, if one did
}

// Pos returns the site for a diagnostic.
func (s Site) Pos() model.Pos { return model.Pos{File: s.File.Path, Line: s.Line} }

// Visitor receives a translation unit in order. It must not keep token slices.
type Visitor interface {
	// Comment is called for a comment on a line of its own, and for one that
	// follows the tokens of an unfinished declaration.
	Comment(at Site, c lex.Comment)
	// Define is called in inactive branches too.
	Define(m *Macro)
	// Code receives a run of active C, as written and as expanded.
	Code(at Site, written, expanded []lex.Token) error
	// Pack receives a #pragma pack, without its #.
	Pack(at Site, pragma []lex.Token)
	// Find returns the file that an #include names, or nil.
	Find(at Site, include Include) *File
	// Missing is called for an #include that finds no file. Unless it fails, the line is passed over.
	Missing(at Site, include Include) error
	// Refuse receives an #error. The rest of its file is not read.
	Refuse(at Site, message string)
	// EndFile is called after a file's last line.
	EndFile(f *File) error
}

// Preprocessor holds the macros of one translation unit.
type Preprocessor struct {
	// OnBranch, if set, is called for each #if, #elif or #else whose branch is taken.
	OnBranch func(at Site)
	// OnPragma, if set, is called for each #pragma that is read, without its #.
	OnPragma func(at Site, pragma []lex.Token)

	expander
	watch   func(macro string) bool
	visitor Visitor

	histories map[*File]*history
	pushed    map[string][]*Macro // by #pragma push_macro; nil for one that was not defined
	open      []*reader           // the chain of includes
	tokens    int
	defines   int
	expanded  []lex.Token // the last expansion, whose array the next one reuses
}

// New returns a preprocessor that reads no file but those that the visitor finds.
// The watch function picks the macros that Site.Requires reports.
func New(watch func(macro string) bool, v Visitor) *Preprocessor {
	return &Preprocessor{
		expander: expander{macros: map[string]*Macro{}},
		watch:    watch, visitor: v, histories: map[*File]*history{}, pushed: map[string][]*Macro{},
	}
}

// reader is the state of one open file.
type reader struct {
	*Preprocessor
	file     *File
	via      *Site
	branches []branch
	*history
	guardCandidate string // the macro that an opening #ifndef tests
	started        bool   // a token has been read
	refused        bool   // an #error has ended it

	pending []lex.Token // C that is not yet expanded
	parens  int         // how many parentheses are open in pending
}

// Read preprocesses a file, unless an #include has done so already.
func (p *Preprocessor) Read(f *File) error {
	if p.histories[f] != nil {
		return nil
	}
	assumed := p.histories[f.Assumes]
	return p.read(f, nil, assumed != nil && assumed.incomplete)
}

func (p *Preprocessor) read(f *File, via *Site, incomplete bool) error {
	r := &reader{Preprocessor: p, file: f, via: via, history: &history{incomplete: incomplete || f.Partial}}
	p.histories[f], p.open = r.history, append(p.open, r)
	s := lex.NewScanner(f.Path, f.Source)
	for !r.refused && s.Scan() {
		if err := r.line(s.Tokens, s.Comments); err != nil {
			return err
		}
	}
	if err := s.Err(); err != nil {
		return err
	}
	p.open = p.open[:len(p.open)-1]
	return r.finish()
}

func (r *reader) finish() error {
	if n := len(r.branches); n > 0 && !r.refused {
		return NoEndif(r.pos(r.branches[n-1].line))
	}
	if err := r.flush(); err != nil {
		return err
	}
	return r.visitor.EndFile(r.file)
}

func (r *reader) pos(line int) model.Pos { return model.Pos{File: r.file.Path, Line: line} }

func (r *reader) site(line int) Site {
	at := Site{File: r.file, Line: line, Active: true, Incomplete: r.incomplete, Via: r.via}
	if n := len(r.branches); n > 0 {
		at.Active, at.Requires = r.branches[n-1].active, r.branches[n-1].requires
	}
	return at
}

func (r *reader) line(tokens []lex.Token, comments []lex.Comment) error {
	r.tokens += len(tokens) + len(comments)
	for ; len(comments) > 0 && !comments[0].Trailing; comments = comments[1:] {
		if r.parens == 0 {
			if err := r.flush(); err != nil {
				return err
			}
		}
		r.visitor.Comment(r.site(comments[0].Line), comments[0])
	}
	if len(tokens) == 0 {
		return nil
	}
	at := r.site(int(tokens[0].Line))
	if r.tokens > MaxTokens {
		return at.Pos().Errorf("%s have more than %d tokens; leave some files out", r.input(), MaxTokens)
	}
	if r.openCL && r.started && len(r.branches) == 0 {
		r.guardCandidate, r.guard = "", "" // it has more than its first #ifndef
	}
	var err error
	if tokens[0].Text == "#" {
		err = r.directive(at, tokens[1:], comments)
	} else if at.Active {
		err = r.code(at, tokens, comments)
	}
	r.started = true
	return err
}

// code gathers tokens up to the end of a statement, since the arguments of a
// macro may span lines.
func (r *reader) code(at Site, tokens []lex.Token, comments []lex.Comment) error {
	for _, t := range tokens {
		r.pending = append(r.pending, t)
		switch t.Text {
		case "(":
			r.parens++
		case ")":
			r.parens = max(r.parens-1, 0)
		case ";", "}", ",":
			if r.parens > 0 || t.Text == "," && !r.openCL { // a table may be longer than any declaration
				continue
			}
			if err := r.flush(); err != nil {
				return err
			}
		}
	}
	if len(r.pending) > MaxDeclarationTokens {
		return TooLong(r.pos(int(r.pending[0].Line)))
	}
	if len(r.pending) > 0 && len(comments) > 0 {
		r.visitor.Comment(at, comments[0])
	}
	return nil
}

func (r *reader) flush() error {
	if len(r.pending) == 0 {
		return nil
	}
	written, at := r.pending, r.site(int(r.pending[0].Line))
	r.pending, r.parens = r.pending[:0], 0
	var err error
	if r.expanded, err = r.expandAt(at, r.expanded[:0], written); err != nil {
		return at.Pos().Errorf("%w", err)
	}
	return r.passOn(at, written, r.expanded)
}

// TooLong is the error for a declaration past MaxDeclarationTokens.
func TooLong(pos model.Pos) error {
	return pos.Errorf("the declaration has more than %d tokens; split it", MaxDeclarationTokens)
}

// TooDeep is the error for things that nest past MaxNesting.
func TooDeep(pos model.Pos, things string) error {
	return pos.Errorf("%s nest more than %d deep; flatten them", things, MaxNesting)
}

// Excerpt makes header text short and safe enough for a message.
func Excerpt(s string) string {
	const most = 100
	if len(s) > most {
		s = strings.ToValidUTF8(s[:most], "") + "..."
	}
	return text.Printable(s)
}

// Spell writes tokens with the spacing that they had.
func Spell(tokens []lex.Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if t.Spaced && i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}
