package goruntime

import (
	"go/ast"
	"go/token"
)

// Declaration is a name that a Go file declares. A method or a field is named as in "Device.Name".
type Declaration struct {
	Name string
	Pos  token.Pos
}

// Declarations lists the names of a file that no other file of its package can declare again.
func Declarations(file *ast.File) (all []Declaration) {
	add := func(prefix string, names ...*ast.Ident) {
		for _, name := range names {
			if name.Name != "_" && prefix+name.Name != "init" {
				all = append(all, Declaration{prefix + name.Name, name.Pos()})
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			add(receiverPrefix(node), node.Name)
		case *ast.ValueSpec:
			add("", node.Names...)
		case *ast.TypeSpec:
			add("", node.Name)
			if record, isStruct := node.Type.(*ast.StructType); isStruct {
				for _, field := range record.Fields.List {
					add(node.Name.Name+".", field.Names...)
				}
			}
		}
		return false
	})
	return all
}

func receiverPrefix(fn *ast.FuncDecl) (prefix string) {
	if fn.Recv != nil && len(fn.Recv.List) > 0 {
		ast.Inspect(fn.Recv.List[0].Type, func(n ast.Node) bool {
			if name, ok := n.(*ast.Ident); ok && prefix == "" {
				prefix = name.Name + "."
			}
			return true
		})
	}
	return prefix
}
