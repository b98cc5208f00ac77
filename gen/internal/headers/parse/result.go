package parse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/headers/outline"
	"github.com/clbind/clbind/gen/internal/model"
)

// result is a model, with what had to be left out of it.
type result struct {
	api      model.API
	findings []model.Finding
	skipped  map[string]bool
	texts    map[string]string // the C text that defines each type and constant
}

// A reason to skip completes "it ...". Its own remedy may follow after a semicolon.

const excludeOne = "leave one of the two headers out with --exclude, or declare it by hand"

func declaredDifferently(other model.Pos) string {
	return "is declared differently at " + other.String() + "; " + excludeOne
}

func byValue(name string) string {
	name = cpp.Excerpt(name)
	reason := "uses " + name + " by value, and no header gives its size"
	if model.IsIdentifier(name) {
		reason += "; if it is a number or a pointer, say which, as in -D " + name + "=uint32_t"
	}
	return reason
}

// skip reports a declaration that the model cannot hold.
func (r *result) skip(d model.Decl, reason string) { r.skipAs(model.Skipped, d, reason) }

func (r *result) skipAs(kind model.FindingKind, d model.Decl, reason string) {
	d.Name, _ = model.Outer(d.Name) // an anonymous struct is reported as the type that holds it
	if !strings.Contains(reason, "; ") {
		reason += "; if you need it, declare it in a file of your own beside the generated ones"
	}
	r.report(model.Finding{Kind: kind, Name: d.Name, Pos: d.Pos, Message: leftOut(d.Name, reason)})
}

func leftOut(name, reason string) string {
	return cpp.Excerpt(name) + " is left out because it " + reason
}

// report keeps the first finding that leaves a name out, and the first notice about it.
func (r *result) report(f model.Finding) {
	key := f.Name
	if f.Kind == model.Notice {
		key = "notice " + f.Name
	}
	if !r.skipped[key] {
		r.skipped[key], r.findings = true, append(r.findings, f)
	}
}

// notice reports, once for each name, something that leaves no declaration out.
func (r *result) notice(name string, pos model.Pos, format string, args ...any) {
	r.report(model.Finding{Kind: model.Notice, Name: name, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// dropSkipped removes what was skipped, and skips whatever depends on it.
func (r *result) dropSkipped() {
	types := model.Types(model.Index(r.api.Types))
	entries := r.api.Entries()
	for _, e := range entries {
		for _, base := range e.Bases {
			// Only the compiler knows some types, such as __builtin_va_list.
			if !types.Declares(base) && !r.skipped[base] {
				r.skip(*e.Decl, "uses the type `"+cpp.Excerpt(base)+"`, which no header declares")
			}
		}
	}
	if len(r.findings) == 0 {
		return
	}
	users := map[string][]*model.Decl{} // the declarations that use each name
	for _, e := range entries {
		if outline.Measures(r.texts[e.Name]) { // it may take the size of any name in it
			e.Bases = slices.AppendSeq(e.Bases, lex.Words(r.texts[e.Name]))
		}
		for _, name := range e.Bases {
			users[name] = append(users[name], e.Decl)
		}
	}
	for done := 0; done < len(r.findings); done++ { //nolint:intrange // the list grows
		if f := r.findings[done]; f.Kind != model.Notice {
			for _, user := range users[f.Name] {
				r.skipAs(f.Kind, *user, "uses "+cpp.Excerpt(f.Name)+", which is left out; see the finding for that name")
			}
		}
	}
	r.api.Types = slices.DeleteFunc(r.api.Types, func(t model.Type) bool {
		outer, _ := model.Outer(t.Name)
		return r.skipped[outer]
	})
	r.api.Functions = slices.DeleteFunc(r.api.Functions, func(f model.Function) bool { return r.skipped[f.Name] })
	r.api.Constants = slices.DeleteFunc(r.api.Constants, func(c model.Constant) bool { return r.skipped[c.Name] })
}

// dropUnfitFamilies makes a constant untyped if its family is left out, or cannot hold it.
func (r *result) dropUnfitFamilies() {
	types := model.Types(model.Index(r.api.Types))
	for i, c := range r.api.Constants {
		if c.Family != "" && !types.Holds(c.Family, c) {
			r.api.Constants[i].Family = ""
		}
	}
}
