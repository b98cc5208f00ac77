package cpp

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/parse/lex"
)

// Include is what an #include asks for.
type Include struct {
	Path string // between the quotes or the angle brackets
	Next bool   // it is an #include_next
}

// history is what a later #include of a file needs to know of its reading.
type history struct {
	guard      string // the macro that an opening #ifndef tests, and that the file then defines
	once       bool   // #pragma once
	incomplete bool
}

// includeOf reads the operand of an #include or of __has_include.
func includeOf(operand []lex.Token) (Include, bool) {
	s := spell(operand)
	if len(s) < 3 {
		return Include{}, false
	}
	ends := s[:1] + s[len(s)-1:]
	return Include{Path: s[1 : len(s)-1]}, ends == "<>" || ends == `""`
}

func (r *reader) include(at Site, directive string, operand []lex.Token) error {
	if len(operand) > 0 && operand[0].Kind == lex.Word {
		var err error
		if operand, err = r.expand(nil, operand); err != nil {
			return at.Pos().Errorf("%w", err)
		}
	}
	include, ok := includeOf(operand)
	if !ok {
		return at.Pos().Errorf("`%s` names no file to include; correct it", Excerpt(spell(operand)))
	}
	include.Next = directive == "include_next"
	f := r.visitor.Find(at, include)
	if f == nil {
		r.incomplete = true
		return r.visitor.Missing(at, include)
	}
	if h := r.earlier[f]; h != nil {
		if h.once || r.macros[h.guard] != nil || f.System || directive == "import" {
			r.incomplete = r.incomplete || h.incomplete
			return nil
		}
		r.tokens += len(f.Source) / 16 // even blanks take time to read again
	}
	if start := slices.IndexFunc(r.open, func(o *reader) bool { return o.file == f }); start >= 0 &&
		!slices.ContainsFunc(r.open[start:], (*reader).guarded) {
		return at.Pos().Errorf("%s includes itself without end; add an include guard", Excerpt(f.Name))
	}
	if len(r.open) >= MaxNesting {
		return TooDeep(at.Pos(), "includes")
	}
	err := r.read(f, r.incomplete)
	r.incomplete = r.earlier[f].incomplete
	return err
}

// guarded reports whether a second #include of the file would read nothing.
func (r *reader) guarded() bool {
	return r.once || r.macros[r.guard] != nil && len(r.branches) > 0 && r.branches[0].guard
}
