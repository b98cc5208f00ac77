package cpp

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// NewOpenCL returns a preprocessor for OpenCL C. It also knows `true`, __LINE__, __FILE__ and __COUNTER__,
// allows conditions among a macro's arguments, and reads a file again unless a guard encloses all of it.
func NewOpenCL(v Visitor) *Preprocessor {
	p := New(func(string) bool { return false }, v)
	p.openCL = true
	return p
}

// input names what is being read, for a message.
func (p *Preprocessor) input() string {
	if p.openCL {
		return "the source and its includes"
	}
	return "the headers"
}

// isWithinCall reports whether a directive may stand among a macro's arguments, which then go on after it.
func (r *reader) isWithinCall(at Site, directive string) bool {
	isCondition := strings.HasPrefix(directive, "if") || strings.HasPrefix(directive, "el") || directive == "endif"
	return r.openCL && r.parens > 0 && (isCondition || !at.Active)
}

// expandAt is like expand, and gives __FILE__ and __LINE__ the values that they have at a site.
func (e *expander) expandAt(at Site, out, tokens []lex.Token) ([]lex.Token, error) {
	if e.openCL {
		e.place = at.Pos()
	}
	out, err := e.expand(out, tokens)
	e.place = model.Pos{}
	return out, err
}

// ExpandExcept is like Expand, but asks of each macro that it meets whether to keep its name.
func (p *Preprocessor) ExpandExcept(m *Macro, keep func(*Macro) bool) ([]lex.Token, error) {
	p.keep = keep
	defer func() { p.keep = nil }()
	return p.Expand(m)
}

// builtIn replaces a token that names a macro of the preprocessor itself.
func (e *expander) builtIn(t lex.Token) lex.Token {
	switch {
	case t.Frozen:
	case t.Text == "__LINE__":
		t.Kind, t.Text = lex.Number, strconv.Itoa(e.place.Line)
	case t.Text == "__FILE__":
		t.Kind, t.Text = lex.Quoted, strconv.Quote(filepath.Base(e.place.File))
	case t.Text == "__COUNTER__":
		t.Kind, t.Text = lex.Number, strconv.Itoa(e.counter)
		e.counter++
	}
	return t
}
