package uses

import (
	"context"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// unbuiltFiles returns the files that build constraints leave out. The go command lists
// those of a package, but a pattern with "..." passes over a folder that has no others.
func (f *finder) unbuiltFiles(searched []*packages.Package) (files []string) {
	listed := map[string]bool{}
	for _, pkg := range searched {
		files, listed[pkg.Dir] = append(files, pkg.IgnoredFiles...), true
	}
	for _, pattern := range f.Patterns {
		root, isTree := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		if !isTree || !build.IsLocalImport(root) && !filepath.IsAbs(root) {
			continue
		}
		root, _ = filepath.Abs(root)
		root += string(filepath.Separator) // in case it is a link
		// The go command has reported any folder that cannot be read.
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
			switch {
			case path == root:
			case entry.IsDir() && (isHidden(path) || entry.Name() == "testdata" || entry.Name() == "vendor" || isModule(path)):
				return fs.SkipDir
			case entry.Type().IsRegular() && !isHidden(path) && !listed[filepath.Dir(path)]:
				files = append(files, path)
			}
			return nil
		})
	}
	return slices.DeleteFunc(files, func(name string) bool { return filepath.Ext(name) != ".go" || f.isGenerated(name) })
}

func isHidden(path string) bool { return strings.IndexAny(filepath.Base(path), "._") == 0 }

func isModule(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	return err == nil
}

// doubtUnbuilt notes where unbuilt files spell a name, if their folder can reach a binding.
func (f *finder) doubtUnbuilt(ctx context.Context, files []string) {
	var mentions []Place
	imports := map[string][]string{} // by folder
	for _, name := range files {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			continue // it may be a template, or not Go at all
		}
		for _, spec := range file.Imports {
			if path := strings.Trim(spec.Path.Value, "\"`"); path != "C" {
				imports[filepath.Dir(name)] = append(imports[filepath.Dir(name)], path)
			}
		}
		for node := range ast.Preorder(file) {
			if id, ok := node.(*ast.Ident); ok {
				for _, owner := range f.owners[id.Name] {
					mentions = append(mentions, placeOf(fset, id, owner))
				}
			}
		}
	}
	isOutOfReach := func(p Place) bool { return !f.reaches[filepath.Dir(p.File)] }
	if len(imports) > 0 && slices.ContainsFunc(mentions, isOutOfReach) {
		f.followImports(ctx, imports)
	}
	f.Doubts = append(f.Doubts, slices.DeleteFunc(mentions, isOutOfReach)...)
}

// followImports finds the folders that reach a binding only through their unbuilt files.
func (f *finder) followImports(ctx context.Context, imports map[string][]string) {
	paths := slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(imports))...))))
	imported := f.load(ctx, outline, paths)
	f.markReach(imported)
	folders := map[string]string{}
	for _, pkg := range imported {
		folders[pkg.ID] = pkg.Dir
	}
	mayReach := func(path string) bool { return folders[path] == "" || f.reaches[folders[path]] } // a missing package may be a binding
	for grew := true; grew; {
		grew = false
		for folder, paths := range imports {
			if !f.reaches[folder] && slices.ContainsFunc(paths, mayReach) {
				f.reaches[folder], grew = true, true
			}
		}
	}
}
