package everyfunction_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"testing"
)

// signature is a function of the generated package, as its source shows it.
type signature struct {
	name            string
	generic         bool
	params, results []goParam // the results lack the error
}

type goParam struct {
	name, typ string
	fields    []goParam // of an owner that stands for several C parameters, or none
}

// readSignatures returns the package's bindings by their C names.
func readSignatures(t *testing.T, dir string) map[string]signature {
	var functions []*ast.FuncDecl
	structs := map[string][]goParam{}
	for _, path := range append(glob(t, filepath.Join(dir, "api_functions*.go")), glob(t, filepath.Join(dir, "api_owners*.go"))...) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil && node.Name.IsExported() {
					functions = append(functions, node)
				}
			case *ast.TypeSpec:
				if s, ok := node.Type.(*ast.StructType); ok {
					structs[node.Name.Name] = readFields(s.Fields)
				}
			}
		}
	}
	signatures := map[string]signature{}
	for _, f := range functions {
		results := readFields(f.Type.Results)
		s := signature{f.Name.Name, f.Type.TypeParams != nil, readFields(f.Type.Params), results[:len(results)-1]}
		for i, param := range s.params {
			s.params[i].fields = structs[param.typ]
		}
		signatures["cl"+s.name] = s
	}
	return signatures
}

func readFields(list *ast.FieldList) []goParam {
	params := []goParam{}
	for _, field := range list.List {
		typ := types.ExprString(field.Type)
		if len(field.Names) == 0 {
			params = append(params, goParam{typ: typ})
		}
		for _, name := range field.Names {
			params = append(params, goParam{name: name.Name, typ: typ})
		}
	}
	return params
}
