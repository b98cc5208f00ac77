package emit

import (
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/bind"
	"github.com/clbind/clbind/gen/internal/emit/render"
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

func constantFiles(pkg *bind.Package) []render.File {
	byKind := map[bind.ConstantKind][]bind.Constant{}
	for _, c := range pkg.Constants {
		byKind[c.Kind] = append(byKind[c.Kind], c)
	}
	return slices.Concat(
		byOrigin("constants", byKind[bind.PlainConstant], writeConstants),
		byOrigin("params", byKind[bind.QueryConstant], writeConstants),
		[]render.File{{Name: "api_errors.go", Write: func(f *jen.File) {
			writeConstants(f, byKind[bind.ErrorConstant])
			writeNames(f, "errorNames", pkg.Errors)
		}}},
	)
}

func writeConstants(f *jen.File, constants []bind.Constant) {
	for len(constants) > 0 {
		n := slices.IndexFunc(constants, func(c bind.Constant) bool { return c.Group != constants[0].Group || !c.Value.IsFinite() })
		switch {
		case n < 0:
			n = len(constants)
		case n == 0:
			writeNonFinite(f, constants[0])
			constants = constants[1:]
			continue
		}
		f.Line()
		f.Const().DefsFunc(func(g *jen.Group) {
			for _, c := range constants[:n] {
				render.Comment(g, c.Doc)
				spec := g.Id(c.Name)
				if !c.Type.IsZero() {
					spec.Add(render.Type(c.Type))
				}
				spec.Op("=").Add(constantValue(c))
			}
		})
		constants = constants[n:]
	}
}

func constantValue(c bind.Constant) *jen.Statement {
	if c.Value32 == "" {
		return render.Literal(c.Value)
	}
	return jen.Id("on64Bit").Op("*").Add(render.Literal(c.Value)).Op("+").Id("on32Bit").Op("*").Add(render.Literal(c.Value32))
}

func writeNonFinite(f *jen.File, c bind.Constant) {
	value := jen.Qual("math", "NaN").Call()
	switch c.Value {
	case model.Float(math.Inf(1)):
		value = jen.Qual("math", "Inf").Call(jen.Op("+").Lit(1))
	case model.Float(math.Inf(-1)):
		value = jen.Qual("math", "Inf").Call(jen.Lit(-1))
	}
	if !c.Type.Equal(gocode.Float64) {
		value = convert(c.Type, value)
	}
	render.Doc(f, c.Doc...)
	f.Func().Id(c.Name).Params().Add(render.Type(c.Type)).Block(jen.Return(value))
}

func writeNames(f *jen.File, variable string, names []bind.Named) {
	elements := make([]jen.Code, len(names))
	for i, n := range names {
		value := render.Literal(n.Value)
		if _, isUnsigned := n.Value.Uint(); !isUnsigned {
			value = jen.Id("negative").Add(value) // the value's sign makes this a subtraction
		}
		elements[i] = jen.Values(value, jen.Lit(n.Name))
	}
	f.Line()
	f.Var().Id(variable).Op("=").Index().Id("named").Add(render.Rows(elements))
}
