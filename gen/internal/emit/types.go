package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/bind"
	"github.com/clbind/clbind/gen/internal/model"
)

func typeFiles(pkg *bind.Package) []file {
	return append(byOrigin("types", pointers(pkg.Typedefs), func(t *bind.Typedef) model.Origin { return t.Origin }, writeTypedefs),
		file{name: "api_handles.go", write: func(f *jen.File) { writeHandles(f, pkg.Handles) }},
		file{name: "api_vectors.go", write: func(f *jen.File) { writeTypedefs(f, pointers(pkg.Vectors)) }},
		file{name: "api_scalars.go", write: func(f *jen.File) { writeScalars(f, pkg.Scalars) }},
	)
}

func writeTypedefs(f *jen.File, typedefs []*bind.Typedef) {
	for _, t := range typedefs {
		document(f.Group, t.Doc...)
		if t.IsAlias {
			f.Type().Id(t.Name).Op("=").Add(goType(t.Underlying))
		} else {
			f.Type().Id(t.Name).Add(goType(t.Underlying))
		}
		if t.NamesVar != "" {
			writeValueNames(f, t)
		}
	}
}

func writeValueNames(f *jen.File, t *bind.Typedef) {
	v, names := jen.Id("v"), jen.Id(t.NamesVar)
	if t.IsBitfield {
		document(f.Group, "Has reports whether every bit of flags is set.")
		method(f.Group, "v", t.Name, "Has", jen.Id("flags").Id(t.Name)).Bool().
			Block(returning(jen.Id("v&flags").Op("==").Id("flags")))
		document(f.Group, "String joins the C names of the bits with |, and shows unknown bits in hex.")
		method(f.Group, "v", t.Name, "String").String().Block(returning(call("formatBits", call("uint64", v), names)))
	} else {
		document(f.Group, "String returns the value's C name, or an unknown value in hex.")
		method(f.Group, "v", t.Name, "String").String().Block(returning(call("formatEnum", v, names)))
	}
	writeNames(f, t.NamesVar, t.Names)
}

func writeHandles(f *jen.File, handles []bind.Handle) {
	var union []jen.Code
	for _, h := range handles {
		union = append(union, jen.Id(h.Name))
	}
	document(f.Group, "Handle is any type that refers to an OpenCL object.")
	f.Type().Id("Handle").Id("interface").Block(jen.Custom(jen.Options{Separator: " | "}, union...))
	for _, h := range handles {
		document(f.Group, h.Doc...)
		if h.HasPlatform {
			f.Type().Id(h.Name).Id("struct").Block(
				jen.Comment("Pointer is the handle as C has it."),
				jen.Id("Pointer").Uintptr(),
				jen.Comment("Platform is where the extension's functions are found."),
				jen.Id("Platform").Id("Platform"),
			)
		} else {
			f.Type().Id(h.Name).Uintptr()
		}
		for _, m := range h.Methods {
			document(f.Group, m.Doc...)
			method(f.Group, bind.OwnerVariable, h.Name, m.Name).Error().Block(returning(call(m.Function, jen.Id(bind.OwnerVariable))))
		}
	}
}

func writeScalars(f *jen.File, scalars []bind.Scalar) {
	var elements []jen.Code
	for _, s := range scalars {
		elements = append(elements, composite("", jen.Lit(s.CName), jen.Lit(s.Size), jen.Id(s.Category), typeValue(s.Bits), literal(s.Max)))
	}
	document(f.Group, "scalarTypes has each scalar's C name, size, category, unsigned type and greatest value.")
	f.Var().Id("scalarTypes").Op("=").Add(rows("[]scalarType", elements))
}

// typeValue is TypeOf[T](), written so that it is static data.
func typeValue(spelled string) *jen.Statement {
	return goType("Type{(*" + spelled + ")(nil)}")
}
