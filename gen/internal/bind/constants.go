package bind

import (
	"cmp"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// bindConstants runs after bindFunctions, which finds the queries' owners.
func (b *binder) bindConstants() {
	type typedQuery struct {
		owner *Owner
		query *Query
	}
	queries := make(map[string]typedQuery, len(b.api.Queries))
	for i, owner := range b.Package.Owners {
		for j, q := range owner.Queries {
			if q.IsTyped {
				queries[q.CName] = typedQuery{&b.Package.Owners[i], &owner.Queries[j]}
			}
		}
	}
	constants := make([]Constant, 0, len(b.api.Constants))
	for _, c := range b.api.Constants {
		name := b.constantName(c.Name)
		constant := Constant{Value: c.Value, Value32: c.Value32}
		shape := "const" // a constant's Go type never changes
		switch typed, isQuery := queries[c.Name]; {
		case isQuery:
			constant.Owner, constant.Type = typed.owner.Name, "Param["+typed.owner.Name+", "+typed.query.Type+"]"
			constant.Decl = b.decl(name, "is the query", c.Decl, typed.owner.Request.Symbol.Name, queryNotes(typed.query)...)
			shape = constant.Type
		case !c.Value.IsFinite():
			constant.Decl, constant.Type, shape = b.decl(name, "returns", c.Decl, ""), "float64", "func"
			if c.Single {
				constant.Type = "float32"
			}
		case c.Family == model.ErrorFamily:
			constant.Decl, constant.Type = b.decl(name, "is", c.Decl, ""), "Error"
		default:
			constant.Decl = b.decl(name, "is", c.Decl, b.pages[c.Family])
			if c.Family != "" {
				constant.Type = b.memoryType(model.CType{Base: c.Family})
			}
		}
		b.export(name, shape, c.Decl)
		constants = append(constants, constant)
	}
	// Untyped constants have only their names to show what belongs together.
	slices.SortFunc(constants, func(x, y Constant) int {
		order := cmp.Compare(x.Group(), y.Group())
		if order == 0 && x.Type != "" {
			order = compareValues(x.Value, y.Value)
		}
		return cmp.Or(order, cmp.Compare(x.Name, y.Name))
	})
	b.Package.Constants = constants
}

// Group is equal for constants that belong in one block.
func (c *Constant) Group() string { return cmp.Or(c.Owner, c.Type, string(c.Origin)) }

func queryNotes(q *Query) []string {
	if q.Method.Name == "" {
		return []string{"Its type is not known yet, so it gives raw bytes, and is unstable."}
	}
	return nil
}
