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

const (
	magic  = "clbind-manifest"
	newest = 2 // of the formats
)

// formatOf returns the oldest format that can hold api, so that an older clbind
// goes on reading every manifest that it would understand.
func formatOf(api *model.API) int {
	extensions := model.Index(api.Extensions)
	isNew := func(d model.Decl) bool { return d.Yields || extensions[d.Name] != nil }
	if slices.ContainsFunc(api.Constants, func(c model.Constant) bool { return isNew(c.Decl) }) ||
		slices.ContainsFunc(api.Types, func(t model.Type) bool { return isNew(t.Decl) || t.Aligned }) ||
		slices.ContainsFunc(api.Functions, func(f model.Function) bool { return isNew(f.Decl) || f.NoGuess || f.BoundAs != nil }) {
		return 2
	}
	return 1
}

// Format returns the manifest of api.
func Format(api *model.API) []byte {
	var lines []string
	add := func(l *line) { lines = append(lines, l.String()) }
	for _, e := range api.Extensions {
		add(fact("extension", e.Name).decl(e.Decl))
	}
	for _, c := range api.Constants {
		add(fact("constant", c.Name).raw("value", string(c.Value)).raw("value32", string(c.Value32)).mark("single", c.Single).
			attr("family", c.Family).mark("family-kept", c.FamilyKept).attr("also", string(c.Also)).decl(c.Decl))
	}
	for _, t := range api.Types {
		add(fact("type", t.Name).attr("kind", string(t.Kind)).attr("is", t.Underlying.String()).
			mark("aligned", t.Aligned).attr("alias", t.Alias).decl(t.Decl))
		for i, f := range t.Fields {
			add(fact("field", t.Name).raw("index", fmt.Sprintf("%02d", i)).attr("name", f.Name).
				attr("type", f.Type.String()).mark("overlaps", f.Overlaps).parent(t.Decl))
		}
	}
	for _, f := range api.Functions {
		l := fact("function", f.Name).attr("signature", f.String())
		if f.BoundAs != nil {
			l.attr("bound-as", f.BoundAs.String())
		}
		add(l.mark("no-guess", f.NoGuess).number("slot", f.Slot).decl(f.Decl))
	}
	constants := model.Index(api.Constants)
	for _, q := range api.Queries {
		add(fact("query", q.Name).attr("function", q.Function).attr("type", q.Type.String()).mark("raw", q.Raw).
			mark("untyped", q.Untyped()).attr("input", q.Input.String()).parent(constants[q.Name].Decl))
	}
	for _, e := range api.Exceptions {
		add(fact("exception", e.Name).attr("go", e.Go).attr("old", e.Old).attr("new", e.New))
	}
	slices.Sort(lines)
	return fmt.Appendf(nil, "%s %d\n%s\n", magic, formatOf(api), strings.Join(lines, "\n"))
}

// line is a fact being written. Attributes with no value are left out.
type line struct{ strings.Builder }

func fact(kind, name string) *line {
	l := new(line)
	l.WriteString(kind + " " + name)
	return l
}

func (l *line) raw(key, value string) *line {
	if value != "" {
		l.WriteString(" " + key + "=" + value)
	}
	return l
}

func (l *line) attr(key, value string) *line {
	if strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' }) {
		value = strconv.QuoteToASCII(value)
	}
	return l.raw(key, value)
}

func (l *line) number(key string, n int) *line {
	if n == 0 {
		return l
	}
	return l.raw(key, strconv.Itoa(n))
}

func (l *line) mark(key string, set bool) *line {
	if set {
		l.WriteString(" " + key)
	}
	return l
}

func (l *line) decl(d model.Decl) *line {
	return l.attr("header", d.Header).attr("needs", string(d.Needs)).attr("deprecated", d.Deprecated).
		parent(d).attr("replacement", d.Replacement).mark("yields", d.Yields)
}

// parent writes what a field or a query repeats from its struct or constant, for reviewers.
func (l *line) parent(d model.Decl) *line {
	return l.attr("origin", string(d.Origin)).mark("beta", d.Beta).mark("retired", d.Retired)
}
