package clc

import (
	"maps"
	"slices"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/kernel"
)

// paramOrder finds the text that gives a kernel's parameters another order. C compares only their types, so two of
// one type could change places unnoticed. Such text gets a marker, and the kernel's check fails if that is defined.
type paramOrder struct {
	kernels   map[string]*boundKernel
	namers    map[string][]namer // by the macro's name
	current   *boundKernel       // whose parameters the last section has left unfinished
	mayChange map[*boundKernel]bool
}

// namer is a macro that writes names of a kernel's parameters.
type namer struct {
	kernel *boundKernel
	places []int // of those parameters
}

func orderMarker(kernel string) string { return csyntax.Reserved + "_reordered_" + kernel }

func newParamOrder(u *unit, kernels []*boundKernel) *paramOrder {
	o := &paramOrder{kernels: map[string]*boundKernel{}, namers: map[string][]namer{}, mayChange: map[*boundKernel]bool{}}
	for _, k := range kernels {
		if len(slices.Compact(slices.Sorted(slices.Values(k.prototype)))) == len(k.Params) {
			continue // the types tell all parameters apart
		}
		o.kernels[k.Name] = k
		for _, m := range k.head.macros {
			// A macro with several definitions serves other kernels too.
			if places := k.placesOf(m.Body); len(places) > 0 && u.definitions[m.Name] == 1 {
				o.namers[m.Name] = append(o.namers[m.Name], namer{k, places})
			}
		}
	}
	return o
}

// placesOf returns, for each of the kernel's parameters that a part of its list declares, its place in the kernel.
func (k *boundKernel) placesOf(tokens []lex.Token) (places []int) {
	for i, depth := 0, 0; i < len(tokens) && depth >= 0; i = csyntax.PastAttributes(tokens, i+1) {
		switch tokens[i].Text {
		case "(":
			depth++
		case ")":
			depth--
		case "[":
			i = lex.Closing(tokens, i)
			continue
		}
		place := slices.IndexFunc(k.Params, func(p kernel.Param) bool { return p.Name == tokens[i].Text })
		if place >= 0 && !startsDeclarator(tokens, csyntax.PastAttributes(tokens, i+1)) {
			places = append(places, place)
		}
	}
	return places
}

func (o *paramOrder) mark(k *boundKernel) string {
	o.mayChange[k] = true
	return "#define " + orderMarker(k.Name)
}

// seeOptions returns the first lines of the source. A macro that is defined there comes from the build's options,
// so nothing is known of the names in it.
func (o *paramOrder) seeOptions() (lines []string) {
	for _, macro := range slices.Sorted(maps.Keys(o.namers)) {
		lines = append(lines, "#ifdef "+macro)
		for _, n := range o.namers[macro] {
			lines = append(lines, o.mark(n.kernel))
		}
		lines = append(lines, "#endif")
	}
	return lines
}

// see returns the lines to put before a section.
func (o *paramOrder) see(s section, tokens []lex.Token, isRead bool) (lines []string) {
	start := 0
	finish := func(end int) {
		isPrototype := lex.TextAt(tokens, end) == ";" // which may have any names
		if o.current != nil && !isRead && !isPrototype && !slices.IsSorted(o.current.placesOf(tokens[start:end])) {
			lines = append(lines, o.mark(o.current))
		}
	}
	for i, t := range tokens {
		if t.Text == "{" || t.Text == ";" {
			finish(i)
			o.current = nil
		} else if k := o.kernels[t.Text]; k != nil && lex.TextAt(tokens, i+1) == "(" && (i == 0 || tokens[i-1].Kind == lex.Word) {
			o.current, start = k, i+2
		}
	}
	finish(len(tokens))
	if s.name == "define" && !isRead {
		for _, n := range o.namers[s.operand()] {
			if places := n.kernel.placesOf(s.args[1:]); len(places) == len(n.places) && !slices.Equal(places, n.places) {
				lines = append(lines, o.mark(n.kernel))
			}
		}
	}
	return lines
}

// noteMacros adds the macros that stand before a body to those of the current declaration.
func (u *unit) noteMacros(written []lex.Token) {
	const most = 100 // this bounds the search
	for _, t := range written {
		if t.Text == "{" {
			return
		}
		m := u.preprocessor.Macro(t.Text)
		if m != nil && !slices.Contains(u.current.macros, m) && len(u.current.macros) < most {
			u.current.macros = append(u.current.macros, m)
			u.noteMacros(m.Body)
		}
	}
}
