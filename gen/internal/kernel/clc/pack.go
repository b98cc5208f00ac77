package clc

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// unknownPack is the packing after a #pragma pack that clbind cannot follow.
const unknownPack = -1

// packing is the state of #pragma pack. The C parser sees only some declarations, so each is given its own.
type packing struct {
	now    int // the largest alignment of a member, or 0
	pushed []int
}

func (p *packing) obey(pragma []lex.Token, macros *cpp.Preprocessor) {
	operands, err := macros.Replace(pragma[2:]) // after `pragma pack`
	action, number, _ := strings.Cut(strings.Trim(lex.Join(operands), "()"), ",")
	last := len(p.pushed) - 1
	switch {
	case err != nil:
		number = "?"
	case action == "push":
		p.pushed = append(p.pushed, p.now)
	case action == "pop" && last >= 0:
		p.now, p.pushed = p.pushed[last], p.pushed[:last]
	case action != "pop":
		number = cmp.Or(action, "0") + number
	}
	if n, err := strconv.Atoi(number); err == nil && slices.Contains([]int{0, 1, 2, 4, 8, 16}, n) {
		p.now = n
	} else if number != "" {
		p.now = unknownPack
	}
}
