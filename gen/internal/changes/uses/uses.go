// Package uses finds the lines of a user's Go code that use given names of a
// binding. It goes by type information, and works on code that no longer builds.
package uses

import (
	"cmp"
	"context"
	"go/ast"
	"go/token"
	"go/types"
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
	Strict   bool     // this machine's build must be free of type errors, and no build may lack a package

	// MustCompile are those of Names for whose places the search finds out whether they compile.
	MustCompile []string
	// IsCurrent reports whether a binding is up to date. No place compiles with one that is not.
	IsCurrent func(dir, packageName string) bool
}

// Place is a line with one of the names. File is an absolute path.
type Place struct {
	File string
	Line int
	Name string
	// Compiles is set only for the names in MustCompile.
	Compiles bool
}

// Result is what a search found. It is complete only if there are no doubts and no failures.
type Result struct {
	Uses []Place
	// Doubts spell a name where the types do not tell whose it is: after an
	// expression that does not compile, or as the method of an interface.
	Doubts []Place
	// Failures say which code could not be loaded, and why.
	Failures []string
	// Bindings has the folder of the binding that declares each use's name, where that is known.
	Bindings map[Place]string
	// Folders are those of the packages that were searched.
	Folders []string
	// Obstacles say why some places of MustCompile are not known to compile.
	Obstacles []string
}

// Find runs the search from the working directory. It searches this machine's build,
// and then other builds, until each file of the packages has been in one.
func Find(ctx context.Context, search Search) Result {
	f := finder{
		Search: search, Result: Result{Bindings: map[Place]string{}}, owners: map[string][]string{},
		positions: token.NewFileSet(), parsed: map[string]*ast.File{}, searched: map[string]bool{},
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(search.Names))) {
		owner, member, isMember := strings.Cut(name, ".")
		if !isMember {
			owner, member = topLevel, name
		}
		f.owners[member] = append(f.owners[member], owner)
	}
	own := f.list(ctx, target{}, f.Patterns...)
	// Only this build is expected to be complete. In the others, a missing package leads to doubts.
	for pkg := range packages.Postorder(own) {
		if isLeftOut := len(pkg.GoFiles) == 0 && len(pkg.IgnoredFiles) > 0; !isLeftOut {
			for _, err := range pkg.Errors {
				f.fail(err)
			}
		}
	}
	f.failOnSyntax(own)
	if err := f.searchBuild(own); err != nil && f.Strict && len(f.Failures) == 0 {
		f.fail(err)
	}
	f.searchOtherBuilds(ctx, f.leftOutFiles(own))
	if len(f.searched)+len(f.Failures) == 0 {
		f.Failures = []string{"the go command finds no package for " + strings.Join(f.Patterns, " ")}
	}
	// A file is read again for its package's tests, and in each build.
	slices.Sort(f.Failures)
	found := inOrder(f.Uses)
	doubts := slices.DeleteFunc(inOrder(f.Doubts), func(p Place) bool { return slices.Contains(found, p) })
	slices.Sort(f.Folders)
	obstacles := f.markCompiling(ctx, found, doubts)
	return Result{found, doubts, slices.Compact(f.Failures), f.Bindings, slices.Compact(f.Folders), obstacles}
}

// topLevel is the owner of a name that is no field and no method.
const topLevel = ""

type finder struct {
	Search
	Result
	owners    map[string][]string // by the last part of a name
	positions *token.FileSet
	builds    []listedBuild
	// These are by file name.
	parsed   map[string]*ast.File
	searched map[string]bool
}

func (f *finder) searchOtherBuilds(ctx context.Context, leftOut []string) {
	tried := map[target]bool{}
	for _, file := range leftOut {
		if f.searched[file] {
			continue
		}
		if t, found := targetFor(file); !found {
			// This is how `go run` takes a file with the tag "ignore". It may as well be a template, so its syntax is free.
			_ = f.searchBuild(f.list(ctx, target{}, file))
		} else if !tried[t] {
			tried[t] = true
			other := f.list(ctx, t, f.Patterns...)
			if f.failOnSyntax(other); f.Strict {
				f.failOnMissing(other)
			}
			_ = f.searchBuild(other) // not every package is written for this target
		}
	}
}

// ownFiles returns the files of a package that clbind did not write.
func (f *finder) ownFiles(pkg *packages.Package) ([]*ast.File, error) {
	return f.parse(slices.DeleteFunc(slices.Clone(pkg.GoFiles), f.isGenerated))
}

func (f *finder) failOnSyntax(roots []*packages.Package) {
	for _, pkg := range roots {
		if _, err := f.ownFiles(pkg); err != nil {
			f.fail(err)
		}
	}
}

// failOnMissing reports the imported packages that have no file for any build.
func (f *finder) failOnMissing(roots []*packages.Package) {
	for pkg := range packages.Postorder(roots) {
		if len(pkg.GoFiles)+len(pkg.IgnoredFiles) == 0 && len(pkg.Errors) > 0 {
			f.fail(pkg.Errors[0])
		}
	}
}

// searchBuild searches the packages of one build. Only those that spell a name, and their imports, need types,
// unless the search is strict. It returns the first type error in them.
func (f *finder) searchBuild(roots []*packages.Package) (typeErr error) {
	c := checker{
		finder: f, infos: map[*packages.Package]*types.Info{},
		checked: map[*packages.Package]*types.Package{}, errors: map[*packages.Package]error{},
	}
	for _, pkg := range roots {
		f.Folders = append(f.Folders, pkg.Dir)
		for _, name := range pkg.GoFiles {
			f.searched[name] = true
		}
		if files, _ := f.ownFiles(pkg); f.Strict && len(files) > 0 || slices.ContainsFunc(files, f.spellsName) {
			c.infos[pkg] = &types.Info{
				Types: map[ast.Expr]types.TypeAndValue{}, Implicits: map[ast.Node]types.Object{},
				Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			}
		}
	}
	var bindings []*types.Package
	for pkg := range packages.Postorder(roots) {
		if len(c.infos) > 0 && f.isBinding(pkg) {
			bindings = append(bindings, c.check(pkg))
		}
	}
	for pkg, info := range c.infos {
		r := resolver{Info: info, bindings: bindings, isStrict: f.Strict}
		r.seesBareNames = r.isBinding(c.check(pkg))
		files, _ := f.ownFiles(pkg)
		for _, file := range files {
			f.readFile(r, file)
		}
	}
	for _, pkg := range roots {
		typeErr = cmp.Or(typeErr, c.errors[pkg])
	}
	return typeErr
}

func (f *finder) spellsName(file *ast.File) bool {
	for node := range ast.Preorder(file) {
		if id, ok := node.(*ast.Ident); ok && f.owners[id.Name] != nil {
			return true
		}
	}
	return false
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
