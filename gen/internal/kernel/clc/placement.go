package clc

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// placer moves the attributes of a layout to the two places where the C parser reads them as clang does:
// at the body of a struct, and after the one name that a member or a typedef declares.
type placer struct {
	*declaration
	defined   map[string]*declaration
	rest, out []lex.Token
}

func (u *unit) keepLayoutAttributes(d *declaration, tokens []lex.Token) {
	kept := false
	d.keepAttributes(tokens, func(a attribute) bool {
		if a.name == "aligned" && len(a.operands) == 0 {
			d.refuse(a.tokens[0], "`aligned`", "has no number, so its effect depends on the device; give it one")
		}
		isLayout := a.name == "aligned" || a.name == "packed"
		kept = kept || isLayout
		return isLayout
	})
	if kept {
		p := placer{declaration: d, defined: u.named, rest: d.tokens}
		p.item(false)
		p.pass(len(p.rest))
		d.tokens = p.out
	}
}

func (p *placer) pass(n int) { p.out, p.rest = append(p.out, p.rest[:n]...), p.rest[n:] }

// attributes takes those that come next.
func (p *placer) attributes() (groups [][]lex.Token) {
	for len(p.rest) > 0 && csyntax.AttributeAt(p.rest, 0) != nil {
		n := len(csyntax.AttributeAt(p.rest, 0))
		groups, p.rest = append(groups, p.rest[:n]), p.rest[n:]
	}
	return groups
}

func isPacked(group []lex.Token) bool {
	return strings.Trim(lex.TextAt(group, opening), "_") == "packed"
}

func (p *placer) put(groups [][]lex.Token) {
	aligned := 0
	for _, group := range groups {
		if !isPacked(group) {
			aligned++
		}
		if p.out = append(p.out, group...); aligned > 1 {
			p.refuse(group[0], "`aligned`", "is given twice; keep the larger")
		}
	}
}

// item reads a member, or else the whole declaration, up to its semicolon.
func (p *placer) item(isMember bool) {
	var loose [][]lex.Token
	hasOneName, isComplete := true, true
	for {
		loose = append(loose, p.attributes()...)
		next := lex.TextAt(p.rest, 0)
		if next == "" || next == ";" || next == "}" {
			break
		}
		switch {
		case csyntax.IsTag(next):
			isComplete = p.tagged()
			hasOneName = lex.TextAt(p.rest, 0) != ";"
		case next == "[" || next == "(" || next == "{":
			p.pass(lex.Closing(p.rest, 0) + 1)
		default:
			hasOneName = hasOneName && next != ","
			p.pass(1)
		}
	}
	if !isMember {
		loose = slices.DeleteFunc(loose, isPacked) // it means nothing on a typedef
	}
	if len(loose) > 0 && (!hasOneName || !isComplete) {
		p.refuse(loose[0][0], "an attribute", "belongs to no one name of a complete type; "+
			"put it after the closing brace, or declare one name at a time")
	}
	if p.put(loose); lex.TextAt(p.rest, 0) == ";" {
		p.pass(1)
	}
}

// tagged reads a struct, a union or an enum, and reports whether its members are known.
func (p *placer) tagged() bool {
	keyword, tag := p.rest[0], ""
	p.pass(1)
	own := p.attributes()
	if len(p.rest) > 0 && p.rest[0].Kind == lex.Word {
		tag = p.rest[0].Text
		p.pass(1)
	}
	switch {
	case lex.TextAt(p.rest, 0) != "{":
		if own != nil {
			p.refuse(keyword, "an attribute", "stands apart from the members of its type; put it after their closing brace")
			p.out = slices.Insert(p.out, len(p.out)-min(len(tag), 1), own[0]...)
		}
		return p.defined[tagKey(tag)] != nil
	case keyword.Text == "enum":
		p.pass(lex.Closing(p.rest, 0) + 1)
	default:
		for p.pass(1); len(p.rest) > 0 && p.rest[0].Text != "}"; {
			p.item(true)
		}
		p.pass(min(1, len(p.rest)))
	}
	if own = append(own, p.attributes()...); own != nil && keyword.Text == "enum" {
		p.refuse(keyword, "an enum that is packed or aligned",
			"has a layout that depends on the compiler; use a typedef of an integer type")
	}
	p.put(own)
	return true
}
