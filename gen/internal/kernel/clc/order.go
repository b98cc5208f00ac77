package clc

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/kernel"
)

// C compares only the types of parameters, so two of one type could change places unnoticed. Text that
// would give them another order therefore defines a marker, and the kernel's check fails if that is defined.

// namingMacro is a macro that writes names of a kernel's parameters.
type namingMacro struct {
	kernel  *kernelHead
	indexes []int // of those parameters
}

// namingMacros returns the macros that could reorder parameters, by their names.
func (u *unit) namingMacros(kernels []*kernelHead) map[string][]namingMacro {
	found := map[string][]namingMacro{}
	for _, k := range kernels {
		for _, m := range k.macros {
			// A macro with several definitions serves other kernels too.
			if indexes := k.indexesOf(m.Body); len(indexes) > 0 && u.definitions[m.Name] == 1 {
				found[m.Name] = append(found[m.Name], namingMacro{k, indexes})
			}
		}
	}
	return found
}

// indexesOf returns the index of each of the kernel's parameters that a part of its list declares.
// It returns none if their types tell all parameters apart.
func (k *kernelHead) indexesOf(tokens []lex.Token) (indexes []int) {
	for i, depth := 0, 0; k.repeatsType && i < len(tokens) && depth >= 0; i = csyntax.PastAttributes(tokens, i+1) {
		switch tokens[i].Text {
		case "(":
			depth++
		case ")":
			depth--
		case "[":
			i = lex.Closing(tokens, i)
			continue
		}
		index := slices.IndexFunc(k.Params, func(p kernel.Param) bool { return p.Name == tokens[i].Text })
		if index >= 0 && !startsDeclarator(tokens, csyntax.PastAttributes(tokens, i+1)) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// markReordered returns the marker for text that reorders the kernel's parameters.
func (k *kernelHead) markReordered() string {
	k.mayBeReordered = true
	return orderMarker(k.Name)
}

// markIfReordered takes parameters of the unfinished kernel, and returns its marker if they are out of order.
func (s *survey) markIfReordered(params []lex.Token) []string {
	if k := s.heads.unfinished; k != nil && !s.branch.isRead && !slices.IsSorted(k.indexesOf(params)) {
		return []string{k.markReordered()}
	}
	return nil
}

// markReorderingMacro returns the markers of the kernels whose parameters a #define names in another order.
func (s *survey) markReorderingMacro(d directive) (markers []string) {
	if d.name != "define" || s.branch.isRead {
		return nil
	}
	for _, m := range s.naming[d.operand()] {
		if indexes := m.kernel.indexesOf(d.args[1:]); len(indexes) == len(m.indexes) && !slices.Equal(indexes, m.indexes) {
			markers = append(markers, m.kernel.markReordered())
		}
	}
	return markers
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
