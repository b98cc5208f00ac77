package gen

import (
	"bytes"
	"cmp"
	"path/filepath"
	"reflect"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/changes/carry"
	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/changes/report"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/textfile"
)

// compare reports the changes between two versions, and between the packages that from and to make of them.
// It also returns the newer model, with what that must keep of the older so that Go programs go on building.
func compare(from, to *pipeline, older, newer version) (*model.API, *Report, error) {
	result := &Report{report: report.Report{Old: older.label, New: newer.label}}
	before := diff.Snapshot{API: older.api, IsManifest: older.isManifest && newer.isManifest}
	after := diff.Snapshot{API: newer.api, IsManifest: newer.isManifest, DiffersBySystem: systemBoundNames(newer.findings)}
	after.HasOtherOptions = !reflect.DeepEqual(from.choice(), to.choice()) || !reflect.DeepEqual(from.user, to.user)
	kept := newer.api
	if !newer.isManifest {
		changesInC := diff.Compare(before, after)
		kept = carry.Forward(older.api, newer.api, changesInC)
		if err := kept.Validate(); err != nil || len(changesInC) == 0 && !after.HasOtherOptions {
			return kept, result, err
		}
	}
	// A change's effect on Go shows only once the kept names and families are there.
	isShaped := from.shapesPackage() || to.shapesPackage()
	if err := cmp.Or(from.addGoNames(&before, older.api, isShaped), to.addGoNames(&after, kept, isShaped)); err != nil {
		return nil, nil, err
	}
	result.report.Changes = diff.Compare(before, after)
	newer.inference.noteSources(result)
	kept = carry.WithExceptions(kept, older.api, result.report.Changes)
	result.isNewPackage = func(dir, name string) bool { return to.hasWritten(kept, dir, name) }
	return kept, result, nil
}

// hasWritten reports whether a folder holds the package that the pipeline makes of a model.
func (p *pipeline) hasWritten(api *model.API, dir, packageName string) bool {
	named := *p
	named.Package = packageName
	_, files, err := named.render(api, p.user)
	for name, want := range files {
		if got, _ := textfile.Read(filepath.Join(dir, name)); !bytes.Equal(got, want) {
			return false
		}
	}
	return err == nil
}

func systemBoundNames(findings []model.Finding) map[string]bool {
	names := map[string]bool{}
	for _, f := range findings {
		if f.Kind == model.SystemBound {
			names[f.Name] = true
		}
	}
	return names
}

// addGoNames tells a snapshot what the default package, and the user's own, make of a model.
func (p *pipeline) addGoNames(snapshot *diff.Snapshot, api *model.API, isShaped bool) error {
	describe := func(snapshot *diff.Snapshot, binding *bind.Binding) {
		snapshot.Exports, snapshot.Aliases, snapshot.GoNames = binding.Exports, binding.Aliases, binding.GoNames()
	}
	describe(snapshot, p.builtIn.Bind(api, p.builtIn.Tables))
	if !isShaped {
		return nil
	}
	typed, err := p.user.ApplyFitting(api, p.builtIn.corrections)
	if err != nil {
		return err
	}
	pkg, err := p.packageOf(typed, p.user, subset.SelectKnown)
	if err != nil {
		return err
	}
	snapshot.Package = &diff.Package{Snapshot: diff.Snapshot{API: pkg.api}, Queries: typed.Queries}
	describe(&snapshot.Package.Snapshot, pkg.binding)
	return nil
}

// shapesPackage reports whether the options make another package of a model than the default one.
func (o Options) shapesPackage() bool {
	return o.Beta || o.OpenCL != "" || len(o.Extensions) > 0 || o.Types != "" || o.Tables != ""
}
