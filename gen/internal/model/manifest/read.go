package manifest

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
	"github.com/clbind/clbind/internal/textfile"
)

// Parse reads a manifest. The model is sorted and valid, and each declaration's
// Pos is its line in file.
func Parse(file string, data []byte) (*model.API, error) {
	api, err := ParseFragment(file, data)
	if err != nil {
		return nil, err
	}
	return api, api.Validate()
}

// ParseFragment is Parse for facts that may mention names declared elsewhere.
func ParseFragment(file string, data []byte) (*model.API, error) {
	content, err := textfile.Text(file, data)
	if err != nil {
		return nil, err
	}
	var r reader
	pos, started := model.Pos{File: file}, false
	for line := range strings.Lines(content) {
		pos.Line++
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case textfile.IsConflictMarker(line):
			err = pos.Errorf("merge conflict marker; take either side of the manifest and generate from the headers again")
		case !started:
			started, err = true, checkVersion(line, pos)
		default:
			err = r.readFact(line, pos)
		}
		if err != nil {
			return nil, err
		}
	}
	if !started {
		return nil, model.Pos{File: file, Line: 1}.Errorf("the manifest is empty; restore it, or delete it to start from the embedded one")
	}
	if err := r.attachFields(); err != nil {
		return nil, err
	}
	r.api.Sort()
	return &r.api, nil
}

func checkVersion(line string, pos model.Pos) error {
	words := strings.Fields(line)
	if len(words) == 2 && words[0] == magic {
		n, err := strconv.Atoi(words[1])
		if err == nil && n > model.NewestFormat {
			return pos.Errorf("the manifest has format %d, newer than this clbind reads (%d); upgrade clbind", n, model.NewestFormat)
		}
		if n >= 1 {
			return nil
		}
	}
	return pos.Errorf("not a manifest: it must start with \"%s 1\" or a later format, not %.60q", magic, line)
}

type reader struct {
	api    model.API
	fields []field
}

type field struct {
	model.Field
	owner string
	index int
	pos   model.Pos
}

func (r *reader) readFact(line string, pos model.Pos) error {
	f, api := &record{pos: pos}, &r.api
	if err := f.split(line); err != nil {
		return err
	}
	decl := model.Decl{Name: f.name, Pos: pos}
	switch f.kind {
	case "extension":
		api.Extensions = append(api.Extensions, read(f, model.ExtensionFacts, model.Extension{Decl: decl}))
	case "constant":
		api.Constants = append(api.Constants, read(f, model.ConstantFacts, model.Constant{Decl: decl}))
	case "type":
		t := read(f, model.TypeFacts, model.Type{Decl: decl})
		if needsIs := t.Kind == model.Typedef || t.Kind == model.Vector; needsIs == t.Underlying.IsZero() || t.Aligned && !needsIs {
			f.fail("is", errors.New("a typedef or a vector needs it, and no other kind can have it or be aligned"))
		}
		api.Types = append(api.Types, t)
	case "field":
		f.skipParent()
		spelled, _ := f.take("index")
		index, err := model.ParseNumber(spelled)
		f.fail("index", err)
		r.fields = append(r.fields, field{read(f, model.FieldFacts, model.Field{}), f.name, index, pos})
	case "function":
		api.Functions = append(api.Functions, read(f, model.FunctionFacts, model.Function{Decl: decl}))
	case "query":
		f.skipParent()
		q := read(f, model.QueryFacts, model.Query{Name: f.name})
		if _, untyped := f.take("untyped"); untyped != q.Untyped() || q.Raw && !q.Type.IsZero() {
			return pos.Errorf("query %s needs just one of type=, raw and untyped", f.name)
		}
		api.Queries = append(api.Queries, q)
	case "exception":
		api.Exceptions = append(api.Exceptions, read(f, model.ExceptionFacts, model.Exception{Name: f.name}))
	default:
		kinds := []string{"constant", "exception", "extension", "field", "function", "query", "type"}
		return pos.Errorf("unknown kind of fact %.60q%s", f.kind, text.Suggest(f.kind, kinds))
	}
	return f.finish()
}

func (r *reader) attachFields() error {
	slices.SortStableFunc(r.fields, func(a, b field) int { return cmp.Compare(a.index, b.index) })
	types := model.Index(r.api.Types)
	for _, f := range r.fields {
		owner := types[f.owner]
		if owner == nil || owner.Kind != model.Struct {
			return f.pos.Errorf("field %s belongs to %s, which is no struct here", f.Name, f.owner)
		}
		if f.index != len(owner.Fields) {
			return f.pos.Errorf("field %s of %s has index %d, where %d comes next", f.Name, f.owner, f.index, len(owner.Fields))
		}
		owner.Fields = append(owner.Fields, f.Field)
	}
	return nil
}
