package manifest

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// record is one line being read. It remembers the first fault, and each
// attribute is taken away as it is read, so that what is left is unknown.
type record struct {
	kind, name string
	attrs      []attribute
	pos        model.Pos
	err        error
}

// attribute is key=value, with a quoted value still in its quotes, or a bare mark.
type attribute struct{ key, value string }

var errMissing = errors.New("missing; is the line cut off?")

func (f *record) split(line string) error {
	f.kind, line = cutWord(line)
	f.name, line = cutWord(line)
	if !model.IsIdentifier(f.name) {
		return f.pos.Errorf("a fact starts with its kind and a C name, not %.80q", f.kind+" "+f.name)
	}
	for line != "" {
		word, rest := cutWord(line)
		key, value, _ := strings.Cut(word, "=")
		if strings.HasPrefix(value, `"`) {
			var err error
			if value, err = strconv.QuotedPrefix(line[len(key)+1:]); err != nil {
				return f.pos.Errorf("%s %s: the quoted value of %.40q is broken or cut off", f.kind, f.name, key)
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

func (f *record) finish() error {
	if f.err == nil && len(f.attrs) > 0 {
		return f.pos.Errorf("%s %s: %.40q is unknown here, or given twice", f.kind, f.name, f.attrs[0].key)
	}
	return f.err
}

func (f *record) take(key string) (value string, found bool) {
	i := slices.IndexFunc(f.attrs, func(a attribute) bool { return a.key == key })
	if i < 0 {
		return "", false
	}
	value = f.attrs[i].value
	f.attrs = slices.Delete(f.attrs, i, i+1)
	return value, true
}

// skipParent passes over what a field or a query only repeats.
func (f *record) skipParent() {
	f.take("origin")
	f.take("beta")
	f.take("retired")
}

// read returns r with the facts that the line gives it.
func read[R model.Record](f *record, facts []model.Fact[R], r R) R {
	for _, fact := range facts {
		value, found := f.take(fact.Key)
		if strings.HasPrefix(value, `"`) && !fact.IsLiteral {
			value, _ = strconv.Unquote(value) // split has checked the quotes
		}
		switch {
		case fact.IsMark && value != "":
			f.fail(fact.Key, errors.New("it takes no value"))
		case fact.IsMark && found || value != "":
			f.fail(fact.Key, fact.Parse(&r, value))
		case fact.IsRequired:
			f.fail(fact.Key, errMissing)
		}
	}
	return r
}
