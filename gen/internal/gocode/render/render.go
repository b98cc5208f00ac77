// Package render turns what package gocode describes into formatted Go files,
// with jennifer. It holds what every emitter needs, and nothing of OpenCL.
package render

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

// File is a file to render.
type File struct {
	Name       string
	Constraint string // of its //go:build line, if it has one
	Write      func(f *jen.File)
}

// Files renders the files of a package, each below the heading, and returns them
// by name. Formatting parses them, so code that is not Go is an error here.
func Files(packageName, heading string, files []File) (map[string][]byte, error) {
	rendered, errs := make([]bytes.Buffer, len(files)), make([]error, len(files))
	var group sync.WaitGroup
	for i, file := range files {
		group.Go(func() {
			f := jen.NewFile(packageName)
			if file.Constraint == "" {
				f.HeaderComment(heading)
			} else {
				f.HeaderComment(heading + "\n\n//go:build " + file.Constraint)
			}
			f.ImportName("structs", "structs")
			file.Write(f)
			errs[i] = f.Render(&rendered[i])
		})
	}
	group.Wait()
	sources := map[string][]byte{}
	for i, file := range files {
		if errs[i] != nil {
			return nil, fmt.Errorf("rendering %s: %w", file.Name, errs[i])
		}
		sources[file.Name] = rendered[i].Bytes()
	}
	return sources, nil
}

// Doc starts a declaration with a blank line and its doc comment.
func Doc(f *jen.File, lines ...string) {
	f.Line()
	for _, line := range lines {
		f.Comment("// " + line) // with the slashes, it stays a comment whatever it starts with
	}
}

// Type writes a type.
func Type(t gocode.Type) *jen.Statement {
	switch t.Kind {
	case gocode.Pointer:
		return jen.Op("*").Add(Type(*t.Elem))
	case gocode.Slice:
		return jen.Index().Add(Type(*t.Elem))
	case gocode.Array:
		return jen.Index(jen.Lit(t.Len)).Add(Type(*t.Elem))
	case gocode.Func:
		return jen.Func().Params(Types(t.Args)...).Params(Types(t.Results)...)
	case gocode.Record:
		return jen.Struct(Fields(t.Fields)...)
	}
	name := jen.Id(t.Name)
	if t.Package != "" {
		name = jen.Qual(t.Package, t.Name)
	}
	return name.Types(Types(t.Args)...)
}

// Types writes each of a list of types.
func Types(types []gocode.Type) (list []jen.Code) {
	for _, t := range types {
		list = append(list, Type(t))
	}
	return list
}

// Fields writes each field of a struct, or each parameter of a function.
func Fields(fields []gocode.Field) (list []jen.Code) {
	for _, f := range fields {
		list = append(list, jen.Id(f.Name).Add(Type(f.Type)))
	}
	return list
}

// Method starts a method's declaration, up to its name.
func Method(f *jen.File, receiver string, t gocode.Type, name string) *jen.Statement {
	return f.Func().Params(jen.Id(receiver).Add(Type(t))).Id(name)
}

// Rows is the body of a composite literal with one element a line.
func Rows(elements []jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

// Literal writes a finite value as the model spells it. jen.Lit cannot choose the base.
func Literal(v model.Value) *jen.Statement { return jen.Id(string(v)) }
