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

// outlines are the headers as one system sees them, on 64-bit (wide) and on 32-bit (narrow) targets.
type outlines struct {
	system       outline.System
	wide, narrow *outline.Outline
	narrowErr    error // why the headers cannot be read for 32 bits; narrow is then the same as wide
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
		isNew := func(r outline.Refusal) bool { return !slices.Contains(o.wide.Refusals, r) }
		o.narrowErr = refusalError(o.narrow.Refusals[max(slices.IndexFunc(o.narrow.Refusals, isNew), 0)])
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
	group.Go(func() { narrow, narrowErr = buildNarrow(o.narrow) })
	wide, err := build(o.wide, model.Target64)
	group.Wait()
	if err != nil {
		return nil, err
	}
	if narrowErr != nil {
		if narrow, err = buildNarrow(o.wide); err != nil {
			return nil, narrowErr
		}
	}
	if problem := cmp.Or(o.narrowErr, narrowErr); problem != nil {
		wide.notice("32-bit", model.Pos{},
			"%v; so 32-bit targets get the declarations of 64-bit ones, and may not work", problem)
	}
	wide.intersect(narrow, keepBothIntegers)
	return wide, nil
}

// buildNarrow returns what holds on both 32-bit targets. They differ only in how they align 64-bit
// numbers, so the second matters only to headers that ask for a size or an alignment.
func buildNarrow(o *outline.Outline) (*result, error) {
	x86, err := build(o, model.Target386)
	if err != nil || !o.Measures() {
		return x86, err
	}
	arm, err := build(o, model.TargetARM)
	if err == nil {
		x86.intersect(arm, keepNeither)
	}
	return x86, err
}

// onOtherValue decides whether a constant stays although another target gives it another value.
type onOtherValue func(c *model.Constant, other model.Value) (keep bool)

func keepNeither(*model.Constant, model.Value) bool { return false }

func keepBothIntegers(c *model.Constant, narrow model.Value) bool {
	c.Value32 = narrow
	return c.Value.IsInteger() && narrow.IsInteger()
}

// intersect leaves out what another target leaves out, lacks, or declares differently.
func (r *result) intersect(other *result, keep onOtherValue) {
	for _, f := range other.findings {
		if f.Kind != model.Notice {
			r.report(f)
		}
	}
	ours, theirs := r.definitions(), other.definitions()
	for _, pair := range [][2]map[string]definition{{ours, theirs}, {theirs, ours}} {
		for name, d := range pair[0] {
			if twin, both := pair[1][name]; d.meaning != twin.meaning && (both || d.Origin != model.External) {
				r.skip(d.Decl, byWordSize)
			}
		}
	}
	others := model.Index(other.api.Constants)
	for i := range r.api.Constants {
		c := &r.api.Constants[i]
		if o := others[c.Name]; o == nil || o.Value != c.Value && !keep(c, o.Value) {
			r.skip(c.Decl, oneWordSize)
		}
		delete(others, c.Name)
	}
	for _, c := range others {
		r.skip(c.Decl, oneWordSize)
	}
	r.dropSkipped()
}
