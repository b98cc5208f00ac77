// Package goruntime reads the hand-written runtime out of package templates:
// its files, the names that they declare, and the generated names that they use.
package goruntime

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"strings"
	"sync"

	"github.com/clbind/clbind/internal/textfile"
	"github.com/clbind/clbind/templates"
)

// standIn declares, for the runtime's own build, the generated names that it uses.
const standIn = "standin.go"

// Runtime is the hand-written part of every generated package. Methods are
// named as in "Device.HasExtension".
type Runtime struct {
	Files    map[string][]byte
	Declares map[string]bool
	Needs    []string // exported names only
}

// Load returns the runtime. It is read once.
var Load = sync.OnceValues(func() (*Runtime, error) {
	files := templates.Files()
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	r := &Runtime{Files: map[string][]byte{}, Declares: map[string]bool{}}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := fs.ReadFile(files, name)
		if err == nil {
			err = r.add(name, textfile.Decode(source))
		}
		if err != nil {
			return nil, err
		}
	}
	return r, nil
})

func (r *Runtime) add(name string, source []byte) error {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for _, declared := range declaredNames(file) {
		if name != standIn {
			r.Declares[declared] = true
		} else if token.IsExported(declared) && !strings.Contains(declared, ".") {
			r.Needs = append(r.Needs, declared)
		}
	}
	if name != standIn {
		r.Files[name] = source
	}
	return nil
}

func declaredNames(file *ast.File) (names []string) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			names = append(names, receiverPrefix(decl)+decl.Name.Name)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return names
}

func receiverPrefix(fn *ast.FuncDecl) (prefix string) {
	if fn.Recv != nil {
		ast.Inspect(fn.Recv.List[0].Type, func(n ast.Node) bool {
			if name, ok := n.(*ast.Ident); ok && prefix == "" {
				prefix = name.Name + "."
			}
			return true
		})
	}
	return prefix
}
