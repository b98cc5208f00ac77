package clc

import (
	"maps"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// branch is the text that an #if, #elif or #else starts. The whole source is a branch too, and has no outer one.
type branch struct {
	outer     *branch
	condition directive // zero for an include guard
	isGuard   bool
	isTaken   bool // the preprocessor found its own condition true
	hasEnded  bool
	shifts    int // those of the embedder, at the #if

	// These take the outer branches into account.
	isRead   bool // the preprocessor read it
	isOff    bool // no macro can turn it on, as under #if 0
	onDevice bool // it may be taken on one device and not on another
	isTuned  bool // whether it is taken depends on the value of a tunable

	asked []string // the macros in its condition, and in the earlier conditions of its #if
	needs []string // those of them that must be defined
}

// next returns the branch that follows b in one #if. For the first branch of an #if, b has only its outer one set.
func (b branch) next(d directive, isTaken, asksDevice bool) *branch {
	next := &branch{
		outer: b.outer, condition: d, isTaken: isTaken, shifts: b.shifts, asked: slices.Clip(b.asked),
		isRead:   b.outer.isRead && isTaken,
		isOff:    b.outer.isOff || !isTaken && (lex.Join(d.args) == "0" || lex.Join(b.condition.args) == "1"),
		onDevice: b.outer.onDevice || b.onDevice || asksDevice,
	}
	switch d.name {
	case "else":
		next.needs = []string{b.condition.absent()}
	case "if", "ifdef", "elif", "elifdef":
		next.needs = cpp.Present(d.args)
	}
	const enough = 10 // for a message
	for _, t := range d.args {
		if t.Kind == lex.Word && t.Text != "defined" && len(next.asked) < enough && !slices.Contains(next.asked, t.Text) {
			next.asked = append(next.asked, t.Text)
		}
	}
	return next
}

// includesHold reports whether a device that reaches the current line is sure to have read the files that b included.
// What a guarded file includes stays after its end, whichever copy of that file the device read.
func (b *branch) includesHold() bool {
	if b != nil && b.isGuard {
		return b.outer.includesHold()
	}
	return b != nil && !b.hasEnded
}

// whyUnread names the macros that kept the preprocessor out of b, and says how to have it read.
func (b *branch) whyUnread(definitions map[string]int) (names, remedy string) {
	asked, missing := map[string]bool{}, map[string]bool{}
	for ; b != nil; b = b.outer {
		if b.isTaken {
			continue
		}
		for _, name := range b.asked {
			if asked[name] = true; slices.Contains(b.needs, name) && definitions[name] == 0 {
				missing[name] = true
			}
		}
	}
	all := slices.Sorted(maps.Keys(asked))
	if len(missing) < len(asked) {
		return strings.Join(all, ", "), "make the condition hold, with -D, with --cl-std or in the source"
	}
	return strings.Join(all, ", "), "give -D " + strings.Join(all, " -D ")
}
