package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/gocode/render"
)

func typeFiles(pkg *bind.Package) []render.File {
	return append(byOrigin("types", pkg.Typedefs, each(writeTypedef)),
		render.File{Name: "api_handles.go", Write: func(f *jen.File) { writeHandles(f, pkg.Handles) }},
		render.File{Name: "api_vectors.go", Write: func(f *jen.File) { each(writeTypedef)(f, pkg.Vectors) }},
		render.File{Name: "api_scalars.go", Write: func(f *jen.File) { writeScalars(f, pkg.Scalars) }},
	)
}

func writeTypedef(f *jen.File, t bind.Typedef) {
	document(f, t.Decl)
	spec := f.Type().Id(t.Name)
	if t.IsAlias {
		spec.Op("=")
	}
	if spec.Add(render.Type(t.Underlying)); t.NamesVar == "" {
		return
	}
	self, v, names := gocode.Name(t.Name), jen.Id("v"), jen.Id(t.NamesVar)
	if t.IsBitfield {
		render.Doc(f, "Has reports whether every bit of flags is set.")
		render.Method(f, "v", self, "Has").Params(jen.Id("flags").Id(t.Name)).Bool().
			Block(jen.Return(jen.Id("v").Op("&").Id("flags").Op("==").Id("flags")))
		render.Doc(f, "String joins the C names of the bits with |, and shows unknown bits in hex.")
		render.Method(f, "v", self, "String").Params().String().Block(jen.Return(call("formatBits", jen.Uint64().Call(v), names)))
	} else {
		render.Doc(f, "String returns the value's C name, or an unknown value in hex.")
		render.Method(f, "v", self, "String").Params().String().Block(jen.Return(call("formatEnum", v, names)))
	}
	writeNames(f, t.NamesVar, t.Names)
}

func writeHandles(f *jen.File, handles []bind.Handle) {
	render.Doc(f, "Handle is any type that refers to an OpenCL object.")
	f.Type().Id("Handle").Interface(jen.UnionFunc(func(g *jen.Group) {
		for _, h := range handles {
			g.Id(h.Name)
		}
	}))
	for _, h := range handles {
		render.Doc(f, h.Doc...)
		if h.HasPlatform {
			f.Type().Id(h.Name).Struct(
				jen.Comment("Pointer is the handle as C has it."),
				jen.Id("Pointer").Uintptr(),
				jen.Comment("Platform is where the extension's functions are found."),
				jen.Id("Platform").Id("Platform"),
			)
		} else {
			f.Type().Id(h.Name).Uintptr()
		}
		for _, m := range h.Methods {
			render.Doc(f, m.Doc...)
			render.Method(f, bind.OwnerVariable, gocode.Name(h.Name), m.Name).Params().Error().
				Block(jen.Return(call(m.Function, jen.Id(bind.OwnerVariable))))
		}
	}
}

func writeScalars(f *jen.File, scalars []bind.Scalar) {
	var elements []jen.Code
	for _, s := range scalars {
		elements = append(elements, jen.Values(jen.Lit(s.CName), jen.Lit(s.Size), jen.Id(string(s.Category)), typeValue(s.Bits), render.Literal(s.Max)))
	}
	render.Doc(f, "scalarTypes has each scalar's C name, size, category, unsigned type and greatest value.")
	f.Var().Id("scalarTypes").Op("=").Index().Id("scalarType").Add(render.Rows(elements))
}

// typeValue is TypeOf[T](), written so that it is static data.
func typeValue(t gocode.Type) *jen.Statement {
	return jen.Id("Type").Values(jen.Parens(render.Type(gocode.PointerTo(t))).Call(jen.Nil()))
}
