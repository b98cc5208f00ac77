package bind

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

// bindConstants runs after bindFunctions, which finds the queries' owners.
func (b *binder) bindConstants() {
	queries := make(map[string]Query, len(b.api.Queries))
	for _, owner := range b.Package.Owners {
		for _, q := range owner.Queries {
			if q.IsTyped {
				queries[q.CName] = q
			}
		}
	}
	constants := make([]Constant, 0, len(b.api.Constants))
	for _, c := range b.api.Constants {
		name := b.constantName(c.Name)
		constant := Constant{Value: c.Value, Value32: c.Value32, IsDecimal: b.isCount(c)}
		switch q, isQuery := queries[c.Name]; {
		case isQuery:
			constant.Kind, constant.Type, constant.group = QueryConstant, q.Param(), q.Owner.Name
			constant.Decl = b.decl(name, "is the query", c.Decl, b.queryNotes(q)...)
		case !c.Value.IsFinite():
			constant.Decl, constant.Type = b.decl(name, "returns", c.Decl), gocode.Float64
			if c.Single {
				constant.Type = gocode.Float32
			}
		case c.Family == model.ErrorFamily:
			constant.Kind, constant.Type = ErrorConstant, codeType
			constant.Decl = b.decl(name, "is the status code", c.Decl, statusNote(c))
		case c.Family == "":
			constant.Decl = b.decl(name, "is", c.Decl)
		default:
			constant.Type = b.memoryType(model.CType{Base: c.Family})
			constant.Decl = b.decl(name, b.memberVerb(c.Family, constant.Type), c.Decl)
		}
		constant.group = cmp.Or(constant.group, constant.Type.Name, string(c.Origin))
		b.export(gocode.Export{Name: name, IsConst: c.Value.IsFinite(), Type: constant.Type}, c.Decl)
		constants = append(constants, constant)
	}
	// Untyped constants have only their names to show what belongs together.
	slices.SortFunc(constants, func(x, y Constant) int {
		order := cmp.Compare(x.group, y.group)
		if order == 0 && !x.Type.IsZero() {
			order = compareValues(x.Value, y.Value)
		}
		return cmp.Or(order, cmp.Compare(x.Name, y.Name))
	})
	b.Package.Constants = constants
}

// isCount reports whether a constant reads best in decimal. Flags and masks show their bits
// in hex, and Khronos gives out the numbers that only identify something in hex, from 0x900.
func (b *binder) isCount(c model.Constant) bool {
	const firstIdentifier = 0x900
	n, isUnsigned := c.Value.Uint()
	isBits := b.isBitfield(c.Family) || strings.Contains(c.Name, "_MASK")
	return isUnsigned && !isBits && (n < firstIdentifier || strings.HasSuffix(c.Name, "_MAX"))
}

func (b *binder) queryNotes(q Query) []string {
	if q.Name == "" {
		return []string{"Its type is not known yet, so it gives raw bytes, and is unstable."}
	}
	return append(b.unitNotes(q.CName), "Pass it to [GetInfo], or call ["+q.Owner.Name+"."+q.Name+"].")
}

func statusNote(c model.Constant) string {
	if c.Value == model.Int(0) {
		return "A call that gets it returns a nil error."
	}
	return "A call that fails with it returns a [CallError]. Test for it with [errors.Is]."
}

// memberVerb introduces a constant of a family, with a link to the family's Go type.
func (b *binder) memberVerb(family string, t gocode.Type) string {
	switch {
	case !token.IsExported(t.Name):
		return "is"
	case b.isBitfield(family):
		return "is the [" + t.Name + "] flag"
	default:
		return "is the [" + t.Name + "] value"
	}
}
