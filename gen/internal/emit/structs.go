package emit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/bind"
)

// layoutFiles are the files for bind.Targets, in that order.
var layoutFiles = [len(bind.Targets)]file{
	{name: "api_layout_64bit.go", constraint: "!(386 || arm || mips || mipsle)"},
	{name: "api_layout_32bit_x86.go", constraint: "386"},
	{name: "api_layout_32bit.go", constraint: "arm || mips || mipsle"},
}

func structFiles(pkg *bind.Package) []file {
	files := []file{{name: "api_structs.go", write: func(f *jen.File) {
		for _, s := range pkg.Structs {
			if !paddingVaries(s) {
				writeStruct(f, s, s.Layouts[0])
			}
			writeStructMethods(f, s)
		}
		for _, chars := range pointers(pkg.Chars) {
			writeTypedefs(f, []*bind.Typedef{chars})
			document(f.Group, "String returns the text.")
			method(f.Group, "s", chars.Name, "String").String().Block(returning(call("untilNUL", jen.Id("s[:]"))))
		}
	}}}
	for target, layout := range layoutFiles {
		layout.write = func(f *jen.File) {
			for _, s := range pkg.Structs {
				if paddingVaries(s) {
					writeStruct(f, s, s.Layouts[target])
				}
			}
			writeLayoutChecks(f, pkg.Structs, target)
		}
		files = append(files, layout)
	}
	return files
}

func paddingVaries(s bind.Struct) bool {
	return slices.ContainsFunc(s.Layouts[:], func(l bind.Layout) bool { return !slices.Equal(l.Padding, s.Layouts[0].Padding) })
}

func writeStruct(f *jen.File, s bind.Struct, layout bind.Layout) {
	document(f.Group, s.Doc...)
	fields := []bind.Field{{Name: "_", Type: hostLayout}}
	for i, field := range s.Fields {
		padding := bind.Field{Name: "_", Type: "[" + strconv.Itoa(layout.Padding[i]) + "]byte"}
		if len(field.Overlaps) > 0 {
			padding.Name = "restOf" + field.Name // named, so that it is copied and compared
		}
		if fields = append(fields, field); layout.Padding[i] > 0 {
			fields = append(fields, padding)
		}
	}
	f.Type().Id(s.Name).Add(structType(fields))
}

func writeStructMethods(f *jen.File, s bind.Struct) {
	var verbs []string
	args := []jen.Code{nil}
	for _, field := range s.Fields {
		verbs, args = append(verbs, field.Name+":%v"), append(args, jen.Id("s."+field.Name))
		for _, other := range field.Overlaps {
			// The struct's own address, as the member can be larger than the field.
			offset := callIn("unsafe", "Offsetof", jen.Id("s."+field.Name))
			address := func(s string) *jen.Statement {
				return callIn("unsafe", "Add", call(unsafePointer, jen.Id(s)), offset)
			}
			document(f.Group, other.Name+" returns the union member that shares its place with "+field.Name+".")
			method(f.Group, "s", s.Name, other.Name).Add(goType(other.Type)).
				Block(returning(call("loadMember["+other.Type+"]", address("&s"))))
			document(f.Group, "Set"+other.Name+" sets the union member that shares its place with "+field.Name+".")
			method(f.Group, "s", "*"+s.Name, "Set"+other.Name, jen.Id("value").Add(goType(other.Type))).
				Block(call("storeMember", address("s"), jen.Id("value")))
		}
	}
	args[0] = jen.Lit("{" + strings.Join(verbs, " ") + "}")
	document(f.Group, "String returns the fields with their names.")
	method(f.Group, "s", s.Name, "String").String().Block(returning(callIn("fmt", "Sprintf", args...)))
}

func writeLayoutChecks(f *jen.File, structs []bind.Struct, target int) {
	check := func(g *jen.Group, measure, operand string, want int) {
		g.Id("_").Op("=").Add(list("only[", "]", tight(callIn("unsafe", measure, jen.Id(operand)), jen.Op("-"), jen.Lit(want))))
	}
	document(f.Group, "An index that is not 0 fails to compile: Go would lay that struct out unlike C.")
	f.Func().Add(call("_")).BlockFunc(func(g *jen.Group) {
		g.Var().Id("only").Id("[1]struct{}")
		for _, s := range structs {
			check(g, "Sizeof", s.Name+"{}", s.Layouts[target].Size)
			for i, field := range s.Fields {
				check(g, "Offsetof", s.Name+"{}."+field.Name, s.Layouts[target].Offsets[i])
			}
		}
	})
}
