package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// keepDeclarations drops what only restates a function, and what is optional
// and unused.
func (r *reader) keepDeclarations() error {
	all := r.out.Declarations
	deprecated, defined := map[string]string{}, map[string]bool{}
	roots := make([]string, 0, len(all)+len(r.macros))
	for i := range all {
		d := &all[i]
		if d.Function != "" && !d.optional {
			// The comment above a function stands above its typedefs too.
			deprecated[d.Function] = cmp.Or(deprecated[d.Function], d.Deprecated)
			d.Defines = d.hasParams && r.declared[d.Function] == nil && !defined[d.Function]
			defined[d.Function] = defined[d.Function] || d.Defines
			d.optional = !d.Defines && (r.declared[d.Function] != nil || defined[d.Function])
		}
		if !d.optional {
			roots = append(roots, d.Text)
		}
	}
	for _, def := range r.macros {
		for _, t := range def.macro.Body {
			if t.Kind == lex.Word {
				roots = append(roots, t.Text)
			}
		}
	}
	needed := mentioned(all, roots)
	kept := all[:0]
	for i, d := range all {
		// Expansion can bring a number type into a constant that never spells it.
		if _, primitive := model.Primitives[d.Name]; d.optional && !needed[i] && !primitive {
			continue
		}
		if err := r.budget.Spend(d.Pos, d.tokens+strings.Count(d.Text, "\n")+len(d.Text)/16); err != nil {
			return err
		}
		r.settle(&d.Decl, d.file)
		d.Deprecated = cmp.Or(d.Deprecated, deprecated[d.Name])
		kept = append(kept, d)
	}
	// A header may use a stand-in's type before another includes that stand-in.
	slices.SortStableFunc(kept, func(a, b Declaration) int { return cmp.Compare(min(len(a.Header), 1), min(len(b.Header), 1)) })
	r.out.Declarations = append(declareUnknown(kept), kept...)
	return nil
}

// mentioned marks the optional declarations that the texts name, directly or through one another.
func mentioned(all []Declaration, texts []string) []bool {
	byName := map[string][]int{}
	for i := range all {
		if all[i].optional {
			for _, name := range all[i].Names() {
				byName[name] = append(byName[name], i)
			}
		}
	}
	marked := make([]bool, len(all))
	for n := 0; n < len(texts); n++ {
		for word := range lex.Words(texts[n]) {
			if found := byName[word]; found != nil {
				delete(byName, word)
				for _, i := range found {
					marked[i], texts = true, append(texts, all[i].Text)
				}
			}
		}
	}
	return marked
}
