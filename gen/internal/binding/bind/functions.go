package bind

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// maxWords is the room of the runtime's argument list.
const maxWords = 24

func (b *binder) bindFunctions() {
	queries, main := map[string][]model.Query{}, model.MainQueries(b.api.Queries, b.functions)
	for _, q := range b.api.Queries {
		queries[q.Function] = append(queries[q.Function], q)
	}
	for i := range b.api.Functions {
		f := &b.api.Functions[i]
		if reason := b.whyUncallable(f); reason != "" {
			b.report(model.Skipped, f.Decl, "function %s is skipped: %s; call it through cgo, "+
				"or leave it out with --extensions or --exclude", f.Name, reason)
			continue
		}
		facts := b.tables.Facts(f.Name)
		f = b.withHeldSignature(f, facts)
		if f.QueryParam() >= 0 && b.bindOwner(f, facts, queries[f.Name], main) {
			continue
		}
		s := b.bindCall(f, facts)
		if s.misfit != "" && f.BoundAs == nil { // withHeldSignature has said why
			b.report(model.PlainFunction, f.Decl, "function %s keeps its plain C shape: %s", f.Name, s.misfit)
		}
		s.Decl = b.decl(b.functionName(f.Name), "calls", f.Decl, s.notes...)
		b.export(gocode.Export{Name: s.Name, Type: s.goType()}, f.Decl)
		b.Package.Functions = append(b.Package.Functions, s.Function)
		b.bindLifetimeMethod(f, s.Function)
	}
}

// bindCall binds a function that answers no queries: by rule, or else in its
// plain C shape, with the misfit that says why.
func (b *binder) bindCall(f *model.Function, facts tables.Facts) *signature {
	s := b.byRule(f, facts)
	if misfit := s.misfit; misfit != "" {
		s = b.newSignature(f, facts, f.Params)
		s.bindPlain()
		s.misfit = misfit
	}
	s.bindLookup()
	return s
}

func (b *binder) whyUncallable(f *model.Function) string {
	if width, ok := b.width(f.Result); !f.Result.Is("void", 0) && (!ok || width == Bits64) {
		return "it returns " + f.Result.String() + ", which does not fit a machine word"
	}
	words := 0
	for _, p := range f.Params {
		width, ok := b.width(p.Type)
		if !ok {
			return "it takes " + p.Type.String() + " by value, and only pointers and 32- or 64-bit integers can be passed"
		}
		if words++; width == Bits64 {
			words += 1 + (words-1)%2 // split and aligned, as on 32-bit ARM
		}
	}
	if words > maxWords {
		return "its arguments take more than " + strconv.Itoa(maxWords) + " words"
	}
	return ""
}

// bindLookup says where the address comes from. An extension's function belongs
// to a platform: that of a handle that it takes, or one that the caller names.
func (s *signature) bindLookup() {
	facts := func(fact tables.Fact) bool { return s.facts.Has(tables.WholeFunction, fact) }
	s.Symbol = Symbol{Name: s.c.Name, Variable: symbolVariable(s.c.Name), Slot: s.c.Slot, Lists: facts(tables.Lists), StartsCompiler: facts(tables.StartsCompiler)}
	s.Symbol.Finishes, s.Symbol.ReadsBack = facts(tables.Finishes), facts(tables.ReadsBack)
	s.Symbol.ReleasesQueue, s.Symbol.Waits = facts(tables.ReleasesQueue), facts(tables.Waits)
	switch {
	case facts(tables.Global):
		s.Lookup, s.Symbol.Slot = Globally, 0
	case s.c.Origin.IsVersion() || facts(tables.Exported):
		// A loader finds the driver through the first argument, and so does the check of the slot.
		if len(s.c.Params) == 0 || s.kind(s.c.Params[0].Type) != model.Handle {
			s.Symbol.Slot = 0
		}
	default:
		s.Lookup = OnPlatform
		for _, leads := range []func(Arg) bool{
			func(a Arg) bool { return a.Role == Number && a.IsExtensionHandle },
			func(a Arg) bool { return a.Role == Number && s.runtime.Declares[a.Type.Name+".platform"] },
			func(a Arg) bool { return a.Role == List && s.runtime.Declares[a.Elem.Name+".platform"] },
		} {
			if i := slices.IndexFunc(s.Args, leads); i >= 0 {
				s.Through = s.Args[i]
				return
			}
		}
		s.Through = Arg{Role: ExplicitPlatform, Name: s.unique("platform"), Type: platformType}
		s.Args = slices.Insert(s.Args, 0, s.Through)
	}
}

// bindLifetimeMethod gives a handle Retain and Release where its own version or
// extension has those functions.
func (b *binder) bindLifetimeMethod(f *model.Function, bound Function) {
	if len(f.Params) != 1 || b.kind(f.Params[0].Type) != model.Handle || len(bound.Args) != 1 || bound.Return != ReturnsStatus {
		return
	}
	i := slices.IndexFunc(b.Package.Handles, func(h Handle) bool { return h.Name == bound.Args[0].Type.Name })
	for _, verb := range []string{"Retain", "Release"} {
		if i >= 0 && strings.HasPrefix(bound.Name, verb+b.Package.Handles[i].Name) {
			b.addLifetimeMethod(&b.Package.Handles[i], verb, f)
		}
	}
}
