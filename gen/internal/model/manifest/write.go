// Package manifest writes a model as text and reads it back: a format version,
// then one sorted fact a line. docs/formats.md describes the format.
package manifest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

const magic = "clbind-manifest"

// Format returns the manifest of api, in the oldest format that can hold it, so
// that an older clbind goes on reading every manifest that it would understand.
func Format(api *model.API) []byte {
	w := &writer{format: 1, extensions: model.Index(api.Extensions)}
	for _, e := range api.Extensions {
		w.add("extension", e.Name, spell(w, model.ExtensionFacts, e))
	}
	for _, c := range api.Constants {
		w.add("constant", c.Name, spell(w, model.ConstantFacts, c))
	}
	for _, t := range api.Types {
		w.add("type", t.Name, spell(w, model.TypeFacts, t))
		for i, f := range t.Fields {
			w.add("field", t.Name, fmt.Sprintf(" index=%02d", i)+spell(w, model.FieldFacts, f)+w.parent(t.Decl))
		}
	}
	for _, f := range api.Functions {
		w.add("function", f.Name, spell(w, model.FunctionFacts, f))
	}
	constants := model.Index(api.Constants)
	for _, q := range api.Queries {
		facts := spell(w, model.QueryFacts, q)
		if q.Untyped() {
			facts += " untyped"
		}
		w.add("query", q.Name, facts+w.parent(constants[q.Name].Decl))
	}
	for _, e := range api.Exceptions {
		w.add("exception", e.Name, spell(w, model.ExceptionFacts, e))
	}
	slices.Sort(w.lines)
	return fmt.Appendf(nil, "%s %d\n%s\n", magic, w.format, strings.Join(w.lines, "\n"))
}

type writer struct {
	lines      []string
	format     int // the oldest that holds the lines
	extensions map[string]*model.Extension
}

func (w *writer) add(kind, name, facts string) {
	w.lines = append(w.lines, kind+" "+name+facts)
	// Format 1 does not let a declaration have the name of an extension.
	if w.extensions[name] != nil && kind != "extension" && kind != "exception" {
		w.format = max(w.format, 2)
	}
}

// parent spells what a field or a query repeats from its struct or constant, for reviewers.
func (w *writer) parent(d model.Decl) string {
	return spell(w, model.DeclFacts, model.Decl{Origin: d.Origin, Beta: d.Beta, Retired: d.Retired})
}

// spell returns the facts that r has, each after a space, and raises the format to hold them.
func spell[R model.Record](w *writer, facts []model.Fact[R], r R) (line string) {
	for _, fact := range facts {
		switch value := fact.Spell(&r); {
		case value == "":
			continue
		case fact.IsMark:
			line += " " + fact.Key
		case !fact.IsLiteral && strings.ContainsFunc(value, func(c rune) bool { return c <= ' ' || c > '~' || c == '"' }):
			line += " " + fact.Key + "=" + strconv.QuoteToASCII(value)
		default:
			line += " " + fact.Key + "=" + value
		}
		w.format = max(w.format, fact.Since)
	}
	return line
}
