package gen

import (
	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/changes/carry"
	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/changes/report"
	"github.com/clbind/clbind/gen/internal/model"
)

// compare reports the changes between two versions, with what each does to the package that the options give.
// It also returns the newer model, with what that must keep of the older so that Go programs go on building.
func (p *pipeline) compare(older, newer version) (*model.API, *Report, error) {
	result := &Report{report.Report{Old: older.label, New: newer.label}}
	before := diff.Snapshot{API: older.api, IsManifest: older.isManifest && newer.isManifest}
	after := diff.Snapshot{API: newer.api, IsManifest: newer.isManifest, DiffersBySystem: systemBoundNames(newer.findings)}
	kept := newer.api
	if !newer.isManifest {
		changesInC := diff.Compare(before, after)
		kept = carry.Forward(older.api, newer.api, changesInC)
		if err := kept.Validate(); err != nil || len(changesInC) == 0 {
			return kept, result, err
		}
	}
	// A change's effect on Go shows only once the kept names and families are there.
	if err := p.addGoNames(&before, older.api); err != nil {
		return nil, nil, err
	}
	if err := p.addGoNames(&after, kept); err != nil {
		return nil, nil, err
	}
	result.report.Changes = diff.Compare(before, after)
	newer.inference.noteSources(result)
	return carry.WithExceptions(kept, older.api, result.report.Changes), result, nil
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
func (p *pipeline) addGoNames(snapshot *diff.Snapshot, api *model.API) error {
	describe := func(snapshot *diff.Snapshot, binding *bind.Binding) {
		snapshot.Exports, snapshot.Aliases, snapshot.GoNames = binding.Exports, binding.Aliases, binding.GoNames()
	}
	describe(snapshot, p.builtIn.Bind(api, p.builtIn.Tables))
	if !p.shapesPackage() {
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
