package manifest

import (
	"bytes"
	"cmp"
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
	if err := api.Validate(); err != nil {
		return nil, err
	}
	return api, nil
}

// ParseFragment is Parse for facts that may mention names declared elsewhere.
func ParseFragment(file string, data []byte) (*model.API, error) {
	var r reader
	r.api.Constants = slices.Grow(r.api.Constants, bytes.Count(data, []byte("\nconstant ")))
	pos, started := model.Pos{File: file}, false
	for line := range strings.Lines(string(textfile.Decode(data))) {
		pos.Line++
		var err error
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
		if err == nil && n > newest {
			return pos.Errorf("the manifest has format %d, newer than this clbind reads (%d); upgrade clbind", n, newest)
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
	record record
}

type field struct {
	model.Field
	owner string
	index int
	pos   model.Pos
}

func (r *reader) readFact(line string, pos model.Pos) error {
	f, api := &r.record, &r.api
	if err := f.split(line, pos); err != nil {
		return err
	}
	switch f.kind {
	case "extension":
		api.Extensions = append(api.Extensions, model.Extension{Decl: f.decl()})
	case "constant":
		f.require("value")
		api.Constants = append(api.Constants, model.Constant{Decl: f.decl(), Value: f.value("value"), Value32: f.value("value32"),
			Single: f.mark("single"), Family: f.identifier("family"), FamilyKept: f.mark("family-kept"), Also: f.origin("also")})
	case "type":
		api.Types = append(api.Types, f.namedType())
	case "field":
		f.require("index", "name", "type")
		f.skipParent()
		member := model.Field{Name: f.identifier("name"), Type: f.ctype("type"), Overlaps: f.mark("overlaps")}
		r.fields = append(r.fields, field{member, f.name, f.number("index"), pos})
	case "function":
		api.Functions = append(api.Functions, f.function())
	case "query":
		f.require("function")
		f.skipParent()
		q := model.Query{Name: f.name, Function: f.identifier("function"), Type: f.ctype("type"), Raw: f.mark("raw"), Input: f.ctype("input")}
		if f.mark("untyped") != q.Untyped() || q.Raw && !q.Type.IsZero() {
			return pos.Errorf("query %s needs just one of type=, raw and untyped", f.name)
		}
		api.Queries = append(api.Queries, q)
	case "exception":
		api.Exceptions = append(api.Exceptions, model.Exception{Name: f.name, Go: f.text("go"), Old: f.text("old"), New: f.text("new")})
	default:
		kinds := []string{"constant", "exception", "extension", "field", "function", "query", "type"}
		return pos.Errorf("unknown kind of fact %.60q%s", f.kind, text.Suggest(f.kind, kinds))
	}
	return f.finish()
}

func (f *record) function() model.Function {
	signature := f.signature("signature")
	fn := model.Function{Decl: f.decl(), Signature: signature, Slot: f.number("slot"), NoGuess: f.mark("no-guess")}
	if f.find("bound-as") >= 0 {
		boundAs := f.signature("bound-as")
		fn.BoundAs = &boundAs
	}
	return fn
}

func (f *record) namedType() model.Type {
	t := model.Type{Decl: f.decl(), Kind: model.TypeKind(f.text("kind")), Alias: f.identifier("alias")}
	switch t.Kind {
	case model.Typedef, model.Vector:
		f.require("is")
		t.Underlying, t.Aligned = f.ctype("is"), f.mark("aligned")
	case model.Handle, model.Struct, model.Opaque:
	default:
		f.check("kind", false, "it must be typedef, handle, struct, vector or opaque")
	}
	return t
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
