package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

const prelude = `
typedef cl_int int32_t
typedef cl_uint uint32_t
typedef cl_ulong uint64_t
typedef state cl_uint
function getInfo cl_int(cl_uint param_name, size_t room, void* value, size_t* size)
`

// build reads a model from lines of "kind name definition [/ key=value ...]".
// Names belong to cl_x in x.h unless a key says otherwise, and are exported in capitals.
func build(t *testing.T, source string) Snapshot {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctype := func(s string) model.CType {
		parsed, err := model.ParseCType(s)
		must(err)
		return parsed
	}
	api, exports := &model.API{}, map[string]gocode.Export{}
	for n, line := range strings.Split(prelude+source, "\n") {
		line, options, _ := strings.Cut(strings.TrimSpace(line), " / ")
		if line == "" {
			continue
		}
		words := append(strings.SplitN(line, " ", 3), "")
		kind, name, definition := words[0], words[1], words[2]
		keys := map[string]string{"in": "cl_x", "header": "x.h"}
		for option := range strings.FieldsSeq(options) {
			key, value, _ := strings.Cut(option, "=")
			keys[key] = value
		}
		has := func(key string) bool { _, ok := keys[key]; return ok }
		decl := model.Decl{
			Name: name, Origin: model.Origin(keys["in"]), Header: keys["header"], Deprecated: keys["deprecated"],
			Beta: has("beta"), Retired: has("retired"), Replacement: keys["use"], Pos: model.Pos{File: name, Line: n},
		}
		if kind != "query" {
			exports[name] = gocode.Export{Name: strings.ToUpper(name), Type: gocode.Name(keys["shape"])}
		}
		switch kind {
		case "extension":
			decl.Origin = model.Origin(name)
			api.Extensions = append(api.Extensions, model.Extension{Decl: decl})
		case "constant":
			api.Constants = append(api.Constants, model.Constant{
				Decl: decl, Value: model.Value(definition), Value32: model.Value(keys["32"]), Family: keys["family"], FamilyKept: has("kept"),
			})
		case "typedef":
			api.Types = append(api.Types, model.Type{Decl: decl, Kind: model.Typedef, Underlying: ctype(definition)})
		case "struct":
			var fields []model.Field
			for field := range strings.SplitSeq(definition, ", ") {
				field, overlaps := strings.CutPrefix(field, "|")
				cut := strings.LastIndex(field, " ")
				fields = append(fields, model.Field{Name: field[cut+1:], Type: ctype(field[:cut]), Overlaps: overlaps})
			}
			api.Types = append(api.Types, model.Type{Decl: decl, Kind: model.Struct, Fields: fields})
		case "function":
			signature, err := model.ParseSignature(definition)
			must(err)
			api.Functions = append(api.Functions, model.Function{Decl: decl, Signature: signature})
		case "query":
			q := model.Query{Function: "getInfo", Name: name, Raw: definition == "?"}
			if definition != "" && !q.Raw {
				q.Type = ctype(definition)
			}
			api.Queries = append(api.Queries, q)
		default:
			t.Fatalf("unknown kind in %q", line)
		}
	}
	must(api.Validate())
	return Snapshot{API: api, Exports: exports}
}

// brief gives a line for each change, with "!" for a breaking one.
func brief(changes []Change) string {
	var lines []string
	for _, c := range changes {
		line := fmt.Sprintf("%s %s %s %s", c.Change, c.Kind, c.Name, c.DefaultImpact)
		if c.Breaking {
			line += "!"
		}
		if c.Change == Renamed || c.Change == Reused || c.Change == Moved || c.Change == Changed && c.Detail == "" {
			line += " " + c.Old + " => " + c.New
		}
		if c.Replacement != "" {
			line += " use " + c.Replacement
		}
		if c.Detail != "" {
			line += " [" + c.Detail + "]"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// example is a pair of models and what Compare gives, with "¶" between lines.
type example struct{ name, before, after, want string }

func check(t *testing.T, examples []example) {
	t.Helper()
	lines := strings.NewReplacer(" ¶ ", "\n").Replace
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			if got := brief(Compare(build(t, lines(e.before)), build(t, lines(e.after)))); got != lines(e.want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, lines(e.want))
			}
		})
	}
}
