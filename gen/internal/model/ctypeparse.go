package model

import (
	"fmt"
	"strconv"
	"strings"
)

// What the spelling of a type can express.
const (
	MaxLen       = 1 << 20 // of an array
	MaxPointers  = 8
	maxFuncDepth = 4
)

// ParseCType reads what CType.String writes, with any spacing.
func ParseCType(s string) (CType, error) {
	p := typeParser{rest: s}
	t := p.ctype()
	return t, p.finish(s, "C type")
}

// ParseSignature reads what Signature.String writes, with any spacing.
func ParseSignature(s string) (Signature, error) {
	p := typeParser{rest: s}
	sig := Signature{Result: p.ctype()}
	sig.Params = p.params()
	return sig, p.finish(s, "C signature")
}

type typeParser struct {
	rest   string
	depth  int
	failed bool
}

func (p *typeParser) finish(source, what string) error {
	if p.failed || strings.TrimSpace(p.rest) != "" {
		return fmt.Errorf("%.200q is not a %s", source, what)
	}
	return nil
}

func (p *typeParser) accept(punctuation string) bool {
	var ok bool
	p.rest, ok = strings.CutPrefix(strings.TrimLeft(p.rest, " \t"), punctuation)
	return ok
}

func (p *typeParser) require(ok bool) { p.failed = p.failed || !ok }

func (p *typeParser) peekWord() string {
	p.rest = strings.TrimLeft(p.rest, " \t")
	if end := strings.IndexFunc(p.rest, func(r rune) bool { return !isWordChar(r) }); end >= 0 {
		return p.rest[:end]
	}
	return p.rest
}

func (p *typeParser) word() string {
	w := p.peekWord()
	p.rest = p.rest[len(w):]
	return w
}

func (p *typeParser) ctype() CType {
	t := CType{Base: p.word()}
	if t.Base == "const" {
		t.Const, t.Base = true, p.word()
	}
	p.require(IsIdentifier(t.Base) && t.Base != "const")
	for last := t.Base; last == "signed" || last == "unsigned" || last == "long"; t.Base += " " + last {
		if next := p.peekWord(); next != "char" && next != "short" && next != "int" && next != "long" {
			break
		}
		last = p.word()
	}
	for p.accept("*") {
		t.Pointers++
	}
	p.require(t.Pointers <= MaxPointers)
	t.Const = t.Const && t.Pointers > 0
	switch {
	case p.accept("["):
		t.Len = p.length()
	case p.accept("(*)"):
		return CType{Func: &Signature{Result: t, Params: p.params()}}
	}
	return t
}

func (p *typeParser) length() int {
	if p.accept("]") {
		return AnyLen
	}
	n, err := strconv.ParseInt(p.word(), 0, 32)
	p.require(err == nil && n > 0 && n <= MaxLen && p.accept("]"))
	return int(n)
}

func (p *typeParser) params() []Param {
	p.depth++
	defer func() { p.depth-- }()
	p.require(p.depth <= maxFuncDepth && p.accept("("))
	var params []Param
	for !p.failed && !p.accept(")") {
		p.require(len(params) == 0 || p.accept(","))
		param := Param{Type: p.ctype(), Name: p.word()}
		p.require(param.Name == "" || IsIdentifier(param.Name))
		params = append(params, param)
	}
	return params
}
