package clc

import (
	"maps"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// unreadKernels goes through all branches, and finds the kernels in those that the preprocessor did not take.
type unreadKernels struct {
	*unit
	branches []branch
	macros   map[string]headWords
	read     map[string]bool // by the text that names them
	found    []unreadKernel
}

// branch is the current branch of an open #if.
type branch struct {
	isTaken bool
	isOff   bool     // no macro can turn it on, as under #if 0
	asked   []string // the macros in its condition and in those before it
	needs   []string // those of them that must be defined
	opener  directive
}

// headWords says which of the words that start a kernel a macro stands for.
type headWords struct{ hasKernel, hasVoid bool }

type unreadKernel struct {
	name, text string // a macro that writes the kernel or its name has its arguments in the text
	isMacro    bool
	pos        model.Pos
	branches   []branch
}

func newUnreadKernels(u *unit) *unreadKernels {
	macros := map[string]headWords{"void": {hasVoid: true}}
	for _, word := range []string{"kernel", "__kernel", "kernel_exec", "__kernel_exec"} {
		macros[word] = headWords{hasKernel: true}
	}
	return &unreadKernels{unit: u, macros: macros, read: map[string]bool{}}
}

func (w headWords) with(other headWords) headWords {
	return headWords{w.hasKernel || other.hasKernel, w.hasVoid || other.hasVoid}
}

// isRead reports whether the preprocessor took all the open branches.
func (r *unreadKernels) isRead() bool {
	return !slices.ContainsFunc(r.branches, func(b branch) bool { return !b.isTaken })
}

func (r *unreadKernels) see(d directive, isTaken, isGuard bool) {
	last := len(r.branches) - 1
	switch {
	case isGuard:
		r.branches = append(r.branches, branch{isTaken: isTaken})
	case d.opens():
		r.branches = append(r.branches, branch{}.next(d, isTaken))
	case d.switches():
		r.branches[last] = r.branches[last].next(d, isTaken)
	case d.name == "endif":
		r.branches = r.branches[:last]
	case d.name == "define" && len(d.args) > 0:
		words := r.macros[d.operand()]
		for _, t := range d.args[1:] {
			words = words.with(r.macros[t.Text])
		}
		r.macros[d.operand()] = words
	}
}

// next returns the branch that a directive starts after this one.
func (b branch) next(d directive, isTaken bool) branch {
	next := branch{isTaken: isTaken, isOff: lex.Join(d.args) == "0" || lex.Join(b.opener.args) == "1", opener: d}
	switch next.asked = slices.Clip(b.asked); d.name {
	case "else":
		next.needs = []string{b.opener.absent()}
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

func (r *unreadKernels) seeCode(f *file, tokens []lex.Token) {
	var seen headWords
	for i := csyntax.PastAttributes(tokens, 0); i < len(tokens); i = csyntax.PastAttributes(tokens, i+1) {
		t := tokens[i]
		words, isMacro := r.macros[t.Text]
		isCall := t.Kind == lex.Word && isName(t.Text) && lex.TextAt(tokens, i+1) == "("
		switch seen = seen.with(words); {
		case t.Text == ";" || t.Text == "{":
			seen = headWords{}
		case isCall && seen.hasKernel && seen.hasVoid:
			k := unreadKernel{name: t.Text, text: t.Text, isMacro: isMacro, pos: model.Pos{File: f.Path, Line: int(t.Line)}}
			end := min(lex.Closing(tokens, i+1), len(tokens)-1)
			if isMacro {
				k.text = lex.Join(tokens[i : end+1])
			}
			r.add(k)
			i, seen = end, headWords{}
		}
	}
}

func (r *unreadKernels) add(k unreadKernel) {
	k.branches = slices.DeleteFunc(slices.Clone(r.branches), func(b branch) bool { return b.isTaken })
	if len(k.branches) == 0 {
		r.read[k.text] = true
	} else if !slices.ContainsFunc(k.branches, func(b branch) bool { return b.isOff }) && len(r.found) < maxDeclarations {
		r.found = append(r.found, k)
	}
}

// notice reports each kernel that no branch which was taken has, and tells whether there is one.
func (r *unreadKernels) notice() bool {
	noticed := map[string]bool{}
	for _, k := range r.found {
		asked, remedy := r.causes(k.branches)
		if r.read[k.text] || r.byName[k.name] != nil || noticed[k.text] || asked == "" {
			continue
		}
		subject := "the kernel " + k.name
		if noticed[k.text] = true; k.isMacro {
			subject = "the kernel of the macro " + k.name
		}
		r.report(model.Notice, k.name, k.pos, "%s is not read, because it stands under a condition on %s; to bind it, %s",
			cpp.Excerpt(subject), cpp.Excerpt(asked), cpp.Excerpt(remedy))
	}
	return len(noticed) > 0
}

// causes names the macros on which some branches depend, and says how to have those read.
func (r *unreadKernels) causes(branches []branch) (names, remedy string) {
	asked, missing := map[string]bool{}, map[string]bool{}
	for _, b := range branches {
		for _, name := range b.asked {
			if asked[name] = true; slices.Contains(b.needs, name) && r.definitions[name] == 0 {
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
