package render

import (
	"go/token"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/gocode"
)

// Struct declares a struct with the padding of one of model.Targets.
func Struct(f *jen.File, s gocode.Struct, target int) {
	fields := []gocode.Field{{Name: "_", Type: gocode.Imported("structs", "HostLayout")}}
	for _, field := range s.Fields {
		if fields = append(fields, field.Field); field.Padding[target] > 0 {
			fields = append(fields, gocode.Field{Name: field.PaddingName, Type: gocode.ArrayOf(field.Padding[target], gocode.Byte)})
		}
	}
	Doc(f, s.Doc...)
	f.Type().Id(s.Name).Struct(Fields(fields)...)
}

// StructString declares a String method that prints a struct's exported fields, and then the accessors.
func StructString(f *jen.File, s gocode.Struct, accessors ...gocode.Accessor) {
	var verbs []string
	var values []jen.Code
	for _, field := range s.Fields {
		if token.IsExported(field.Name) {
			verbs, values = append(verbs, field.Name+":%v"), append(values, jen.Id("s").Dot(field.Name))
		}
	}
	for _, member := range accessors {
		verbs, values = append(verbs, member.Name+":%v"), append(values, jen.Id("s").Dot(member.Name).Call())
	}
	Doc(f, "String returns the fields with their names.")
	Method(f, "s", gocode.Name(s.Name), "String").Params().String().
		Block(jen.Return(jen.Qual("fmt", "Sprintf").Call(jen.Lit("{"+strings.Join(verbs, " ")+"}"), jen.List(values...))))
}

// LayoutChecks makes the Go compiler check each struct's size and offsets.
func LayoutChecks(f *jen.File, structs []gocode.Struct, target int) {
	Doc(f, "An index that is not 0 fails to compile: Go would lay that struct out unlike C.")
	f.Func().Id("_").Params().BlockFunc(func(g *jen.Group) {
		check := func(measure string, operand jen.Code, want int) {
			g.Id("_").Op("=").Id("only").Index(jen.Qual("unsafe", measure).Call(operand).Op("-").Lit(want))
		}
		g.Var().Id("only").Index(jen.Lit(1)).Struct()
		for _, s := range structs {
			check("Sizeof", jen.Id(s.Name).Values(), s.Size[target])
			for _, field := range s.Fields {
				if field.Name != "_" {
					check("Offsetof", jen.Id(s.Name).Values().Dot(field.Name), field.Offset[target])
				}
			}
		}
	})
}
