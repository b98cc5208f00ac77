package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/bind"
	"github.com/clbind/clbind/gen/internal/model"
)

func constantFiles(pkg *bind.Package) []file {
	var params, codes, others []*bind.Constant
	for _, c := range pointers(pkg.Constants) {
		switch {
		case c.Owner != "":
			params = append(params, c)
		case c.Type == "Error":
			codes = append(codes, c)
		default:
			others = append(others, c)
		}
	}
	origin := func(c *bind.Constant) model.Origin { return c.Origin }
	return slices.Concat(
		byOrigin("constants", others, origin, writeConstants),
		byOrigin("params", params, origin, writeConstants),
		[]file{{name: "api_errors.go", write: func(f *jen.File) {
			writeConstants(f, codes)
			writeNames(f, "errorNames", pkg.Errors)
		}}},
	)
}

func writeConstants(f *jen.File, constants []*bind.Constant) {
	for len(constants) > 0 {
		if !constants[0].Value.IsFinite() {
			writeNonFinite(f, constants[0])
			constants = constants[1:]
			continue
		}
		n := 1
		for n < len(constants) && constants[n].Group() == constants[0].Group() && constants[n].Value.IsFinite() {
			n++
		}
		f.Line()
		f.Const().DefsFunc(func(g *jen.Group) {
			for _, c := range constants[:n] {
				comment(g, c.Doc)
				spec := g.Id(c.Name)
				if c.Type != "" {
					spec.Add(goType(c.Type))
				}
				spec.Op("=").Add(constantValue(c))
			}
		})
		constants = constants[n:]
	}
}

func constantValue(c *bind.Constant) *jen.Statement {
	if c.Value32 == "" {
		return literal(c.Value)
	}
	return jen.Id("on64Bit*" + string(c.Value)).Op("+").Id("on32Bit*" + string(c.Value32))
}

func writeNonFinite(f *jen.File, c *bind.Constant) {
	value := callIn("math", "NaN")
	if c.Value != "NaN" {
		value = callIn("math", "Inf", jen.Id(string(c.Value[:1])+"1"))
	}
	if c.Type != "float64" {
		value = call(c.Type, value)
	}
	document(f.Group, c.Doc...)
	f.Func().Add(call(c.Name)).Id(c.Type).Block(returning(value))
}

func writeNames(f *jen.File, variable string, names []bind.Named) {
	elements := make([]jen.Code, len(names))
	for i, n := range names {
		value := literal(n.Value)
		if n.Value[0] == '-' {
			value = jen.Id("negative").Op("-").Add(literal(n.Value[1:]))
		}
		elements[i] = composite("", value, jen.Lit(n.Name))
	}
	f.Line()
	f.Var().Id(variable).Op("=").Add(rows("[]named", elements))
}
