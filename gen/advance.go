package gen

import (
	"sync"

	"github.com/clbind/clbind/gen/internal/bind"
	"github.com/clbind/clbind/gen/internal/carry"
	"github.com/clbind/clbind/gen/internal/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

// side is one version of the API, with the name that a report gives it.
type side struct {
	api   *model.API
	label string
}

// advance compares two versions, and returns the newer with what it must keep
// of the older so that Go programs go on building. The findings are those of the newer's headers.
// The report judges by the package that the options give.
func (b builtIn) advance(before, after side, findings []model.Finding, options Options) (*model.API, *Report, error) {
	unsettled := map[string]bool{}
	for _, f := range findings {
		if f.Kind == model.SystemBound {
			unsettled[f.Name] = true
		}
	}
	changes := diff.Compare(diff.Side{API: before.api}, diff.Side{API: after.api, Unsettled: unsettled})
	carried := carry.Forward(before.api, after.api, changes)
	if err := carried.Validate(); err != nil {
		return nil, nil, err
	}
	if len(changes) == 0 {
		return carried, newReport(before, after, changes, false), nil
	}
	// A change's effect on Go shows only in the carried model, with its aliases and kept families.
	from, to, clashes := b.bindBoth(before.api, carried)
	if err := b.shapeBoth(&from, &to, options); err != nil {
		return nil, nil, err
	}
	to.API, to.Unsettled = after.api, unsettled
	changes = diff.Compare(from, to)
	return carry.Forward(before.api, after.api, changes), newReport(before, after, changes, clashes), nil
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

// bindBoth returns two models with how their names show in Go, and whether Go names clash in either.
func (b builtIn) bindBoth(before, after *model.API) (from, to diff.Side, clashes bool) {
	var was *bind.Binding
	var group sync.WaitGroup
	group.Go(func() { was = b.Bind(before, b.Tables) })
	now := b.Bind(after, b.Tables)
	group.Wait()
	return boundSide(before, was), boundSide(after, now), was.Clashes || now.Clashes
}

func boundSide(api *model.API, binding *bind.Binding) diff.Side {
	return diff.Side{API: api, Exports: binding.Exports, Aliases: binding.Aliases, GoNames: binding.GoNames()}
}
