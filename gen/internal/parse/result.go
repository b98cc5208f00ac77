package parse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/cpp"
	"github.com/clbind/clbind/gen/internal/parse/lex"
	"github.com/clbind/clbind/gen/internal/parse/outline"
)

// result is a model, with what had to be left out of it.
type result struct {
	api      model.API
	findings []model.Finding
	skipped  map[string]bool
	texts    map[string]string // the C that gives a type or a constant, by name
}

func newResult() *result { return &result{skipped: map[string]bool{}, texts: map[string]string{}} }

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
	d.Name, _ = model.Outer(d.Name) // no finding names a made-up type
	if !strings.Contains(reason, "; ") {
		reason += "; if you need it, declare it in a file of your own beside the generated ones"
	}
	r.leaveOut(model.Finding{Kind: kind, Name: d.Name, Pos: d.Pos, Message: cpp.Excerpt(d.Name) + " is left out because it " + reason})
}

func (r *result) leaveOut(f model.Finding) {
	if !r.skipped[f.Name] {
		r.skipped[f.Name], r.findings = true, append(r.findings, f)
	}
}

// notice reports, once for each name, something that leaves no declaration out.
func (r *result) notice(name string, pos model.Pos, format string, args ...any) {
	r.keepNotice(model.Finding{Kind: model.Notice, Name: name, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

func (r *result) keepNotice(f model.Finding) {
	if key := "notice " + f.Name; !r.skipped[key] {
		r.skipped[key], r.findings = true, append(r.findings, f)
	}
}

// dropSkipped removes what was skipped, and skips whatever depends on it.
func (r *result) dropSkipped() {
	types := model.Types(model.Index(r.api.Types))
	for _, t := range r.api.Types {
		r.requireDeclared(types, t.Decl, t.Bases())
	}
	for _, f := range r.api.Functions {
		r.requireDeclared(types, f.Decl, f.Bases())
	}
	users := r.users()
	for done := 0; done < len(r.findings); done++ { //nolint:intrange // the list grows
		if f := r.findings[done]; f.Kind != model.Notice {
			for _, user := range users[f.Name] {
				r.skipAs(f.Kind, user, "uses "+cpp.Excerpt(f.Name)+", which is left out; see the finding for that name")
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

// requireDeclared skips what uses a type that only the compiler knows, such as __builtin_va_list.
func (r *result) requireDeclared(types model.Types, d model.Decl, bases []string) {
	for _, base := range bases {
		if !types.Declares(base) && !r.skipped[base] {
			r.skip(d, "uses the type `"+cpp.Excerpt(base)+"`, which no header declares")
		}
	}
}

// users lists, for each name, the declarations that cannot be right without it:
// those that have it as a type, and those that take its size.
func (r *result) users() map[string][]model.Decl {
	users := map[string][]model.Decl{}
	if len(r.findings) == 0 {
		return users
	}
	add := func(d model.Decl, names []string) {
		if outline.Measures(r.texts[d.Name]) {
			names = slices.AppendSeq(names, lex.Words(r.texts[d.Name]))
		}
		for _, name := range names {
			users[name] = append(users[name], d)
		}
	}
	for _, t := range r.api.Types {
		add(t.Decl, t.Bases())
	}
	for _, f := range r.api.Functions {
		add(f.Decl, f.Bases())
	}
	for _, c := range r.api.Constants {
		add(c.Decl, nil)
	}
	return users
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
