package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// keepDeclarations passes on the declarations that the API needs. An optional one stays only if another mentions it.
func (r *reader) keepDeclarations() error {
	r.matchTypedefsToFunctions()
	r.keepMentioned()
	kept := slices.DeleteFunc(r.declarations, func(d *Declaration) bool {
		_, primitive := model.Primitives[d.Name] // expansion can bring one into a constant that never spells it
		return d.optional && !primitive
	})
	var ofStandIns, ofHeaders []*Declaration
	for _, d := range kept {
		if err := r.budget.Spend(d.Pos, d.tokens+strings.Count(d.Text, "\n")+len(d.Text)/16); err != nil {
			return err
		}
		if r.completeOrigin(&d.Decl, d.file); d.Header == "" {
			ofStandIns = append(ofStandIns, d)
		} else {
			ofHeaders = append(ofHeaders, d)
		}
	}
	// A header may use a stand-in's type before another includes that stand-in.
	r.out.Declarations = slices.Concat(declareUnknown(kept), ofStandIns, ofHeaders)
	return nil
}

// matchTypedefsToFunctions makes a typedef such as clFoo_t optional, unless it is all that declares clFoo.
func (r *reader) matchTypedefsToFunctions() {
	deprecated, defined := map[string]string{}, map[string]bool{}
	for _, d := range r.declarations {
		if d.Function != "" && !d.optional {
			// The comment above a function stands above its typedefs too.
			deprecated[d.Function] = cmp.Or(deprecated[d.Function], d.Deprecated)
			isDeclared := r.firstOf[d.Function] != nil || defined[d.Function]
			d.Defines, d.optional = d.hasParams && !isDeclared, isDeclared
			defined[d.Function] = isDeclared || d.Defines
		}
	}
	for _, d := range r.declarations {
		d.Deprecated = cmp.Or(d.Deprecated, deprecated[d.Name])
	}
}

// keepMentioned clears the optional mark of each declaration that a macro or a kept declaration names.
func (r *reader) keepMentioned() {
	var texts []string
	optional := map[string][]*Declaration{}
	for _, d := range r.declarations {
		if !d.optional {
			texts = append(texts, d.Text)
			continue
		}
		for _, name := range d.Names() {
			optional[name] = append(optional[name], d)
		}
	}
	for _, def := range r.macros {
		for _, t := range def.macro.Body {
			if t.Kind == lex.Word {
				texts = append(texts, t.Text)
			}
		}
	}
	for ; len(texts) > 0; texts = texts[1:] {
		for word := range lex.Words(texts[0]) {
			for _, d := range optional[word] {
				d.optional, texts = false, append(texts, d.Text)
			}
			delete(optional, word)
		}
	}
}
