package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/gocode/render"
	"github.com/clbind/clbind/gen/internal/model"
)

var layoutFiles = map[model.Target]render.File{
	model.Target64:  {Name: "api_layout_64bit.go", Constraint: "!(386 || arm || mips || mipsle)"},
	model.Target386: {Name: "api_layout_32bit_x86.go", Constraint: "386"},
	model.TargetARM: {Name: "api_layout_32bit.go", Constraint: "arm || mips || mipsle"},
}

func structFiles(pkg *bind.Package) []render.File {
	files := []render.File{{Name: "api_structs.go", Write: func(f *jen.File) {
		for _, s := range pkg.Structs {
			if !s.PaddingVaries() {
				render.Struct(f, s, 0)
			}
			for _, member := range s.Accessors {
				writeAccessor(f, s, member)
			}
			render.StructString(f, s)
		}
		for _, chars := range pkg.Chars {
			writeTypedef(f, chars)
			render.Doc(f, "String returns the text.")
			render.Method(f, "s", gocode.Name(chars.Name), "String").Params().String().
				Block(jen.Return(call("untilNUL", jen.Id("s").Index(jen.Empty(), jen.Empty()))))
		}
	}}}
	for i, target := range model.Targets {
		file := layoutFiles[target]
		file.Write = func(f *jen.File) {
			for _, s := range pkg.Structs {
				if s.PaddingVaries() {
					render.Struct(f, s, i)
				}
			}
			writeOffsets(f, pkg.Structs, i)
			render.LayoutChecks(f, pkg.Structs, i)
		}
		files = append(files, file)
	}
	return files
}

func writeAccessor(f *jen.File, s gocode.Struct, member gocode.Accessor) {
	offset, what := offsetName(s, member), "a member of a union."
	if member.Shares != "" {
		offset = jen.Qual("unsafe", "Offsetof").Call(jen.Id("s").Dot(member.Shares))
		what = "the union member that shares its place with " + member.Shares + "."
	}
	// The struct's own address, as the member can be larger than the field.
	address := func(s jen.Code) jen.Code {
		return jen.Qual("unsafe", "Add").Call(convert(gocode.UnsafePointer, s), offset)
	}
	render.Doc(f, member.Name+" returns "+what)
	render.Method(f, "s", gocode.Name(s.Name), member.Name).Params().Add(render.Type(member.Type)).
		Block(jen.Return(generic("loadMember", member.Type).Call(address(jen.Op("&").Id("s")))))
	render.Doc(f, "Set"+member.Name+" sets "+what)
	render.Method(f, "s", gocode.PointerTo(gocode.Name(s.Name)), "Set"+member.Name).Params(jen.Id("value").Add(render.Type(member.Type))).
		Block(call("storeMember", address(jen.Id("s")), jen.Id("value")))
}

func offsetName(s gocode.Struct, member gocode.Accessor) *jen.Statement {
	return jen.Id("offsetOf" + s.Name + "_" + member.Name)
}

// writeOffsets declares where each union member is that starts at no field.
func writeOffsets(f *jen.File, structs []gocode.Struct, target int) {
	for _, s := range structs {
		for _, member := range s.Accessors {
			if member.Shares == "" {
				render.Doc(f, "This is where C puts "+s.Name+"."+member.Name+".")
				f.Const().Add(offsetName(s, member)).Op("=").Lit(member.Offset[target])
			}
		}
	}
}
