package gen

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/binding/goruntime"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/goenv"
)

// checkClashes refuses a user's file that takes a name which the generated files need.
// Only the files that this machine would build are compared.
func (to destination) checkClashes(positions *token.FileSet, own []*ast.File) error {
	if len(own) == 0 {
		return nil
	}
	declaredIn, importedIn, err := namesIn(to.files, own[0].Name.Name)
	if err != nil {
		return err
	}
	var errs []error
	clash := func(at token.Pos, format string, args ...any) {
		position := positions.PositionFor(at, false)
		errs = append(errs, model.Pos{File: position.Filename, Line: position.Line}.Errorf(format, args...))
	}
	for _, file := range own {
		for _, spec := range file.Imports {
			if name := importName(spec); declaredIn[name] != "" {
				clash(spec.Pos(), "the generated file %s declares %s too; import this package under another name", declaredIn[name], name)
			}
		}
		for _, d := range goruntime.Declarations(file) {
			if other := declaredIn[d.Name]; other != "" {
				clash(d.Pos, "the generated file %s declares %s too; %s", other, d.Name, to.remedy)
			}
			if other := importedIn[d.Name]; other != "" {
				clash(d.Pos, "the generated file %s imports a package named %s; %s", other, d.Name, to.remedy)
			}
		}
	}
	return errors.Join(errs...)
}

// namesIn maps the names that the files of a package declare, and those that they import, to a file that does so.
func namesIn(files map[string][]byte, packageName string) (declared, imported map[string]string, err error) {
	target := goenv.Context()
	target.OpenFile = func(name string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(string(files[name]))), nil
	}
	declared, imported = map[string]string{}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if isBuilt, _ := target.MatchFile("", name); !isBuilt {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, files[name], parser.SkipObjectResolution)
		if err != nil {
			return nil, nil, err
		}
		if file.Name.Name != packageName {
			continue
		}
		for _, d := range goruntime.Declarations(file) {
			declared[d.Name] = name
		}
		for _, spec := range file.Imports {
			imported[importName(spec)] = name
		}
	}
	delete(imported, "C") // cgo replaces this import
	return declared, imported, nil
}

// importName takes a package to be named after its folder, as nearly all are.
func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(strings.Trim(spec.Path.Value, "\"`"))
}
