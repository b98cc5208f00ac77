package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/bind"
	"github.com/clbind/clbind/gen/internal/model"
)

type accessor struct {
	owner string
	*bind.Query
}

func queryFiles(pkg *bind.Package) []file {
	owners := slices.SortedFunc(slices.Values(pkg.Owners), func(a, b bind.Owner) int { return strings.Compare(a.Name, b.Name) })
	var all, withMethod []*accessor
	for _, owner := range owners {
		for _, q := range pointers(owner.Queries) {
			if all = append(all, &accessor{owner.Name, q}); q.Method.Name != "" {
				withMethod = append(withMethod, all[len(all)-1])
			}
		}
	}
	return append(byOrigin("accessors", withMethod, func(a *accessor) model.Origin { return a.Method.Origin }, writeAccessors),
		file{name: "api_query_table.go", write: func(f *jen.File) { writeQueryTable(f, all) }},
		file{name: "api_owners.go", write: func(f *jen.File) {
			for _, owner := range owners {
				writeOwner(f, owner)
			}
		}},
	)
}

func writeOwner(f *jen.File, owner bind.Owner) {
	switch {
	case owner.IsHandle:
	case owner.ViewOf != "":
		document(f.Group, owner.Doc...)
		f.Type().Id(owner.Name).Id(owner.ViewOf)
	default:
		document(f.Group, owner.Doc...)
		f.Type().Id(owner.Name).Add(structType(owner.Fields))
	}
	document(f.Group, owner.Getter.Doc...)
	f.Func().Add(call(owner.Getter.Name+"[P Integral]", jen.Id("owner").Id(owner.Name), jen.Id("param").Id("P"))).
		Add(list("(", ")", jen.Id("[]byte"), jen.Error())).Block(returning(call("GetInfoRaw", jen.Id("owner"), jen.Id("param"))))
	f.Line()
	method(f.Group, bind.OwnerVariable, owner.Name, "request", jen.Id("param").Uint32()).Id("*call").BlockFunc(func(g *jen.Group) {
		b := body{g, &owner.Request}
		b.begin()
		b.passArguments()
		g.Add(returning(jen.Id("c")))
	})
	writeSymbol(f, owner.Request.Symbol)
}

func writeAccessors(f *jen.File, accessors []*accessor) {
	for _, a := range accessors {
		param := jen.Id(a.Constant)
		if !a.IsTyped {
			param = call("Param["+a.owner+", "+a.Type+"]", param)
		}
		document(f.Group, a.Method.Doc...)
		method(f.Group, bind.OwnerVariable, a.owner, a.Method.Name).Add(list("(", ")", goType(a.Type), jen.Error())).
			Block(returning(call("GetInfo", jen.Id(bind.OwnerVariable), param)))
	}
}

func writeQueryTable(f *jen.File, queries []*accessor) {
	elements := make([]jen.Code, len(queries))
	for i, q := range queries {
		elements[i] = composite("", jen.Lit(q.CName), literal(q.Value), typeValue(q.owner), jen.Lit(q.CType), typeValue(q.Type),
			jen.Id(q.Shape), jen.Lit(string(q.Method.Origin)), jen.Lit(q.Deprecated))
	}
	f.Line()
	f.Var().Id("queryTable").Op("=").Add(rows("[]Query", elements))
}
