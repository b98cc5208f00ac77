package emit

import (
	"cmp"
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
			writeOffsets(f, pkg.Structs, target)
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
		padding := bind.Field{Name: cmp.Or(field.Rest, "_"), Type: "[" + strconv.Itoa(layout.Padding[i]) + "]byte"}
		if fields = append(fields, field); layout.Padding[i] > 0 {
			fields = append(fields, padding)
		}
	}
	f.Type().Id(s.Name).Add(structType(fields))
}

func writeStructMethods(f *jen.File, s bind.Struct) {
	for _, member := range s.Accessors {
		writeAccessor(f, s, member)
	}
	var verbs []string
	args := []jen.Code{nil}
	for _, field := range s.Fields {
		if field.Name != "_" {
			verbs, args = append(verbs, field.Name+":%v"), append(args, jen.Id("s."+field.Name))
		}
	}
	args[0] = jen.Lit("{" + strings.Join(verbs, " ") + "}")
	document(f.Group, "String returns the fields with their names.")
	method(f.Group, "s", s.Name, "String").String().Block(returning(callIn("fmt", "Sprintf", args...)))
}

func writeAccessor(f *jen.File, s bind.Struct, member bind.Accessor) {
	offset, what := jen.Id(offsetName(s, member)), "a member of a union."
	if member.Field != "" {
		offset = callIn("unsafe", "Offsetof", jen.Id("s."+member.Field))
		what = "the union member that shares its place with " + member.Field + "."
	}
	// The struct's own address, as the member can be larger than the field.
	address := func(s string) *jen.Statement {
		return callIn("unsafe", "Add", call(unsafePointer, jen.Id(s)), offset)
	}
	document(f.Group, member.Name+" returns "+what)
	method(f.Group, "s", s.Name, member.Name).Add(goType(member.Type)).
		Block(returning(call("loadMember["+member.Type+"]", address("&s"))))
	document(f.Group, "Set"+member.Name+" sets "+what)
	method(f.Group, "s", "*"+s.Name, "Set"+member.Name, jen.Id("value").Add(goType(member.Type))).
		Block(call("storeMember", address("s"), jen.Id("value")))
}

func offsetName(s bind.Struct, member bind.Accessor) string {
	return "offsetOf" + s.Name + "_" + member.Name
}

// writeOffsets declares where each union member is that starts at no field.
func writeOffsets(f *jen.File, structs []bind.Struct, target int) {
	for _, s := range structs {
		for _, member := range s.Accessors {
			if member.Field == "" {
				document(f.Group, "This is where C puts "+s.Name+"."+member.Name+".")
				f.Const().Id(offsetName(s, member)).Op("=").Lit(member.Offsets[target])
			}
		}
	}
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
				if field.Name != "_" {
					check(g, "Offsetof", s.Name+"{}."+field.Name, s.Layouts[target].Offsets[i])
				}
			}
		}
	})
}
