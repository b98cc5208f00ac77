package emit

import (
	"math"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/gocode/render"
	"github.com/clbind/clbind/gen/internal/model"
)

func constantFiles(pkg *bind.Package) []render.File {
	byKind := map[bind.ConstantKind][]bind.Constant{}
	for _, c := range pkg.Constants {
		byKind[c.Kind] = append(byKind[c.Kind], c)
	}
	return slices.Concat(
		byOrigin("constants", byKind[bind.PlainConstant], each(writeConstant)),
		byOrigin("params", byKind[bind.QueryConstant], each(writeConstant)),
		[]render.File{{Name: "api_errors.go", Write: func(f *jen.File) {
			each(writeConstant)(f, byKind[bind.ErrorConstant])
			writeNames(f, "errorNames", pkg.Errors)
		}}},
	)
}

// writeConstant gives each constant a declaration of its own. For a name in a block,
// go doc prints the whole block, and it shows no links in the comments there.
func writeConstant(f *jen.File, c bind.Constant) {
	if !c.Value.IsFinite() {
		writeNonFinite(f, c)
		return
	}
	document(f, c.Decl)
	spec := f.Const().Id(c.Name)
	if c.Inline != "" {
		spec.Op("=").Id(c.Inline)
		return
	}
	if !c.Type.IsZero() {
		spec.Add(render.Type(c.Type))
	}
	spec.Op("=").Add(constantValue(c))
}

func constantValue(c bind.Constant) *jen.Statement {
	literal := func(v model.Value) *jen.Statement {
		if n, isUnsigned := v.Uint(); isUnsigned && c.IsDecimal {
			return jen.Id(strconv.FormatUint(n, 10))
		}
		return render.Literal(v)
	}
	if c.Value32 == "" {
		return literal(c.Value)
	}
	return jen.Id("on64Bit").Op("*").Add(literal(c.Value)).Op("+").Id("on32Bit").Op("*").Add(literal(c.Value32))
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
	f.Line()
	f.Var().Id(variable).Op("=").Add(namedList(names))
}

func namedList(names []bind.Named) *jen.Statement {
	elements := make([]jen.Code, len(names))
	for i, n := range names {
		value := render.Literal(n.Value)
		if _, isUnsigned := n.Value.Uint(); !isUnsigned {
			value = jen.Id("negative").Add(value) // the value's sign makes this a subtraction
		}
		elements[i] = jen.Values(value, jen.Lit(n.Name))
	}
	return jen.Index().Id("named").Add(render.Rows(elements))
}
