package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/gocode/render"
	"github.com/clbind/clbind/gen/internal/kernel/bind"
)

// anyTarget stands for all of model.Targets, since a kernel's structs are the same on each.
const anyTarget = 0

func (w writer) types(pkg *bind.Package) {
	for _, enum := range pkg.Enums {
		render.Doc(w.File, enum.Doc...)
		w.Type().Id(enum.Name).Add(render.Type(enum.Underlying))
		w.constants(enum.Constants)
	}
	var structs []gocode.Struct
	hasAccessors := false
	for _, s := range pkg.Structs {
		render.Struct(w.File, s.Struct, anyTarget)
		for _, member := range s.Accessors {
			w.accessor(s.Name, member)
		}
		if s.HasString {
			render.StructString(w.File, s.Struct, s.Accessors...)
		}
		structs, hasAccessors = append(structs, s.Struct), hasAccessors || len(s.Accessors) > 0
	}
	if hasAccessors {
		w.bytesFunction()
	}
	if len(structs) > 0 {
		render.LayoutChecks(w.File, structs, anyTarget)
	}
}

// accessor writes a member's two methods. They copy bytes, because the member may not be aligned.
func (w writer) accessor(structName string, member gocode.Accessor) {
	bytesOf := func(pointer jen.Code) *jen.Statement { return jen.Id(bytesFunction).Call(pointer) }
	inStruct := func(pointer jen.Code) jen.Code {
		return bytesOf(pointer).Index(jen.Lit(member.Offset[anyTarget]), jen.Empty())
	}
	value, valueBytes := jen.Id("value").Add(render.Type(member.Type)), bytesOf(jen.Op("&").Id("value"))
	render.Doc(w.File, member.Name+" returns a member that cannot be a field in Go.")
	render.Method(w.File, "s", gocode.Name(structName), member.Name).Params().Params(value).
		Block(jen.Copy(valueBytes, inStruct(jen.Op("&").Id("s"))), jen.Return(jen.Id("value")))
	render.Doc(w.File, "Set"+member.Name+" sets the member that "+member.Name+" returns.")
	render.Method(w.File, "s", gocode.PointerTo(gocode.Name(structName)), "Set"+member.Name).Params(value).
		Block(jen.Copy(inStruct(jen.Id("s")), valueBytes))
}

const bytesFunction = "openCLBytesOf"

func (w writer) bytesFunction() {
	p := jen.Id("p")
	start := jen.Parens(jen.Op("*").Byte()).Call(render.Type(gocode.UnsafePointer).Call(p))
	render.Doc(w.File, bytesFunction+" returns the memory of a value.")
	w.Func().Id(bytesFunction).Types(jen.Id("T").Any()).Params(jen.Id("p").Op("*").Id("T")).Index().Byte().
		Block(jen.Return(jen.Qual("unsafe", "Slice").Call(start, jen.Qual("unsafe", "Sizeof").Call(jen.Op("*").Add(p)))))
}
