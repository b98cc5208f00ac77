package outline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

var (
	// layoutAttributes are those that the C parser obeys.
	layoutAttributes = []string{"aligned", "packed", "vector_size"}
	// binaryAttributes change a layout or a call too, but the C parser would pass over them.
	binaryAttributes = []string{
		"align", "mode", "ext_vector_type", "neon_vector_type", "scalar_storage_order", "ms_struct",
		"ms_abi", "regparm", "fastcall", "vectorcall", "overloadable",
	}
)

// withoutAttributes drops the attributes that mean nothing to a binding, and
// notes in d what the others ask for.
func (d *Declaration) withoutAttributes(tokens []lex.Token) []lex.Token {
	hasMembers := slices.ContainsFunc(tokens, lex.IsText("{"))
	declaresType := hasMembers || slices.ContainsFunc(tokens, lex.IsText("typedef"))
	kept := tokens[:0]
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		group := csyntax.AttributeAt(tokens, i)
		if group == nil {
			d.Aligns = d.Aligns || t.Text == "_Alignas"
			kept = append(kept, t)
			continue
		}
		i += len(group) - 1
		switch binary, align := findAttribute(group, binaryAttributes), alignmentOf(group); {
		case csyntax.IsAsm(t.Text):
			d.Problem = "is linked under another name"
		case binary != "":
			d.Problem = "has the attribute " + binary + ", which Go cannot follow"
		case endsEnum(kept) && findAttribute(group, []string{"packed"}) != "": // the C parser would keep it an int
			d.Problem = "is a packed enum"
		case !declaresType || findAttribute(group, layoutAttributes) == "":
		case align > 0 && !hasMembers:
			// The C parser fails if a member of this type asks for another alignment.
			d.Align = align
		default:
			d.Aligns = d.Aligns || findAttribute(group, []string{"aligned"}) != ""
			kept = append(kept, group...)
		}
	}
	return kept
}

// endsEnum reports whether tokens end with the body of an enum.
func endsEnum(tokens []lex.Token) bool {
	for i, t := range slices.Backward(tokens) {
		if t.Text == "{" {
			return opensEnum(tokens, i) && slices.IndexFunc(tokens[i:], lex.IsText("}")) == len(tokens[i:])-1
		}
	}
	return false
}

func findAttribute(group []lex.Token, names []string) string {
	for _, t := range group {
		if name := strings.Trim(t.Text, "_"); slices.Contains(names, name) {
			return name
		}
	}
	return ""
}

// alignmentOf returns N for __attribute__((aligned(N))), and otherwise 0.
func alignmentOf(group []lex.Token) int {
	const length, number = 9, 5
	if len(group) != length || strings.Trim(group[3].Text, "_") != "aligned" {
		return 0
	}
	n, _ := strconv.ParseUint(group[number].Text, 0, 16)
	return int(n)
}
