package parse

import (
	"cmp"
	"slices"
	"sync"

	"github.com/clbind/clbind/gen/internal/headers/outline"
	"github.com/clbind/clbind/gen/internal/model"
)

const (
	oneWordSize = "is not an integer constant on both 32-bit and 64-bit targets"
	byWordSize  = "is declared differently on 32-bit and 64-bit targets"
)

// outlines are the headers as one system sees them.
type outlines struct {
	system       outline.System
	wide, narrow *outline.Outline
	narrowErr    error // why narrow is only a copy of wide
}

func readOutlines(sources *outline.Sources, system outline.System) (o outlines, err error) {
	o.system = system
	var group sync.WaitGroup
	group.Go(func() { o.narrow, o.narrowErr = sources.Read(system, model.Target386) })
	o.wide, err = sources.Read(system, model.Target64)
	group.Wait()
	if err != nil {
		return o, err
	}
	if o.narrowErr == nil && len(o.narrow.Refusals) > len(o.wide.Refusals) {
		i := slices.IndexFunc(o.narrow.Refusals, func(r outline.Refusal) bool { return !slices.Contains(o.wide.Refusals, r) })
		o.narrowErr = refusalError(o.narrow.Refusals[max(i, 0)])
	}
	if o.narrowErr != nil {
		o.narrow = o.wide
	}
	return o, nil
}

// build returns what holds for every word size.
func (o outlines) build() (*result, error) {
	var narrow *result
	var narrowErr error
	var group sync.WaitGroup
	// Prototypes are most of cc's work, and mean the same wherever the types do.
	first := o.narrow
	if first.SameDeclarations(o.wide) {
		first = first.WithoutPlainPrototypes()
	}
	group.Go(func() { narrow, narrowErr = buildNarrow(first) })
	wide, err := build(o.wide, model.Target64)
	group.Wait()
	if err != nil {
		return nil, err
	}
	abridged := first != o.narrow
	if abridged && (narrowErr != nil || !wide.confirms(narrow)) {
		abridged = false
		narrow, narrowErr = buildNarrow(o.narrow)
	}
	if narrowErr != nil {
		if narrow, err = buildNarrow(o.wide); err != nil {
			return nil, narrowErr
		}
	}
	if problem := cmp.Or(o.narrowErr, narrowErr); problem != nil {
		wide.notice("32-bit", model.Pos{}, "%v; so 32-bit targets get the declarations of 64-bit ones, and may not work", problem)
	}
	if !abridged {
		wide.intersectDefinitions(narrow)
	}
	wide.intersectConstants(narrow, func(c *model.Constant, other model.Value) bool {
		c.Value32 = other
		return c.Value.IsInteger() && other.IsInteger()
	})
	return wide, nil
}

// buildNarrow returns what holds on both 32-bit targets. They differ only in how they align 64-bit numbers.
func buildNarrow(o *outline.Outline) (*result, error) {
	x86, err := build(o, model.Target386)
	if err != nil || !o.Measures() {
		return x86, err
	}
	arm, err := build(o, model.TargetARM)
	if err == nil {
		x86.intersectDefinitions(arm)
		x86.intersectConstants(arm, func(*model.Constant, model.Value) bool { return false })
	}
	return x86, err
}

// confirms reports whether a result that lacks some prototypes would agree with
// r on every type and function if it had them.
func (r *result) confirms(abridged *result) bool {
	ours := r.definitions()
	for name, d := range abridged.definitions() {
		if ours[name].meaning != d.meaning {
			return false
		}
	}
	return len(abridged.api.Types) == len(r.api.Types) &&
		!slices.ContainsFunc(abridged.findings, func(f model.Finding) bool { return f.Kind != model.Notice && !r.skipped[f.Name] })
}

// intersectDefinitions skips what another word size skips, and the types and
// functions that it lacks or declares differently.
func (r *result) intersectDefinitions(other *result) {
	for _, f := range other.findings {
		if f.Kind != model.Notice {
			r.report(f)
		}
	}
	ours, theirs := r.definitions(), other.definitions()
	for _, pair := range [][2]map[string]definition{{ours, theirs}, {theirs, ours}} {
		for name, d := range pair[0] {
			if counterpart, both := pair[1][name]; d.meaning != counterpart.meaning && (both || d.Origin != model.External) {
				r.skip(d.Decl, byWordSize)
			}
		}
	}
}

// intersectConstants skips the constants that another word size lacks, and drops
// all that is skipped. One with another value there stays if keepBoth says so.
func (r *result) intersectConstants(other *result, keepBoth func(c *model.Constant, other model.Value) bool) {
	others := model.Index(other.api.Constants)
	for i := range r.api.Constants {
		c := &r.api.Constants[i]
		if o := others[c.Name]; o == nil || o.Value != c.Value && !keepBoth(c, o.Value) {
			r.skip(c.Decl, oneWordSize)
		}
		delete(others, c.Name)
	}
	for _, c := range others {
		r.skip(c.Decl, oneWordSize)
	}
	r.dropSkipped()
}
