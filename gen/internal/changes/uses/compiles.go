package uses

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/clbind/clbind/internal/goenv"
)

// listedBuild is a build that the search has looked at.
type listedBuild struct {
	target   target
	patterns []string
	roots    []*packages.Package
}

// markCompiling sets Compiles for the places of MustCompile, and returns why it could not for some.
func (f *finder) markCompiling(ctx context.Context, lists ...[]Place) (obstacles []string) {
	var places []*Place
	for _, list := range lists {
		for i := range list {
			if slices.Contains(f.MustCompile, list[i].Name) && len(f.Failures) == 0 {
				list[i].Compiles, places = true, append(places, &list[i])
			}
		}
	}
	isCurrent := map[string]bool{} // by a binding's folder
	for _, b := range f.builds {
		c := checker{finder: f, checked: map[*packages.Package]*types.Package{}}
		for _, pkg := range b.roots {
			// A new type can break any package that gets a value from the one that spells the name.
			reached := placesBelow(pkg, places)
			if len(reached) == 0 || strings.HasSuffix(pkg.ID, ".test") {
				continue
			}
			err := f.checkBindings(pkg, isCurrent)
			if err == nil {
				err = c.compile(ctx, b, pkg)
			}
			if err != nil {
				obstacles = append(obstacles, err.Error())
				for _, place := range reached {
					place.Compiles = false
				}
			}
		}
	}
	// A place that is in no build by its file's name, as after a //line comment, has not been checked.
	for _, place := range places {
		place.Compiles = place.Compiles && f.searched[place.File]
	}
	return slices.Compact(slices.Sorted(slices.Values(obstacles)))
}

// placesBelow returns the places in a package, and in all that it imports.
func placesBelow(root *packages.Package, places []*Place) (below []*Place) {
	for pkg := range packages.Postorder([]*packages.Package{root}) {
		for _, place := range places {
			if slices.Contains(pkg.GoFiles, place.File) {
				below = append(below, place)
			}
		}
	}
	return below
}

// checkBindings refuses a package that is built with a stale binding, with which it proves nothing.
func (f *finder) checkBindings(root *packages.Package, isCurrent map[string]bool) error {
	for pkg := range packages.Postorder([]*packages.Package{root}) {
		current, isKnown := isCurrent[pkg.Dir]
		if !isKnown {
			current = !f.isBinding(pkg) || f.IsCurrent(pkg.Dir, strings.TrimSuffix(pkg.Name, "_test"))
			isCurrent[pkg.Dir] = current
		}
		if !current {
			return fmt.Errorf("%s is not generated from the new version and its flags", pkg.PkgPath)
		}
	}
	return nil
}

// compile returns the first error in a package. Only the go command can check one that has its own C.
func (c checker) compile(ctx context.Context, b listedBuild, pkg *packages.Package) error {
	files, _ := c.parse(pkg.GoFiles) // an error of syntax is among the failures
	sizes := types.SizesFor("gc", cmp.Or(b.target.architecture, goenv.Context().GOARCH))
	config := types.Config{Importer: importer{c, pkg}, FakeImportC: true, Sizes: sizes}
	if _, err := config.Check(pkg.PkgPath, c.positions, files, nil); err != nil {
		return err
	}
	if own, _ := c.ownFiles(pkg); !slices.ContainsFunc(own, importsC) {
		return nil
	}
	compiled := c.load(ctx, packages.NeedName|packages.NeedExportFile, b.target, b.patterns)
	if !slices.ContainsFunc(compiled, func(p *packages.Package) bool { return p.ID == pkg.ID && p.ExportFile != "" }) {
		system := cmp.Or(b.target.system, goenv.Context().GOOS)
		return fmt.Errorf("%s uses cgo, and the go command cannot build it for %s", pkg.PkgPath, system)
	}
	return nil
}

func importsC(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}
