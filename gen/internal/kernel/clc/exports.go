package clc

import (
	"path"
	"slices"
	"strconv"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// choices holds the patterns by which the user chooses tunables and exports, and what they have matched.
type choices struct {
	params, export []string
	tunables       map[string]*boundMacro
	exportedTypes  []*exportedType
	enumerators    []*boundMacro // of enums that have no name
	exported       []string
}

func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, _ := path.Match(pattern, name)
		return ok
	})
}

func (c *choices) namesExactly(name string) bool {
	return slices.Contains(c.params, name) || slices.Contains(c.export, name)
}

// exportedType is the declaration of a pointer to a type, which makes the C parser read the type.
type exportedType struct {
	declaration
	names  []string // that were matched: its own, or those of its enumerators
	hasTag bool     // its definition has the word struct, union or enum
}

// findExports lists the types and the enumerators that the patterns match.
func (u *unit) findExports() error {
	if len(u.export) == 0 {
		return nil
	}
	for _, d := range u.types {
		spellings, enumerators := d.declaredNames()
		enumerators = slices.DeleteFunc(enumerators, func(t lex.Token) bool { return !matches(u.export, t.Text) })
		for _, spelling := range spellings {
			// An enumerator brings the first type of its declaration, which is its enum or holds that.
			u.exportType(d, spelling, append(enumerators, spelling[len(spelling)-1]))
			enumerators = nil
		}
		for _, t := range enumerators {
			if u.preprocessor.Macro(t.Text) != nil { // as in #define RED RED, which gives the constant already
				continue
			}
			e, err := newExpression(t.Text, d.at(t), []lex.Token{t})
			if err != nil {
				return err
			}
			m := &boundMacro{Macro: kernel.Macro{Name: t.Text, Pos: d.at(t).Pos()}, expression: e, written: []lex.Token{t}}
			u.enumerators = append(u.enumerators, m)
		}
	}
	return nil
}

// declaredNames returns the ways to spell the types that d declares, such as "struct" and a tag, and its enumerators.
func (d *declaration) declaredNames() (spellings [][]lex.Token, enumerators []lex.Token) {
	var keyword lex.Token
	for _, w := range roles(d.tokens) {
		switch t := d.tokens[w.at]; {
		case csyntax.IsTag(t.Text):
			keyword = t
		case w.role == definedTag:
			spellings = append(spellings, []lex.Token{keyword, t})
		case w.role == declaredName && w.depth == 0:
			spellings = append(spellings, []lex.Token{t})
		case w.role == enumerator:
			enumerators = append(enumerators, t)
		}
	}
	return spellings, enumerators
}

// exportType notes a type of d, if one of the names is matched.
func (u *unit) exportType(d *declaration, spelling, names []lex.Token) {
	t := &exportedType{hasTag: slices.ContainsFunc(d.tokens, func(t lex.Token) bool { return csyntax.IsTag(t.Text) })}
	for _, name := range names {
		if matches(u.export, name.Text) {
			t.names = append(t.names, name.Text)
		}
	}
	if t.names == nil {
		return
	}
	t.origin = origin{site: d.at(spelling[0]), spansFiles: true}
	t.parserName = "clbind_export_" + strconv.Itoa(len(u.exportedTypes)) + "_"
	pointer := []lex.Token{{Text: "*", Kind: lex.Punct}, {Text: t.parserName, Kind: lex.Word}}
	t.tokens = withSemicolon(slices.Concat(spelling, pointer))
	u.exportedTypes = append(u.exportedTypes, t)
}

// bindExportedTypes returns the structs, unions and enums among the matched types, and reports those that it cannot bind.
func (u *unit) bindExportedTypes() (types []*kernel.Type) {
	for _, t := range u.exportedTypes {
		var converted *kernel.Type
		p, name := t.problem, t.names[len(t.names)-1]
		if p == nil {
			target := u.converter.declarator(t.parserName).Type().(*cc.PointerType).Elem()
			if identityOf(target) == (identity{}) || builtinName(target) != "" {
				continue
			}
			converted, p = u.converter.convert(target, t.site.Pos())
		}
		switch {
		case p == nil:
			types = append(types, converted)
		case !t.hasTag: // a typedef of size_t, perhaps
			continue
		default:
			u.report(model.Skipped, name, t.site.Pos(), "the type %s is left out: %s at %s %s",
				cpp.Excerpt(name), p.subject, p.pos, p.rest)
		}
		u.exported = append(u.exported, t.names...)
	}
	return types
}
