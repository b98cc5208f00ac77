package cpp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
)

func (r *reader) directive(at Site, tokens []lex.Token, comments []lex.Comment) error {
	if len(tokens) == 0 {
		return r.flush()
	}
	if !r.isWithinCall(at, tokens[0].Text) {
		if err := r.flush(); err != nil {
			return err
		}
	}
	name, args := tokens[0].Text, tokens[1:]
	switch name {
	case "if", "ifdef", "ifndef":
		defer r.announceBranch(at)
		return r.beginIf(at, name, args)
	case "elif", "elifdef", "elifndef", "else":
		defer r.announceBranch(at)
		return r.continueIf(at, name, args)
	case "endif":
		return r.continueIf(at, name, args)
	case "define":
		return r.define(at, args, comments)
	}
	if !at.Active || tokens[0].Kind == lex.Number { // a line marker
		return nil
	}
	switch name {
	case "include", "include_next", "import":
		return r.include(at, name, args)
	case "undef":
		if len(args) == 0 || args[0].Kind != lex.Word {
			return at.Pos().Errorf("#undef names no macro; add the name")
		}
		delete(r.macros, args[0].Text)
	case "pragma":
		return r.pragma(at, tokens)
	case "error":
		r.refused = true
		r.visitor.Refuse(at, Spell(args))
	case "line", "warning", "ident":
	default:
		return at.Pos().Errorf("#%s is no directive; correct or remove it", Excerpt(name))
	}
	return nil
}

func (r *reader) pragma(at Site, tokens []lex.Token) error {
	if r.OnPragma != nil {
		r.OnPragma(at, tokens)
	}
	line := lex.Join(tokens)
	switch last := tokens[len(tokens)-1]; {
	case last.Kind == lex.Stray || last.Text == "(":
		return at.Pos().Errorf("the #pragma is unfinished; %s", lex.CutOff)
	case line == "pragma once":
		r.once = true
	case strings.HasPrefix(line, "pragma pack("):
		r.visitor.Pack(at, tokens)
	case len(tokens) == 5 && tokens[1].Text == "push_macro":
		name := strings.Trim(tokens[3].Text, `"`)
		r.pushed[name] = append(r.pushed[name], r.macros[name])
	case len(tokens) == 5 && tokens[1].Text == "pop_macro":
		r.popMacro(strings.Trim(tokens[3].Text, `"`))
	}
	return nil
}

func (p *Preprocessor) popMacro(name string) {
	last := len(p.pushed[name]) - 1
	if last < 0 {
		return
	}
	p.macros[name], p.pushed[name] = p.pushed[name][last], p.pushed[name][:last]
	if p.macros[name] == nil {
		delete(p.macros, name)
	}
}

// passOn gives code to the visitor, and obeys each _Pragma("...") in it.
func (r *reader) passOn(at Site, written, expanded []lex.Token) error {
	for {
		i := slices.IndexFunc(expanded, lex.IsText("_Pragma"))
		if i < 0 || lex.TextAt(expanded, i+1) != "(" || lex.TextAt(expanded, i+3) != ")" {
			return r.visitor.Code(at, written, expanded)
		}
		if err := r.visitor.Code(at, written, expanded[:i]); err != nil {
			return err
		}
		line, _ := strconv.Unquote(expanded[i+2].Text)
		if s := lex.NewScanner(r.file.Path, "pragma "+line+"\n"); s.Scan() {
			if err := r.pragma(at, s.Tokens); err != nil {
				return err
			}
		}
		expanded = expanded[i+4:]
	}
}
