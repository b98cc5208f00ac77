package bind

import (
	"go/token"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

// A name depends on its own C name and on the rows of names.tsv, and on nothing else.

func (b *binder) constantName(c string) string {
	if name, ok := b.tables.Names[c]; ok {
		return name
	}
	if rest, ok := strings.CutPrefix(c, "CL_"); ok && token.IsExported(rest) {
		return rest
	}
	return gocode.UpperFirst(c)
}

func (b *binder) functionName(c string) string {
	if name, ok := b.tables.Names[c]; ok {
		return name
	}
	if model.IsFunctionName(c) {
		return strings.TrimPrefix(c, "cl")
	}
	return b.CamelCaseWithout(c, "cl_")
}

// symbolVariable names the Go variable that holds a function's address. Neither
// the runtime nor a parameter has a name like clFoo, or one with an underscore inside.
func symbolVariable(c string) string {
	if model.IsFunctionName(c) {
		return c
	}
	return "symbol_" + c
}

func (b *binder) typeName(c string) string {
	if name, ok := b.tables.Names[c]; ok {
		return name
	}
	return b.CamelCaseWithout(c, "cl_")
}

// methodName drops from a query's name the leading words that its owner's name
// starts with: CL_PROGRAM_BUILD_LOG and CL_PROGRAM_BINARY_TYPE of a ProgramBuild
// are Log and BinaryType.
func (b *binder) methodName(query, owner string) string {
	if name, ok := b.tables.Names[query]; ok {
		query = name
	}
	rest, prefix := strings.TrimPrefix(query, "CL_"), strings.ToUpper(strings.ReplaceAll(owner, "_", ""))
	for {
		word, after, more := strings.Cut(rest, "_")
		if !more || word == "" || !strings.HasPrefix(prefix, word) || !token.IsExported(after) {
			return b.CamelCaseWithout("CL_"+rest, "CL_")
		}
		rest, prefix = after, prefix[len(word):]
	}
}

// renameFields gives each struct's fields the names that rows such as
// "name cl_thing.field Other" give them. The model itself stays as it is.
func (b *binder) renameFields() {
	for _, t := range b.api.Types {
		outer, _ := model.Outer(t.Name)
		for i, f := range t.Fields {
			if name, ok := b.tables.Names[outer+"."+f.Name]; ok {
				renamed := t
				renamed.Fields = slices.Clone(b.types[t.Name].Fields)
				renamed.Fields[i].Name, b.types[t.Name] = name, &renamed
			}
		}
	}
}

// variableName is a parameter's name in Go, kept clear of all that a body uses.
func (b *binder) variableName(c string) string {
	return b.Variable(strings.TrimPrefix(strings.Trim(c, "_"), "pfn_"), func(name string) bool {
		return b.runtime.Declares[name] || model.IsFunctionName(name) || bodyNames[name]
	})
}

// bodyNames are the locals and packages of a generated function's body.
var bodyNames = map[string]bool{"c": true, "err": true, "ret": true, "args": true, "errcode": true, "callbackID": true, "unsafe": true}
