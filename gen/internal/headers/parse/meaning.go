package parse

import (
	"fmt"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// meaning spells a definition so that two spellings of one C type are equal:
// typedefs are followed, and const and the names of parameters are dropped.
func meaning(types model.Types, t model.Type) string {
	var b strings.Builder
	b.WriteString(string(t.Kind) + " ")
	writeMeaning(&b, types, t.Underlying)
	for _, f := range t.Fields {
		writeMeaning(&b, types, f.Type)
		f.Type = model.CType{}
		fmt.Fprint(&b, f)
	}
	return b.String()
}

func writeMeaning(b *strings.Builder, types model.Types, t model.CType) {
	if t.Func != nil {
		b.WriteByte('(')
		writeMeaning(b, types, t.Func.Result)
		for _, p := range t.Func.Params {
			b.WriteByte(',')
			writeMeaning(b, types, p.Type)
		}
		b.WriteByte(')')
		return
	}
	if t.Len != 0 {
		fmt.Fprintf(b, "[%d]", t.Len)
	}
	b.WriteString(strings.Repeat("*", t.Pointers))
	// A typedef of a function pointer keeps its name, since those can nest without bound.
	if named := types[t.Base]; named != nil && named.Kind == model.Typedef && named.Underlying.Func == nil {
		writeMeaning(b, types, named.Underlying)
	} else if p, isNumber := model.Primitives[t.Base]; isNumber {
		fmt.Fprint(b, p)
	} else {
		b.WriteString(t.Base)
	}
}

// definition is a declaration, as far as two readings must agree on it.
type definition struct {
	model.Decl
	meaning string
}

// definitions returns the types and the functions, by name.
func (r *result) definitions() map[string]definition {
	types := model.Types(model.Index(r.api.Types))
	all := make(map[string]definition, len(r.api.Types)+len(r.api.Functions))
	for _, t := range r.api.Types {
		all[t.Name] = definition{t.Decl, meaning(types, t)}
	}
	for _, f := range r.api.Functions {
		all[f.Name] = definition{f.Decl, meaning(types, model.Type{Kind: function, Underlying: model.CType{Func: &f.Signature}})}
	}
	return all
}
