package targets_test

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"testing"

	"github.com/clbind/clbind/internal/mockdriver"
)

// These targets need a C compiler that Debian lacks. Checking their types from source
// also saves compiling a standard library for each.
func TestTargetsThatOnlyTypeCheck(t *testing.T) {
	for target, backend := range map[mockdriver.Target]string{
		{OS: "android", Arch: "arm64", Cgo: true}: "runtime_backend_cgo.go",
		{OS: "android", Arch: "arm64"}:            "runtime_backend_none.go",
		{OS: "freebsd", Arch: "amd64", Cgo: true}: "runtime_backend_cgo.go",
	} {
		t.Run(target.String(), func(t *testing.T) {
			target.SkipIfQuick(t)
			if files := typeCheck(t, target, generatedPackage(t)); !slices.Contains(files, backend) {
				t.Errorf("the build lacks %s: it has %v", backend, files)
			}
		})
	}
}

// typeCheck returns the names of the files that the target uses. It does not check their C.
func typeCheck(t *testing.T, target mockdriver.Target, dir string) []string {
	defer func(host build.Context) { build.Default = host }(build.Default) // the importer reads this variable
	build.Default.GOOS, build.Default.GOARCH, build.Default.CgoEnabled = target.OS, target.Arch, target.Cgo
	pkg, err := build.ImportDir(dir, 0)
	if err != nil {
		t.Fatal(err)
	}
	build.Default.CgoEnabled = false // or the importer would run the C compiler

	fset := token.NewFileSet()
	names := slices.Concat(pkg.GoFiles, pkg.CgoFiles)
	files := make([]*ast.File, len(names))
	for i, name := range names {
		if files[i], err = parser.ParseFile(fset, filepath.Join(dir, name), nil, 0); err != nil {
			t.Fatal(err)
		}
	}
	config := types.Config{Importer: importer.ForCompiler(fset, "source", nil), FakeImportC: true, Sizes: types.SizesFor("gc", target.Arch)}
	if _, err := config.Check(pkg.Name, fset, files, nil); err != nil {
		t.Error(err)
	}
	return names
}
