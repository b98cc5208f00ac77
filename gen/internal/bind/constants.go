package bind

import (
	"cmp"
	"slices"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

// bindConstants runs after bindFunctions, which finds the queries' owners.
func (b *binder) bindConstants() {
	queries, functions := make(map[string]Query, len(b.api.Queries)), map[string]string{}
	for _, owner := range b.Package.Owners {
		for _, q := range owner.Queries {
			if q.IsTyped {
				queries[q.CName], functions[q.CName] = q, owner.Request.Symbol.Name
			}
		}
	}
	constants := make([]Constant, 0, len(b.api.Constants))
	for _, c := range b.api.Constants {
		name := b.constantName(c.Name)
		constant := Constant{Value: c.Value, Value32: c.Value32}
		switch q, isQuery := queries[c.Name]; {
		case isQuery:
			constant.Kind, constant.Type, constant.Group = QueryConstant, q.Param(), q.Owner.Name
			constant.Decl = b.decl(name, "is the query", c.Decl, functions[c.Name], queryNotes(q)...)
		case !c.Value.IsFinite():
			constant.Decl, constant.Type = b.decl(name, "returns", c.Decl, ""), gocode.Float64
			if c.Single {
				constant.Type = gocode.Float32
			}
		case c.Family == model.ErrorFamily:
			constant.Decl, constant.Kind, constant.Type = b.decl(name, "is", c.Decl, ""), ErrorConstant, codeType
		default:
			constant.Decl = b.decl(name, "is", c.Decl, b.pages[c.Family])
			if c.Family != "" {
				constant.Type = b.memoryType(model.CType{Base: c.Family})
			}
		}
		constant.Group = cmp.Or(constant.Group, constant.Type.Name, string(c.Origin))
		b.export(gocode.Export{Name: name, IsConst: c.Value.IsFinite(), Type: constant.Type}, c.Decl)
		constants = append(constants, constant)
	}
	// Untyped constants have only their names to show what belongs together.
	slices.SortFunc(constants, func(x, y Constant) int {
		order := cmp.Compare(x.Group, y.Group)
		if order == 0 && !x.Type.IsZero() {
			order = compareValues(x.Value, y.Value)
		}
		return cmp.Or(order, cmp.Compare(x.Name, y.Name))
	})
	b.Package.Constants = constants
}

func queryNotes(q Query) []string {
	if q.Name == "" {
		return []string{"Its type is not known yet, so it gives raw bytes, and is unstable."}
	}
	return nil
}
