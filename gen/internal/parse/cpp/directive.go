package cpp

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/parse/lex"
)

func (r *reader) directive(at Site, tokens []lex.Token, comments []lex.Comment) error {
	if err := r.flush(); err != nil || len(tokens) == 0 {
		return err
	}
	name, args := tokens[0].Text, tokens[1:]
	switch name {
	case "if", "ifdef", "ifndef":
		return r.beginIf(at, name, args)
	case "elif", "else", "endif":
		return r.continueIf(at, name, args)
	case "define":
		return r.define(at, args, comments)
	}
	if !at.Active {
		return nil
	}
	switch name {
	case "include":
		return r.include(at, spell(args))
	case "undef":
		if len(args) == 0 || args[0].Kind != lex.Word {
			return at.Pos().Errorf("#undef names no macro; add the name")
		}
		delete(r.macros, args[0].Text)
	case "pragma":
		return r.pragma(at, tokens)
	case "error":
		return at.Pos().Errorf("#error %s; the header refuses the settings that clbind reads it with", Excerpt(spell(args)))
	case "line", "warning", "ident":
	default:
		return at.Pos().Errorf("#%s is no directive; correct or remove it", Excerpt(name))
	}
	return nil
}

func (r *reader) pragma(at Site, tokens []lex.Token) error {
	line := lex.Join(tokens)
	switch last := tokens[len(tokens)-1]; {
	case last.Kind == lex.Stray || last.Text == "(":
		return at.Pos().Errorf("the #pragma is unfinished; %s", lex.CutOff)
	case line == "pragma once":
		r.once = true
	case strings.HasPrefix(line, "pragma pack("):
		r.visitor.Pack(at, tokens)
	}
	return nil
}

func (r *reader) include(at Site, operand string) error {
	f := r.find(operand)
	if f == nil {
		return at.Pos().Errorf("cannot include %s; only files beside cl.h can be included, by their plain names", Excerpt(operand))
	}
	if start := slices.IndexFunc(r.open, func(o *reader) bool { return o.file == f }); start >= 0 &&
		!slices.ContainsFunc(r.open[start:], (*reader).guarded) {
		return at.Pos().Errorf("%s includes itself without end; add an include guard", Excerpt(f.Name))
	}
	if len(r.open) >= MaxNesting {
		return TooDeep(at.Pos(), "includes")
	}
	return r.Read(f)
}

// find looks a name up among the given files, so no path can lead elsewhere.
func (r *reader) find(operand string) *File {
	if len(operand) < 2 {
		return nil
	}
	if ends := operand[:1] + operand[len(operand)-1:]; ends != "<>" && ends != `""` {
		return nil
	}
	name, inCL := strings.CutPrefix(operand[1:len(operand)-1], "CL/")
	if f := r.files[name]; f != nil && (!inCL || !f.System) {
		return f
	}
	return nil
}

// guarded reports whether a second #include of the file would read nothing.
func (r *reader) guarded() bool {
	return r.once || r.macros[r.guard] != nil && len(r.branches) > 0 && r.branches[0].guard
}
