package clc

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

const unreadable = "is used in a way that clbind cannot read; simplify the declaration"

// refuse notes the first reason why the declaration cannot be bound.
func (d *declaration) refuse(at lex.Token, subject, rest string) {
	if d.problem == nil {
		d.problem = &problem{pos: d.at(at).Pos(), subject: subject, rest: rest}
	}
}

// resolve finds all that the roots need, and gives each declaration the problem of any that it needs.
func (u *unit) resolve(roots []*declaration) {
	users := map[*declaration][]*declaration{}
	var refused []*declaration
	for _, d := range u.reach(roots) {
		for _, needed := range d.needs {
			users[needed] = append(users[needed], d)
		}
		if d.problem != nil {
			refused = append(refused, d)
		}
	}
	for i := 0; i < len(refused); i++ {
		for _, user := range users[refused[i]] {
			if user.problem == nil {
				user.problem, refused = refused[i].problem, append(refused, user)
			}
		}
	}
}

// reach examines the roots and all that they need, and returns each of them once.
func (u *unit) reach(roots []*declaration) (all []*declaration) {
	seen := map[*declaration]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if d := queue[0]; !seen[d] {
			u.examine(d)
			seen[d], all, queue = true, append(all, d), append(queue, d.needs...)
		}
	}
	return all
}

// examine notes what a declaration needs, and what in its own tokens cannot be bound.
func (u *unit) examine(d *declaration) {
	if d.examined {
		return
	}
	d.examined = true
	tokens := d.tokens
	if i := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Kind == lex.Stray }); i >= 0 {
		d.refuse(tokens[i], "a character", "is none of the letters, digits and marks of ASCII that C has; replace it")
	}
	for _, w := range roles(tokens) {
		switch t := tokens[w.at]; {
		case w.role == usedTag || w.role == definedTag:
			d.need(u.named[tagKey(t.Text)])
			d.need(u.named[aliasKey(t.Text)])
		case t.Kind == lex.Word && (w.role == typeName || w.role == operand):
			u.examineName(d, w)
		default:
			d.examineSyntax(w)
		}
	}
	if d.problem == nil {
		if reason := csyntax.Vet(withoutQualifiers(tokens)); reason != "" {
			d.refuse(tokens[0], "the declaration", reason+"; simplify it")
		}
	}
}

func (d *declaration) need(other *declaration) {
	if other != nil && other != d {
		d.needs = append(d.needs, other)
	}
}

func (u *unit) examineName(d *declaration, w tokenRole) {
	t := d.tokens[w.at]
	b, isBuiltin := builtins[t.Text]
	switch isBuiltin = isBuiltin && b.since <= u.version; {
	case t.Text == "long" && isLonger(d.tokens, w.at):
		d.refuse(t, "a type that is longer than `long` or `double`",
			"has a size that depends on the device; use `long` or `double`")
	case !isName(t.Text) || t.Text == d.parserName:
	case isBuiltin && b.problem != "":
		d.refuse(t, quote(t.Text), b.problem)
	case isBuiltin:
		d.builtins = append(d.builtins, t.Text)
	case u.named[t.Text] != nil:
		d.need(u.named[t.Text])
	case w.role == operand:
		d.refuse(t, quote(t.Text), "has a value that clbind does not know; define it with -D, or use a macro or an enumerator")
	case lex.TextAt(d.tokens, w.at+1) == "(" && lex.TextAt(d.tokens, w.at+2) != "*" || !isPlainName(t):
		d.refuse(t, quote(t.Text), unreadable)
	case d.problem == nil:
		remedy := "; correct it, declare it, or define it with -D"
		if b.since > u.version {
			remedy = " in OpenCL C 1.2; give a later version with --cl-std"
		}
		d.refuse(t, quote(t.Text), "is no known type"+remedy)
		d.problem.invalid, d.problem.unknown = true, t.Text
	}
}

// isLonger reports whether the `long` at i belongs to a long long or a long double.
func isLonger(tokens []lex.Token, i int) bool {
	for next := i + 1; keywords[lex.TextAt(tokens, next)]; next++ {
		if tokens[next].Text == "long" || tokens[next].Text == "double" {
			return true
		}
	}
	return lex.TextAt(tokens, i-1) == "double"
}

const pointerMember = "has a size that depends on the device, and a value that only the device knows; " +
	"store an index instead"

func (d *declaration) examineSyntax(w tokenRole) {
	switch t := d.tokens[w.at]; {
	case w.role == operand && t.Text == "*" && lex.TextAt(d.tokens, w.at+1) == ")":
		d.refuse(t, "a pointer", "has a size that depends on the device; use a number")
	case w.role == operand && t.Kind == lex.Number && strings.HasSuffix(strings.TrimRight(strings.ToLower(t.Text), "u"), "ll"):
		d.refuse(t, quote(t.Text), "has a size that depends on the device; write one L")
	case w.role != syntax:
	case t.Text == "*" && w.depth > 0:
		d.refuse(t, "a pointer in a struct", pointerMember)
	case t.Text == ":" && w.depth > 0:
		d.refuse(t, "a bit-field", "is not part of OpenCL C; use a whole integer and masks")
	case t.Text == ":":
		d.refuse(t, "an enum with a type of its own", "is not part of OpenCL C; use a typedef of the integer type")
	case t.Text == "{" && d.pack == unknownPack:
		d.refuse(t, "the type", "is under a #pragma pack that clbind cannot follow; "+
			"use pack(push, N) and pack(pop) around whole declarations")
	}
}

func withoutQualifiers(tokens []lex.Token) []lex.Token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t lex.Token) bool { return qualifiers[t.Text] })
}
