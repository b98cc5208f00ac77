package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/gocode/render"
	"github.com/clbind/clbind/gen/internal/kernel/bind"
)

// generic writes a type that is a Launcher itself, so that a launch costs what it does in a variant.
func (w writer) generic(g *bind.Generic) {
	self := gocode.Name(g.Name, gocode.Name(g.TypeParam))
	withTypeParam := func(name string) jen.Code {
		return jen.Id(name).Types(jen.Id(g.TypeParam).Union(render.Types(g.Types)...))
	}
	build := func(function string, args ...jen.Code) []jen.Code {
		return []jen.Code{
			jen.List(jen.Id("program"), jen.Err()).Op(":=").Id(function).Call(args...),
			jen.Return(asPointerTo(render.Type(self), "program"), jen.Err()),
		}
	}
	context, config := jen.Id("context"), jen.Id("config")
	render.Doc(w.File, g.Doc...)
	w.Type().Add(withTypeParam(g.Name), w.cl("Launcher"))
	w.buildFunction(g.BuildDoc, withTypeParam(g.Build), "", self).Block(
		chooseVariant(g, func(p *bind.Program) []jen.Code { return build(p.Build, context, config) }))
	if t := g.Tuning; t != nil {
		w.buildFunction(t.BuildDoc, withTypeParam(t.Build), t.Params, self).Block(
			chooseVariant(g, func(p *bind.Program) []jen.Code {
				return build(p.Tuning.Build, context, jen.Id("params"), config)
			}))
		w.paramsMethod(self, t).Block(chooseVariant(g, func(p *bind.Program) []jen.Code {
			return []jen.Code{jen.Return(asPointerTo(jen.Id(p.Name), "p").Dot(bind.ParamsMethod).Call())}
		}))
	}
	w.methods(self, g.Methods)
}

// chooseVariant writes a switch on the type parameter. The constraint leaves only the last variant for the default.
func chooseVariant(g *bind.Generic, body func(*bind.Program) []jen.Code) jen.Code {
	var cases []jen.Code
	for i, variant := range g.Variants {
		label := jen.Default()
		if i < len(g.Variants)-1 {
			label = jen.Case(render.Type(gocode.PointerTo(g.Types[i])))
		}
		cases = append(cases, label.Block(body(variant)...))
	}
	return jen.Switch(jen.Any().Call(asPointerTo(jen.Id(g.TypeParam), "nil")).Assert(jen.Type())).Block(cases...)
}
