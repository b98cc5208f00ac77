package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// Search is a search of the user's code. What it found is in each change's Uses.
type Search struct {
	Packages []string `json:"packages"`
	// Doubts spell a changed name where the types do not tell whose name it is.
	Doubts []diff.Use `json:"doubts,omitempty"`
	// Failures say which code could not be loaded, and why.
	Failures []string `json:"failures,omitempty"`
	// Obstacles say why some uses are not known to compile.
	Obstacles []string `json:"obstacles,omitempty"`
}

const (
	doubtsTitle    = "These lines may use a changed name, but their types do not tell"
	failuresTitle  = "Some code could not be loaded, so uses may be missing"
	obstaclesTitle = "Some of these lines are not known to compile"
)

// usedChanges returns the changes that the user's code uses, most severe first.
func (r Report) usedChanges() (used []diff.Change) {
	for _, impact := range []diff.Impact{diff.ImpactCompile, diff.ImpactBehavior, diff.ImpactDeprecated, diff.ImpactNone} {
		for _, c := range r.Changes {
			if len(c.Uses) > 0 && c.PackageImpact == impact {
				used = append(used, c)
			}
		}
	}
	return used
}

// usesLine sums up the search. It says that there are no uses only if all code was understood.
func (r Report) usesLine(quote func(string) string) string {
	lines := map[diff.Use]bool{}
	for _, c := range r.Changes {
		for _, use := range c.Uses {
			lines[diff.Use{File: use.File, Line: use.Line}] = true
		}
	}
	packages := quote(strings.Join(r.Search.Packages, " "))
	switch {
	case len(lines) > 0:
		return "Your code in " + packages + " uses changed names on " + text.Count(len(lines), "line", "lines") + "."
	case len(r.Search.Doubts)+len(r.Search.Failures) > 0:
		return "It is not known whether your code in " + packages + " uses a changed name."
	}
	return "Your code in " + packages + " uses no changed name."
}

// useList is a heading, with places or reasons below it.
type useList struct {
	title string
	items []string
}

func (r Report) useLists(quote func(string) string) (lists []useList) {
	places := func(uses []diff.Use) (items []string) {
		for _, use := range uses {
			items = append(items, "at "+quote(fmt.Sprintf("%s:%d", use.File, use.Line))+": "+quote(use.Name)+compilesNote(use))
		}
		return items
	}
	for _, c := range r.usedChanges() {
		if !r.Verbose {
			c.GoNames = otherThan(c.Name, c.GoNames)
		}
		title := fmt.Sprintf("%s %s; impact: %s", c.Change, headline(c, quote), impactText(c))
		lists = append(lists, useList{title, places(c.Uses)})
	}
	reasons := func(title string, messages []string) useList {
		list := useList{title: title}
		for _, message := range messages {
			list.items = append(list.items, "error: "+quote(message))
		}
		return list
	}
	lists = append(lists, useList{title: doubtsTitle, items: places(r.Search.Doubts)},
		reasons(obstaclesTitle, r.Search.Obstacles), reasons(failuresTitle, r.Search.Failures))
	return slices.DeleteFunc(lists, func(l useList) bool { return len(l.items) == 0 })
}

func compilesNote(use diff.Use) string {
	if use.Compiles {
		return ", which compiles"
	}
	return ""
}

// impactText also tells of a change of behaviour that the impact "compile" would hide.
func impactText(c diff.Change) string {
	impact := string(c.PackageImpact)
	if c.PackageImpact == diff.ImpactCompile && c.ChangesBehavior() {
		impact += " and behavior"
	}
	if c.Accepted {
		impact += " (accepted)"
	}
	return impact
}

// usesAsText opens a text report, if the user's code was searched.
func (r Report) usesAsText() string {
	if r.Search == nil {
		return ""
	}
	var b strings.Builder
	b.WriteString(r.usesLine(plain) + "\n")
	for _, list := range r.useLists(plain) {
		b.WriteString("  " + list.title + "\n    " + strings.Join(list.items, "\n    ") + "\n")
	}
	return b.String() + "\n"
}

// usesAsMarkdown does the same for a comment. It leaves half of the room to the changes.
func (r Report) usesAsMarkdown() string {
	if r.Search == nil {
		return ""
	}
	var b strings.Builder
	left := 0
	for _, list := range r.useLists(code) {
		opening := "- " + list.title + "\n"
		for _, item := range list.items {
			if b.Len() > maxComment/2 && !r.Verbose {
				left++
				continue
			}
			b.WriteString(opening + "  - " + item + "\n")
			opening = ""
		}
	}
	if left > 0 {
		fmt.Fprintf(&b, "- and %d more, which the text and JSON formats list\n", left)
	}
	return strings.TrimSpace("**"+r.usesLine(code)+"**\n\n"+b.String()) + "\n\n"
}

// usesAsAnnotations marks each use at the level that its change's impact calls for.
func (r Report) usesAsAnnotations() string {
	var b strings.Builder
	Annotate(&b, "notice", model.Pos{}, "Your code", r.usesLine(asIs))
	for _, failure := range r.Search.Failures {
		Annotate(&b, "warning", model.Pos{}, failuresTitle, failure)
	}
	for _, obstacle := range r.Search.Obstacles {
		Annotate(&b, "warning", model.Pos{}, obstaclesTitle, obstacle)
	}
	for _, c := range r.usedChanges() {
		for _, use := range c.Uses {
			Annotate(&b, useLevel(c, use), model.Pos{File: use.File, Line: use.Line}, use.Name+" "+string(c.Change)+compilesNote(use),
				message(c)+" Impact: "+impactText(c)+".")
		}
	}
	for _, c := range r.Changes {
		if c.Accepted && len(c.Uses) == 0 {
			Annotate(&b, "notice", model.Pos{}, c.Name+" accepted", message(c))
		}
	}
	for _, doubt := range r.Search.Doubts {
		Annotate(&b, "warning", model.Pos{File: doubt.File, Line: doubt.Line}, doubt.Name+" changed", "This line may use "+doubt.Name+", but its types do not tell.")
	}
	return b.String()
}

func useLevel(c diff.Change, use diff.Use) string {
	switch {
	case c.MayBreak(use):
		return "error"
	case c.PackageImpact == diff.ImpactDeprecated:
		return "warning"
	}
	return "notice"
}
