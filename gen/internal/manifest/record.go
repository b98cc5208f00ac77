package manifest

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// record is one line being read. Its getters remember the first fault, and take
// each attribute away, so that what is left at the end is unknown.
type record struct {
	kind, name string
	attrs      []attribute
	pos        model.Pos
	err        error
}

// attribute is key=value, with a quoted value still in its quotes, or a bare mark.
type attribute struct{ key, value string }

func (f *record) split(line string, pos model.Pos) error {
	*f = record{attrs: f.attrs[:0], pos: pos}
	f.kind, line = cutWord(line)
	f.name, line = cutWord(line)
	if !model.IsIdentifier(f.name) {
		return pos.Errorf("a fact starts with its kind and a C name, not %.80q", f.kind+" "+f.name)
	}
	for line != "" {
		word, rest := cutWord(line)
		key, value, _ := strings.Cut(word, "=")
		if strings.HasPrefix(value, `"`) {
			var err error
			if value, err = strconv.QuotedPrefix(line[len(key)+1:]); err != nil {
				return pos.Errorf("%s %s: the quoted value of %.40q is broken or cut off", f.kind, f.name, key)
			}
			rest = strings.TrimLeft(line[len(key)+1+len(value):], " \t")
		}
		f.attrs, line = append(f.attrs, attribute{key, value}), rest
	}
	return nil
}

func cutWord(s string) (word, rest string) {
	if end := strings.IndexAny(s, " \t"); end >= 0 {
		return s[:end], strings.TrimLeft(s[end:], " \t")
	}
	return s, ""
}

func (f *record) fail(key string, err error) {
	if f.err == nil && err != nil {
		f.err = f.pos.Errorf("%s %s: %s: %w", f.kind, f.name, key, err)
	}
}

func (f *record) check(key string, ok bool, fault string) {
	if !ok {
		f.fail(key, errors.New(fault))
	}
}

func (f *record) finish() error {
	if f.err == nil && len(f.attrs) > 0 {
		return f.pos.Errorf("%s %s: %.40q is unknown here, or given twice", f.kind, f.name, f.attrs[0].key)
	}
	return f.err
}

func (f *record) find(key string) int {
	return slices.IndexFunc(f.attrs, func(a attribute) bool { return a.key == key })
}

func (f *record) require(keys ...string) {
	for _, key := range keys {
		i := f.find(key)
		f.check(key, i >= 0 && f.attrs[i].value != "" && f.attrs[i].value != `""`, "missing; is the line cut off?")
	}
}

func (f *record) take(key string) (value string, found bool) {
	i := f.find(key)
	if i < 0 {
		return "", false
	}
	value = f.attrs[i].value
	f.attrs = slices.Delete(f.attrs, i, i+1)
	return value, true
}

func (f *record) mark(key string) bool {
	value, found := f.take(key)
	f.check(key, value == "", "it takes no value")
	return found
}

func (f *record) text(key string) string {
	value, _ := f.take(key)
	if !strings.HasPrefix(value, `"`) {
		return value
	}
	unquoted, err := strconv.Unquote(value)
	f.fail(key, err)
	return unquoted
}

func (f *record) identifier(key string) string {
	value := f.text(key)
	f.check(key, value == "" || model.IsIdentifier(value), "not a C name")
	return value
}

func (f *record) origin(key string) model.Origin {
	origin := model.Origin(f.text(key))
	f.check(key, origin == "" || origin.IsVersion() || model.IsIdentifier(string(origin)), "not an OpenCL version or an extension")
	return origin
}

func (f *record) number(key string) int {
	value := f.text(key)
	if value == "" {
		return 0
	}
	n, err := strconv.ParseUint(value, 10, 16)
	f.check(key, err == nil, "not a small number")
	return int(n)
}

func (f *record) value(key string) model.Value {
	spelled, found := f.take(key)
	if !found {
		return ""
	}
	value, err := model.ParseValue(spelled)
	f.fail(key, err)
	return value
}

func (f *record) ctype(key string) model.CType {
	spelled := f.text(key)
	if spelled == "" {
		return model.CType{}
	}
	t, err := model.ParseCType(spelled)
	f.fail(key, err)
	return t
}

func (f *record) signature(key string) model.Signature {
	signature, err := model.ParseSignature(f.text(key))
	f.fail(key, err)
	return signature
}

func (f *record) decl() model.Decl {
	f.require("origin")
	d := model.Decl{
		Name: f.name, Pos: f.pos, Origin: f.origin("origin"), Header: f.text("header"), Needs: f.origin("needs"),
		Deprecated: f.text("deprecated"), Beta: f.mark("beta"), Retired: f.mark("retired"), Replacement: f.identifier("replacement"),
		Yields: f.mark("yields"),
	}
	f.check("needs", d.Needs == "" || d.Needs.IsVersion(), "not an OpenCL version")
	f.check("deprecated", d.Deprecated == "" || d.Deprecated == model.DeprecatedUndated || model.Origin(d.Deprecated).IsVersion(),
		"not an OpenCL version or "+model.DeprecatedUndated)
	return d
}

// skipParent passes over what a field or a query only repeats.
func (f *record) skipParent() {
	f.origin("origin")
	f.mark("beta")
	f.mark("retired")
}
