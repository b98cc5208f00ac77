package compiler_test

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// goPackage is a package as the type checker sees it for one GOARCH.
type goPackage struct {
	*types.Package
	fset  *token.FileSet
	files []*ast.File
	info  *types.Info
	sizes types.Sizes
}

type importFunc func(path string) (*types.Package, error)

func (f importFunc) Import(path string) (*types.Package, error) { return f(path) }

var (
	hostImporter = importer.Default()
	importing    sync.Mutex
)

func importStandard(path string) (*types.Package, error) {
	importing.Lock()
	defer importing.Unlock()
	return hostImporter.Import(path)
}

// readGo type-checks the package in a folder, function bodies and so its own
// layout checks included.
func readGo(t *testing.T, arch, dir string) goPackage {
	t.Helper()
	context := build.Default
	context.GOOS, context.GOARCH, context.CgoEnabled, context.BuildTags = "linux", arch, false, []string{"clbind_static"}
	listed, err := context.ImportDir(dir, 0)
	check(t, err)
	p := goPackage{
		fset:  token.NewFileSet(),
		info:  &types.Info{Types: map[ast.Expr]types.TypeAndValue{}},
		sizes: types.SizesFor("gc", arch),
	}
	for _, name := range listed.GoFiles {
		file, err := parser.ParseFile(p.fset, filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		check(t, err)
		p.files = append(p.files, file)
	}
	config := types.Config{Sizes: p.sizes, Importer: importFunc(func(path string) (*types.Package, error) {
		if path != "math/bits" || listed.Goroot {
			return importStandard(path)
		}
		// The host's copy has the host's UintSize.
		bits, err := context.Import(path, "", build.FindOnly)
		check(t, err)
		return readGo(t, arch, bits.Dir).Package, nil
	})}
	p.Package, err = config.Check(listed.Name, p.fset, p.files, p.info)
	check(t, err)
	return p
}

// fromHeaders tells the generated declarations from the runtime's.
func (p goPackage) fromHeaders(pos token.Pos) bool {
	return strings.HasPrefix(filepath.Base(p.fset.Position(pos).Filename), "api_")
}

func (p goPackage) exported() []types.Object {
	var objects []types.Object
	for _, name := range p.Scope().Names() {
		if token.IsExported(name) {
			objects = append(objects, p.Scope().Lookup(name))
		}
	}
	return objects
}

// functions returns the exported functions and methods that come from the headers.
func (p goPackage) functions() []*ast.FuncDecl {
	var functions []*ast.FuncDecl
	for _, file := range p.files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.IsExported() && p.fromHeaders(f.Pos()) {
				functions = append(functions, f)
			}
		}
	}
	return functions
}

// constantName is the documented rule for a constant's Go name.
func constantName(c string) string {
	if short := strings.TrimPrefix(c, "CL_"); token.IsExported(short) {
		return short
	}
	return c
}

// folded is what the C and the Go name of a type or a field have in common.
func folded(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "cl_"), "_", ""))
}
