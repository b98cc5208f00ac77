package gen

import (
	"sync"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/changes/carry"
	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

// side is one version of the API, with the name that a report gives it.
type side struct {
	api   *model.API
	label string
}

// advance compares two versions, and returns the newer with what it must keep
// of the older so that Go programs go on building.
func (b builtIn) advance(before, after side, findings []model.Finding, options Options) (*model.API, *Report, error) {
	changes, report, err := b.judge(before, after, findings, options)
	if err != nil {
		return nil, nil, err
	}
	carried := carry.Forward(before.api, after.api, changes)
	return carried, report, carried.Validate()
}

// judge lists the changes between two versions, with what each would do to the
// package that the options give. The findings are those of the newer's headers.
func (b builtIn) judge(before, after side, findings []model.Finding, options Options) ([]diff.Change, *Report, error) {
	unsettled := map[string]bool{}
	for _, f := range findings {
		if f.Kind == model.SystemBound {
			unsettled[f.Name] = true
		}
	}
	older := b.bindLater(before.api)
	if before.label != after.label { // another release is sure to differ, so there is no need to wait and see
		go older()
	}
	changes := diff.Compare(diff.Snapshot{API: before.api}, diff.Snapshot{API: after.api, DiffersBySystem: unsettled})
	if len(changes) == 0 {
		return changes, newReport(before, after, changes, false), nil
	}
	// A change's effect on Go shows only in the carried model, with its aliases and kept families.
	carried := carry.Forward(before.api, after.api, changes)
	if err := carried.Validate(); err != nil {
		return nil, nil, err
	}
	from, to, clashes := bindBoth(older, b.bindLater(carried))
	if err := b.shapeBoth(&from, &to, options); err != nil {
		return nil, nil, err
	}
	to.API, to.DiffersBySystem = after.api, unsettled
	changes = diff.Compare(from, to)
	return changes, newReport(before, after, changes, clashes), nil
}

// noteKeptSides rewords the findings on types and functions that differ by
// system, where the manifest keeps them and so they are not left out after all.
func noteKeptSides(findings []model.Finding, carried *model.API) {
	types, functions := model.Index(carried.Types), model.Index(carried.Functions)
	for i, f := range findings {
		if f.Kind == model.SystemBound && (types[f.Name] != nil || functions[f.Name] != nil) {
			findings[i].Message = f.Name + " stays as the manifest has it, so that programs build, but that may be wrong for your system. In a new manifest, " + f.Message
		}
	}
}

// bound is a model with its Go names.
type bound struct {
	diff.Snapshot
	clashes bool
}

// bindLater returns a function that binds a model on its first call, and keeps the result.
func (b builtIn) bindLater(api *model.API) func() bound {
	return sync.OnceValue(func() bound {
		binding := b.Bind(api, b.Tables)
		return bound{boundSide(api, binding), binding.Clashes}
	})
}

// bindBoth binds two models at once, and reports whether Go names clash in either.
func bindBoth(before, after func() bound) (from, to diff.Snapshot, clashes bool) {
	go before()
	now, was := after(), before()
	return was.Snapshot, now.Snapshot, was.clashes || now.clashes
}

func boundSide(api *model.API, binding *bind.Binding) diff.Snapshot {
	return diff.Snapshot{API: api, Exports: binding.Exports, Aliases: binding.Aliases, GoNames: binding.GoNames()}
}
