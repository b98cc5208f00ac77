package outline

import "github.com/clbind/clbind/gen/internal/c/lex"

// noteSlots numbers the members of the dispatch table, each of which is one
// pointer. Those of an anonymous union share a number.
func (r *reader) noteSlots(members []lex.Token) {
	slot, depth := 0, 0
	for i, t := range members {
		switch {
		case t.Text == "{":
			depth++
		case t.Text == "}":
			depth--
		case t.Text == ";" && i > 0:
			r.out.Slots[members[i-1].Text] = slot
			if depth == 0 {
				slot++
			}
		}
	}
}
