// Package typecheck finds what would stop a generated package from compiling,
// before it is written and with no Go toolchain.
package typecheck

import (
	"bytes"
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"slices"
	"strings"
)

// Package returns the first error in the files, as they are built for 64-bit
// Linux without cgo. It reads no other package, so it does not see a wrong use of one.
func Package(files map[string][]byte) error {
	target := build.Context{GOOS: "linux", GOARCH: "amd64", Compiler: "gc", ReleaseTags: build.Default.ReleaseTags}
	target.OpenFile = func(name string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files[name])), nil }
	positions := token.NewFileSet()
	var parsed []*ast.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if isBuilt, err := target.MatchFile("", name); err != nil {
			return err
		} else if !isBuilt || !strings.HasSuffix(name, ".go") {
			continue
		}
		file, err := parser.ParseFile(positions, name, files[name], parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		parsed = append(parsed, file)
	}
	var first error
	config := types.Config{Importer: layoutImporter{}, Sizes: types.SizesFor(target.Compiler, target.GOARCH), Error: func(err error) {
		var found types.Error
		if first == nil && errors.As(err, &found) && !strings.Contains(found.Msg, errNotRead.Error()) {
			first = errors.New(positions.Position(found.Pos).Filename + ": " + strings.Join(strings.Fields(found.Msg), " "))
		}
	}}
	_, _ = config.Check("", positions, parsed, nil) // its error is that of the first import
	return first
}

var errNotRead = errors.New("the package is not read")

// layoutImporter has only what the layouts of structs depend on. The checker
// lets every use of a package that it could not import pass.
type layoutImporter struct{}

func (layoutImporter) Import(path string) (*types.Package, error) {
	switch path {
	case "unsafe":
		return types.Unsafe, nil
	case "structs":
		structs := types.NewPackage(path, path)
		hostLayout := types.NewTypeName(token.NoPos, structs, "HostLayout", nil)
		types.NewNamed(hostLayout, types.NewStruct(nil, nil), nil)
		structs.Scope().Insert(hostLayout)
		structs.MarkComplete()
		return structs, nil
	default:
		return nil, errNotRead
	}
}
