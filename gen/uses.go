package gen

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/clbind/clbind/gen/internal/binding/emit"
	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/changes/report"
	"github.com/clbind/clbind/gen/internal/changes/uses"
)

// UsesOptions say where Report.FindUses looks.
type UsesOptions struct {
	// Packages are patterns such as "./...", which the go command resolves in the working directory.
	Packages []string
	// Binding is the folder of the generated package whose names count. By
	// default, those of every package that clbind generated do.
	Binding string
	// RelativeTo is the folder from which the report names files; by default the working directory.
	RelativeTo string
	// Offline keeps the go command from downloading modules.
	Offline bool
}

// FindUses adds to the report the lines of Go code that use a changed name, for any system and
// any build tag. The code need not build. It returns false if some of it could not be loaded.
// The report then says why, and has the uses in the rest.
func (r *Report) FindUses(ctx context.Context, options UsesOptions) (loaded bool) {
	search := uses.Search{Patterns: options.Packages, Marker: emit.Marker, Folder: options.Binding, Offline: options.Offline}
	search.IsCurrent = r.isNewPackage
	for _, c := range r.report.Changes {
		search.Names = append(search.Names, changedNames(c)...)
		if c.PackageImpact == diff.ImpactCompile {
			search.MustCompile = append(search.MustCompile, c.GoNames...)
		}
	}
	result := uses.Find(ctx, search)
	found := relativeUses(result.Uses, options.RelativeTo)
	for i, c := range r.report.Changes {
		names := changedNames(c)
		r.report.Changes[i].Uses = slices.DeleteFunc(slices.Clone(found), func(use diff.Use) bool { return !slices.Contains(names, use.Name) })
	}
	r.report.Search = &report.Search{
		Packages: options.Packages, Doubts: relativeUses(result.Doubts, options.RelativeTo),
		Failures: result.Failures, Obstacles: result.Obstacles,
	}
	return len(result.Failures) == 0
}

// BreakingUses returns the number of uses, of those that FindUses found, that may stop
// compiling or behave differently. A line that may be such a use counts as one. A use does
// not count if it compiles with the regenerated package, and any change of behaviour is accepted.
func (r *Report) BreakingUses() (n int) {
	if r.report.Search == nil {
		return 0
	}
	for _, c := range r.report.Changes {
		for _, use := range slices.Concat(c.Uses, r.report.Search.Doubts) {
			if slices.Contains(c.GoNames, use.Name) && c.MayBreak(use) {
				n++
			}
		}
	}
	return n
}

// changedNames leaves out a name that is simply new, as code that uses it was written for the new version.
func changedNames(c diff.Change) []string {
	if c.Change == diff.Added && c.PackageImpact == diff.ImpactNone {
		return nil
	}
	return c.GoNames
}

func relativeUses(places []uses.Place, folder string) (list []diff.Use) {
	folder, _ = filepath.Abs(folder)
	for _, p := range places {
		if relative, err := filepath.Rel(folder, p.File); err == nil {
			p.File = relative
		}
		list = append(list, diff.Use{File: filepath.ToSlash(p.File), Line: p.Line, Name: p.Name, Compiles: p.Compiles})
	}
	return list
}
