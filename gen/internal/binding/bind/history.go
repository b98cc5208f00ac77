package bind

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// History is what newly read headers must fit in with. Its methods write what
// follows from it into the model, so that a manifest alone gives the same
// package. They go by the built-in tables, as a user's rows may come and go.
type History struct {
	Basis
	Previous *model.API // the manifest that programs were written against
	Pinned   *model.API // the release that is embedded in clbind
}

// SettleSignatures gives each function the Go signature that it had before, or
// else the one that it has in the pinned release.
func (h History) SettleSignatures(api *model.API) *model.API {
	b := h.newBinder(api.Clone(), h.Tables)
	previous, pinned := model.Index(h.Previous.Functions), model.Index(h.Pinned.Functions)
	for i := range b.api.Functions {
		f := &b.api.Functions[i]
		if b.whyUncallable(f) != "" {
			continue
		}
		if today := pinned[f.Name]; today != nil {
			b.followPinned(f, today.Signature)
		}
		if was := previous[f.Name]; was != nil && b.sameTypes(was.Signature, f.Signature) {
			b.keepSignature(f, was)
		}
	}
	return b.api
}

// followPinned takes the pinned release's spelling of a function, unless the headers' own does as well.
func (b *binder) followPinned(f *model.Function, today model.Signature) {
	if f.Equal(today) || !b.sameTypes(f.Signature, today) {
		return
	}
	if slices.ContainsFunc(f.Params, func(p model.Param) bool { return p.Name == "" }) || !reflect.DeepEqual(b.callShape(*f, f.Signature), b.callShape(*f, today)) {
		f.Signature = today
	}
}

func (b *binder) keepSignature(f, was *model.Function) {
	held := *cmp.Or(was.BoundAs, &was.Signature)
	f.NoGuess = was.NoGuess
	if model.IsFunctionName(f.Name) && !held.Equal(f.Signature) && b.sameTypes(held, f.Signature) &&
		!reflect.DeepEqual(b.callShape(*f, held).surface, b.callShape(*f, f.Signature).surface) {
		f.BoundAs = &held
	}
}

// sameTypes reports whether two signatures differ only in names, or in how they spell a number's type.
func (b *binder) sameTypes(x, y model.Signature) bool {
	return b.sameType(x.Result, y.Result) &&
		slices.EqualFunc(x.Params, y.Params, func(p, q model.Param) bool { return b.sameType(p.Type, q.Type) })
}

func (b *binder) sameType(x, y model.CType) bool {
	if x.Func != nil && y.Func != nil {
		return b.sameTypes(*x.Func, *y.Func)
	}
	if x == y {
		return true
	}
	xBase, yBase := model.CType{Base: x.Base}, model.CType{Base: y.Base}
	_, xIsNumber := b.types.Primitive(xBase)
	_, yIsNumber := b.types.Primitive(yBase)
	if xIsNumber && yIsNumber && b.memoryType(xBase).Equal(b.memoryType(yBase)) {
		y.Base = x.Base
	}
	return x == y
}

// callShape is a bound function without the names of its variables.
type callShape struct {
	surface []gocode.Field // what a program's build depends on
	steps   []Arg          // what a call does
	returns Return
	waits   bool // it may or may not block
}

func (b *binder) callShape(f model.Function, spelled model.Signature) callShape {
	f.Signature = spelled
	s := b.bindCall(&f, b.builtIn.Facts(f.Name))
	o := callShape{surface: []gocode.Field{{Type: s.goType()}}, returns: s.Return}
	for _, a := range s.Args {
		step := Arg{Role: a.Role, Use: a.Use, Kept: a.Kept, MayBeEmpty: a.MayBeEmpty}
		o.waits = o.waits || a.Command != nil && a.Command.Blocking != ""
		if a.SizeFormula != nil {
			step.SizeFormula = &SizeFormula{Function: a.SizeFormula.Function}
		}
		o.steps = append(o.steps, step)
	}
	// The parameters before an info function's param_name name its owner's fields.
	for _, p := range s.params[:f.QueryParam()+1] {
		if s.kind(p.Type) != model.Handle {
			o.surface = append(o.surface, gocode.Field{Name: p.variable})
		}
	}
	return o
}

// withHeldSignature returns f with the signature to bind. That is the one that the manifest
// holds it to, until a user's row speaks of a parameter as the headers have it.
func (b *binder) withHeldSignature(f *model.Function, facts tables.Facts) *model.Function {
	if f.BoundAs == nil || len(f.Params) == 0 {
		return f
	}
	bound, builtIn := *f, b.builtIn.Facts(f.Name)
	for i, p := range f.Params {
		isStated := func(fact tables.Fact) bool { return facts.Has(p.Name, fact) && !builtIn.Has(p.Name, fact) }
		if facts.Has(placeName(i), tables.Name) || slices.ContainsFunc(roleFacts, isStated) {
			bound.BoundAs = nil
			return &bound
		}
	}
	// Any such row will do, so the one to paste only repeats the first parameter's name.
	b.report(model.Notice, f.Decl, "function %s keeps the Go signature that it had when its parameters had other names or none; "+
		"to bind it by the names that they have now, add the row %s to %s", f.Name, nameRow(f, 0, cmp.Or(f.Params[0].Name, placeName(0))), inFunctions)
	bound.Signature = *f.BoundAs
	return &bound
}

// roleFacts are the facts that say what a parameter is.
var roleFacts = []tables.Fact{tables.Name, tables.Input, tables.Output, tables.Each, tables.Optional, tables.Bytes, tables.Value, tables.Sizes}

// SettleNames marks each declaration that would otherwise take its Go name from
// one with an older right to it: first the previous manifest's, then the pinned release's.
func (h History) SettleNames(api *model.API) *model.API {
	const inPinned, inPrevious = 1, 2
	seniority := map[string]int{}
	for _, e := range h.Pinned.Entries() {
		seniority[e.Name] = inPinned
	}
	for _, e := range h.Previous.Entries() {
		if !e.Yields {
			seniority[e.Name] = inPrevious
		}
	}
	isNewcomer := func(e model.Entry) bool { return seniority[e.Name] != inPrevious }
	if !slices.ContainsFunc(api.Entries(), isNewcomer) {
		return api
	}
	b := h.newBinder(api.Clone(), h.Tables)
	b.bindAll()
	yields := map[string]bool{}
	for name := range b.contests {
		ranked := b.ranked(name)
		for i, c := range ranked {
			if slices.ContainsFunc(ranked[i+1:], func(other claimant) bool { return seniority[other.declName()] > seniority[c.declName()] }) {
				yields[c.declName()] = true
			}
		}
	}
	for _, e := range b.api.Entries() {
		e.Yields = yields[e.Name]
	}
	return b.api
}
