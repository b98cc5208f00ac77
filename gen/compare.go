package gen

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/changes/carry"
	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/changes/report"
	"github.com/clbind/clbind/gen/internal/headers/resolve"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// compare reports the changes between two versions, with what each does to the package that the options give.
// It also returns the newer model, with what that must keep of the older so that Go programs go on building.
func (p *pipeline) compare(older, newer version) (*model.API, *Report, error) {
	result := &Report{report.Report{Old: older.label, New: newer.label}}
	before := diff.Side{API: older.api, IsManifest: older.isManifest && newer.isManifest}
	after := diff.Side{API: newer.api, IsManifest: newer.isManifest, Unsettled: systemBoundNames(newer.findings)}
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

// addGoNames tells one side of a comparison what the default package, and the user's own, make of a model.
func (p *pipeline) addGoNames(side *diff.Side, api *model.API) error {
	describe := func(side *diff.Side, binding *bind.Binding) {
		side.Exports, side.Aliases, side.GoNames = binding.Exports, binding.Aliases, binding.GoNames()
	}
	describe(side, p.builtIn.Bind(api, p.builtIn.Tables))
	if !p.shapesPackage() {
		return nil
	}
	pkg, err := p.packageOf(api, p.rowsThatFit(api), p.bindingRows(p.user), subset.SelectKnown)
	if err == nil {
		side.Package = &diff.Package{Side: diff.Side{API: pkg.api}, Queries: pkg.whole.Queries}
		describe(&side.Package.Side, pkg.binding)
	}
	return err
}

// shapesPackage reports whether the options make another package of a model than the default one.
func (o Options) shapesPackage() bool {
	return o.Beta || o.OpenCL != "" || len(o.Extensions) > 0 || o.Types != "" || o.Tables != ""
}

// rowsThatFit returns the user's rows for queries and families that fit a model. Rows are written
// for one set of headers, so they may name a type or a value that the other side of a diff lacks.
func (p *pipeline) rowsThatFit(api *model.API) resolve.User {
	fails := func(user resolve.User) bool {
		_, _, err := user.Apply(api, p.builtIn.corrections, p.bindingRows(p.user), p.builtIn.Runtime.Declares)
		return err != nil
	}
	fit := resolve.User{Tables: tables.Folder{Queries: p.user.Tables.Queries, Families: p.user.Tables.Families}, Types: p.user.Types}
	if !fails(fit) {
		return fit
	}
	isUnfit := func(row tables.QueryRow) bool { return fails(resolve.User{Types: []tables.QueryRow{row}}) }
	fit.Types = slices.DeleteFunc(slices.Clone(fit.Types), isUnfit)
	fit.Tables.Queries = slices.DeleteFunc(slices.Clone(fit.Tables.Queries), isUnfit)
	fit.Tables.Families = slices.DeleteFunc(slices.Clone(fit.Tables.Families), func(row tables.FamilyRow) bool {
		return fails(resolve.User{Tables: tables.Folder{Families: tables.Families{row}}})
	})
	return fit
}
