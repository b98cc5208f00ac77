package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/gocode/render"
)

func queryFiles(pkg *bind.Package) []render.File {
	owners := slices.SortedFunc(slices.Values(pkg.Owners), func(a, b bind.Owner) int { return strings.Compare(a.Name, b.Name) })
	var all []bind.Query
	for _, owner := range owners {
		all = append(all, owner.Queries...)
	}
	withMethod := slices.DeleteFunc(slices.Clone(all), func(q bind.Query) bool { return q.Name == "" || q.Inline != "" })
	return append(byOrigin("accessors", withMethod, each(writeQueryMethod)),
		render.File{Name: "api_query_table.go", Write: func(f *jen.File) { writeQueryTable(f, all) }},
		render.File{Name: "api_owners.go", Write: func(f *jen.File) { each(writeOwner)(f, owners) }},
	)
}

func writeOwner(f *jen.File, owner bind.Owner) {
	if !owner.Underlying.IsZero() {
		render.Doc(f, owner.Doc...)
		f.Type().Id(owner.Name).Add(render.Type(owner.Underlying))
	}
	render.Doc(f, owner.Getter.Doc...)
	f.Func().Id(owner.Getter.Name).Types(jen.Id("P").Id("Integral")).Params(jen.Id("owner").Id(owner.Name), jen.Id("param").Id("P")).
		Params(jen.Index().Byte(), jen.Error()).Block(jen.Return(call("GetInfoRaw", jen.Id("owner"), jen.Id("param"))))
	f.Line()
	render.Method(f, bind.OwnerVariable, gocode.Name(owner.Name), "request").Params(jen.Id("param").Uint32()).Op("*").Id("call").
		BlockFunc(func(g *jen.Group) {
			b := body{g, owner.Request}
			b.begin()
			b.passArguments()
			g.Return(jen.Id("c"))
		})
	writeSymbol(f, owner.Request.Symbol)
}

func writeQueryMethod(f *jen.File, q bind.Query) {
	param := jen.Id(q.Constant)
	if !q.IsTyped {
		param = convert(q.Param(), param)
	}
	reply := call("GetInfo", jen.Id(bind.OwnerVariable), param)
	document(f, q.Decl)
	render.Method(f, bind.OwnerVariable, q.Owner, q.Name).Params().Params(render.Type(q.Type), jen.Error()).Block(jen.Return(reply))
}

func writeQueryTable(f *jen.File, queries []bind.Query) {
	elements := make([]jen.Code, len(queries))
	for i, q := range queries {
		elements[i] = jen.Values(jen.Lit(q.CName), render.Literal(q.Value), typeValue(q.Owner), jen.Lit(q.CType.String()), typeValue(q.Type),
			jen.Id(string(q.Shape)), jen.Lit(string(q.Origin)), jen.Lit(q.Deprecated))
	}
	f.Line()
	f.Var().Id("queryTable").Op("=").Index().Id("Query").Add(render.Rows(elements))
}
