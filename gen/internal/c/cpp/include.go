package cpp

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/c/lex"
)

// Include is what an #include asks for.
type Include struct {
	Path   string // between the quotes or the angle brackets
	Angled bool
	Next   bool // it is an #include_next
	// Probe says that __has_include asks, and that the file will not be read.
	Probe bool
	// Written is the operand, if macros compute the path.
	Written []lex.Token
}

// history is what a later #include of a file needs to know of its reading.
type history struct {
	guard      string // the macro that an opening #ifndef tests, and that the file then defines
	once       bool   // #pragma once
	incomplete bool
}

// IncludeOf reads the operand of an #include or of __has_include.
func IncludeOf(operand []lex.Token) (Include, bool) {
	s := Spell(operand)
	if len(s) < 3 {
		return Include{}, false
	}
	ends := s[:1] + s[len(s)-1:]
	return Include{Path: s[1 : len(s)-1], Angled: ends == "<>"}, ends == "<>" || ends == `""`
}

func (r *reader) include(at Site, directive string, operand []lex.Token) error {
	var written []lex.Token
	if len(operand) > 0 && operand[0].Kind == lex.Word {
		var err error
		written = operand
		if operand, err = r.expandAt(at, nil, operand); err != nil {
			return at.Pos().Errorf("%w", err)
		}
	}
	include, ok := IncludeOf(operand)
	if !ok {
		return at.Pos().Errorf("`%s` names no file to include; correct it", Excerpt(Spell(operand)))
	}
	include.Next, include.Written = directive == "include_next", written
	f := r.visitor.Find(at, include)
	if f == nil {
		r.incomplete = true
		return r.visitor.Missing(at, include)
	}
	if h := r.histories[f]; h != nil {
		if h.once || r.macros[h.guard] != nil || f.System || directive == "import" {
			r.incomplete = r.incomplete || h.incomplete
			return nil
		}
		r.tokens += len(f.Source) / 16 // so that including a file of blanks many times also meets the limit
	}
	// OpenCL C has no templates, so a file may include itself a few times with other macros.
	mayRecur := r.openCL && len(r.open) < MaxNesting
	if start := slices.IndexFunc(r.open, func(o *reader) bool { return o.file == f }); start >= 0 && !mayRecur &&
		!slices.ContainsFunc(r.open[start:], (*reader).guarded) {
		return at.Pos().Errorf("%s includes itself without end; add an include guard", Excerpt(f.Name))
	}
	if len(r.open) >= MaxNesting {
		return TooDeep(at.Pos(), "includes")
	}
	err := r.read(f, &at, r.incomplete)
	r.incomplete = r.histories[f].incomplete
	return err
}

// guarded reports whether a second #include of the file would read nothing.
func (r *reader) guarded() bool {
	return r.once || r.macros[r.guard] != nil && len(r.branches) > 0 && r.branches[0].guard
}
