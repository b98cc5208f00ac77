package clc

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// typeAttributes change a type or a call in a way that the C parser would pass over, or get wrong.
var typeAttributes = strings.Fields(`vector_size ext_vector_type neon_vector_type matrix_type mode address_space
	opencl_global opencl_local opencl_constant endian ms_struct randomize_layout transparent_union overloadable`)

// How many tokens open and close an __attribute__((...)).
const opening, closing = 3, 2

// attribute is one item of an __attribute__((...)).
type attribute struct {
	name     string // without underscores around it
	tokens   []lex.Token
	operands []lex.Token
}

// attributesOf lists what a group from csyntax.AttributeAt holds. It fails for any other form than GNU's.
func attributesOf(group []lex.Token) (all []attribute, ok bool) {
	if !strings.HasPrefix(group[0].Text, "__attribute") || lex.TextAt(group, opening-1) != "(" ||
		lex.Closing(group, opening-1) != len(group)-closing {
		return nil, false
	}
	for _, item := range splitList(group[opening : len(group)-closing]) {
		if len(item) == 0 {
			continue
		}
		a := attribute{name: strings.Trim(item[0].Text, "_"), tokens: item}
		if len(item) > 2 {
			a.operands = item[2 : len(item)-1]
		}
		all = append(all, a)
	}
	return all, true
}

// keepAttributes sets the declaration's tokens, with only the attributes that keep accepts, each in its own group.
func (d *declaration) keepAttributes(tokens []lex.Token, keep func(a attribute) bool) {
	d.tokens = make([]lex.Token, 0, len(tokens))
	for i := 0; i < len(tokens); i++ {
		group := csyntax.AttributeAt(tokens, i)
		if group == nil {
			d.tokens = append(d.tokens, tokens[i])
			continue
		}
		i += len(group) - 1
		attributes, ok := attributesOf(group)
		if !ok {
			d.refuse(group[0], quote(group[0].Text), unreadable)
		}
		for _, a := range attributes {
			if slices.Contains(typeAttributes, a.name) {
				d.refuse(a.tokens[0], "the attribute "+quote(a.name),
					"has an effect that clbind cannot follow; use the plain types of OpenCL C")
			} else if keep(a) {
				group[0].Text = "__attribute__"
				d.tokens = append(d.tokens, slices.Concat(group[:opening], a.tokens, group[len(group)-closing:])...)
			}
		}
	}
}

const workGroupAttribute = "reqd_work_group_size"

// workGroupOperands returns what stands in the parentheses of the first reqd_work_group_size, or nil.
func workGroupOperands(tokens []lex.Token) []lex.Token {
	for i, t := range tokens {
		if strings.Trim(t.Text, "_") == workGroupAttribute && lex.TextAt(tokens, i+1) == "(" {
			return tokens[i+2 : lex.Closing(tokens, i+1)]
		}
	}
	return nil
}
