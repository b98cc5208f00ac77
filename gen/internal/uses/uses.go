// Package uses finds the lines of a user's Go code that use given names of a
// binding. It goes by type information, and works on code that no longer builds.
package uses

import (
	"cmp"
	"context"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Search says what to look for, and where.
type Search struct {
	Names    []string // such as "DEVICE_NAME", "Device.Name" or "ImageDesc.NumSamples"
	Patterns []string // packages, as the go command takes them
	Marker   string   // the first line of every file of a binding
	Folder   string   // if set, only the binding in this folder counts
	Offline  bool     // the go command must not download anything
}

// Place is a line with one of the names. File is an absolute path.
type Place struct {
	File string
	Line int
	Name string
}

// Result is what a search found. It is complete only if there are no doubts and no failures.
type Result struct {
	Uses []Place
	// Doubts spell a name where there is no type information: in a file that
	// build constraints leave out, or after an expression that does not compile.
	Doubts []Place
	// Failures say which code could not be loaded, and why.
	Failures []string
}

// Find runs the search from the working directory.
func Find(ctx context.Context, search Search) Result {
	f := finder{Search: search, owners: map[string][]string{}, bindings: map[string]bool{}, reaches: map[string]bool{}, generated: map[string]bool{}}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(search.Names))) {
		owner, member, isMember := strings.Cut(name, ".")
		if !isMember {
			owner, member = topLevel, name
		}
		f.owners[member] = append(f.owners[member], owner)
	}
	// Listing is quick, and spares the packages that have nothing to do with a binding from being compiled.
	searched := f.load(ctx, outline, f.Patterns)
	if users := f.listUsers(searched); len(users) > 0 {
		for _, pkg := range f.load(ctx, packages.LoadSyntax, slices.Sorted(maps.Keys(users))) {
			f.readPackage(pkg)
		}
	}
	f.doubtUnbuilt(ctx, f.unbuiltFiles(searched))
	// A file is read once more for its package's tests.
	slices.Sort(f.Failures)
	return Result{Uses: inOrder(f.Uses), Doubts: inOrder(f.Doubts), Failures: slices.Compact(f.Failures)}
}

// topLevel is the owner of a name that is no field and no method.
const topLevel = ""

type finder struct {
	Search
	Result
	owners    map[string][]string // by the last part of a name
	bindings  map[string]bool     // by import path
	reaches   map[string]bool     // by folder: its code can get at a binding
	generated map[string]bool     // by file name
}

func (f *finder) readPackage(pkg *packages.Package) {
	for _, err := range pkg.Errors {
		// Type errors are to be expected after an update, and listUsers has seen the go command's other errors.
		if err.Kind == packages.ParseError {
			f.Failures = append(f.Failures, describe(err))
		}
	}
	for _, file := range pkg.Syntax {
		if !f.isGenerated(pkg.Fset.Position(file.Package).Filename) {
			f.readFile(pkg, file)
		}
	}
}

func placeOf(fset *token.FileSet, id *ast.Ident, owner string) Place {
	pos := fset.Position(id.Pos())
	return Place{File: pos.Filename, Line: pos.Line, Name: strings.TrimPrefix(owner+"."+id.Name, ".")}
}

func inOrder(places []Place) []Place {
	slices.SortFunc(places, func(x, y Place) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Line, y.Line), cmp.Compare(x.Name, y.Name))
	})
	return slices.Compact(places)
}
