package emit

import (
	"fmt"
	"hash/crc32"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/gocode/render"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/kernel/bind"
)

// anyTarget stands for all of model.Targets, since a kernel's structs are the same on each.
const anyTarget = 0

// TypesPrefix starts the name of each file that holds structs, unions and enums.
const TypesPrefix = "kernels_types"

// typesFile is the types of one scope.
type typesFile struct {
	enums   []bind.Enum
	structs []bind.Struct

	suffix        string // of the file's name, if several scopes differ only in their tags
	bytesFunction string // each file declares its own, since a build may lack any of the others
}

func typesByScope(pkg *bind.Package) map[kernel.Scope]*typesFile {
	files, countByIsTest := map[kernel.Scope]*typesFile{}, map[bool]int{}
	fileOf := func(scope kernel.Scope) *typesFile {
		if files[scope] == nil {
			files[scope] = new(typesFile)
			countByIsTest[scope.IsTest]++
		}
		return files[scope]
	}
	for _, enum := range pkg.Enums {
		for _, scope := range enum.Scopes {
			file := fileOf(scope)
			file.enums = append(file.enums, enum)
		}
	}
	for _, s := range pkg.Structs {
		for _, scope := range s.Scopes {
			file := fileOf(scope)
			file.structs = append(file.structs, s)
		}
	}
	for scope, file := range files {
		// The tags themselves would not do: the go command takes a name that ends in _linux for a constraint.
		if scope.Tags != "" && countByIsTest[scope.IsTest] > 1 {
			file.suffix = fmt.Sprintf("_%08x", crc32.ChecksumIEEE([]byte(scope.Tags)))
		}
		if file.bytesFunction = "openCLBytesOf" + file.suffix; scope.IsTest {
			file.bytesFunction += "InTests"
		}
	}
	return files
}

func (w writer) types(file *typesFile) {
	for _, enum := range file.enums {
		render.Doc(w.File, enum.Doc...)
		w.Type().Id(enum.Name).Add(render.Type(enum.Underlying))
		w.constants(enum.Constants)
	}
	var structs []gocode.Struct
	hasAccessors := false
	for _, s := range file.structs {
		render.Struct(w.File, s.Struct, anyTarget)
		for _, member := range s.Accessors {
			w.accessor(s.Name, member, file.bytesFunction)
		}
		if s.HasString {
			render.StructString(w.File, s.Struct, s.Accessors...)
		}
		structs, hasAccessors = append(structs, s.Struct), hasAccessors || len(s.Accessors) > 0
	}
	if hasAccessors {
		w.bytesFunction(file.bytesFunction)
	}
	if len(structs) > 0 {
		render.LayoutChecks(w.File, structs, anyTarget)
	}
}

// accessor writes a member's two methods. They copy bytes, because the member may not be aligned.
func (w writer) accessor(structName string, member gocode.Accessor, bytesFunction string) {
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

func (w writer) bytesFunction(name string) {
	p := jen.Id("p")
	start := jen.Parens(jen.Op("*").Byte()).Call(render.Type(gocode.UnsafePointer).Call(p))
	render.Doc(w.File, name+" returns the memory of a value.")
	w.Func().Id(name).Types(jen.Id("T").Any()).Params(jen.Id("p").Op("*").Id("T")).Index().Byte().
		Block(jen.Return(jen.Qual("unsafe", "Slice").Call(start, jen.Qual("unsafe", "Sizeof").Call(jen.Op("*").Add(p)))))
}
