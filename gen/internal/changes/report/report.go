// Package report prints the changes between two sets of headers for a terminal, a pull
// request, GitHub's annotations or a tool. Text that comes from a header or a label is
// escaped, so it never acts as markup or a command.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// Report is a comparison, ready to print.
type Report struct {
	Old, New string // labels: release names or paths
	Changes  []diff.Change
	Verbose  bool    // text and Markdown fold nothing and leave nothing out
	Search   *Search // nil unless the user's code was searched
}

type summary struct {
	Total      int `json:"total"`
	Breaking   int `json:"breaking"`
	Compile    int `json:"compile"`
	Behavior   int `json:"behavior"`
	Deprecated int `json:"deprecated"`
	None       int `json:"none"`
}

func summarize(changes []diff.Change) summary {
	breaking, impacts := 0, map[diff.Impact]int{}
	for _, c := range changes {
		impacts[c.PackageImpact]++
		if c.Breaking {
			breaking++
		}
	}
	return summary{
		Total: len(changes), Breaking: breaking, Compile: impacts[diff.ImpactCompile], Behavior: impacts[diff.ImpactBehavior],
		Deprecated: impacts[diff.ImpactDeprecated], None: impacts[diff.ImpactNone],
	}
}

// Breaking returns the number of changes that break the C API.
func (r Report) Breaking() int { return summarize(r.Changes).Breaking }

// BreakingGo returns the number of changes that can break a program that uses the user's package.
func (r Report) BreakingGo() int {
	s := summarize(r.Changes)
	return s.Compile + s.Behavior
}

// summaryLine counts the changes. It starts with fixed words, because a label at the
// start of a line could be read as markup or a command.
func (r Report) summaryLine(quote func(string) string) string {
	s, sides := summarize(r.Changes), " from "+quote(r.Old)+" to "+quote(r.New)
	if s.Total == 0 {
		return "No changes" + sides + "."
	}
	return fmt.Sprintf("%s%s, %d breaking in C. Impact on Go programs: %d compile, %d behavior, %d deprecated, %d none.",
		text.Count(s.Total, "change", "changes"), sides, s.Breaking, s.Compile, s.Behavior, s.Deprecated, s.None)
}

// severity is the section that a change is listed in.
type severity int

const (
	stopsCompiling severity = iota
	actsDifferently
	deprecates
	breaksC
	harmless
)

// breaksGo reports whether the section's changes can break a Go program.
func (s severity) breaksGo() bool { return s < deprecates }

var sectionTitles = [...]string{
	stopsCompiling:  "Go programs may stop compiling",
	actsDifferently: "Go programs may behave differently",
	deprecates:      "Deprecated in Go, where these names still work",
	breaksC:         "Breaking in C, but not in the Go package",
	harmless:        "Additions and other harmless changes",
}

func severityOf(c diff.Change) severity {
	switch {
	case c.PackageImpact == diff.ImpactCompile:
		return stopsCompiling
	case c.PackageImpact == diff.ImpactBehavior:
		return actsDifferently
	case c.PackageImpact == diff.ImpactDeprecated:
		return deprecates
	case c.Breaking:
		return breaksC
	}
	return harmless
}

type section struct {
	severity severity
	changes  []diff.Change // by origin and name
}

func (s section) title() string {
	return fmt.Sprintf("%s (%d)", sectionTitles[s.severity], len(s.changes))
}

// heading introduces entry i if it is the first of its version or extension, and is otherwise empty.
func heading(entries []entry, i int, quote func(string) string) string {
	switch place := entries[i].place(); {
	case i > 0 && entries[i-1].place() == place:
		return ""
	case place == "":
		return "extensions as a whole"
	default:
		return "in " + quote(place)
	}
}

// sections returns the sections that have changes, most severe first.
func (r Report) sections() []section {
	var lists [len(sectionTitles)][]diff.Change
	for _, c := range r.Changes {
		lists[severityOf(c)] = append(lists[severityOf(c)], c)
	}
	var sections []section
	for i, changes := range lists {
		slices.SortStableFunc(changes, func(x, y diff.Change) int {
			return cmp.Or(cmp.Compare(x.Origin, y.Origin), cmp.Compare(x.Name, y.Name))
		})
		if len(changes) > 0 {
			sections = append(sections, section{severity(i), changes})
		}
	}
	return sections
}

func originName(origin string) string { return cmp.Or(model.Origin(origin).String(), "no origin") }

// headline gives what follows a change's verb: its kind, names and short values.
func headline(c diff.Change, quote func(string) string) string {
	line := string(c.Kind) + " " + quote(c.Name) + inGo(c.GoNames, quote)
	switch c.Change {
	case diff.Renamed:
		return line + " to " + quote(c.New) + inGo(otherThan(c.New, c.NewGoNames), quote)
	case diff.Reused:
		return "the value of the removed " + line + ", which now means " + quote(c.New) + inGo(otherThan(c.New, c.NewGoNames), quote)
	case diff.Moved:
		line += route(c, quote)
	case diff.Changed:
		// Where there is a detail, it shows the difference better than two whole signatures would.
		if c.Detail == "" {
			line += " from " + quote(c.Old) + " to " + quote(c.New)
		}
	case diff.Added, diff.Removed:
		if value := cmp.Or(c.New, c.Old); value != "" && c.Kind != diff.Function && c.Kind != diff.Struct {
			line += " = " + quote(value)
		}
	}
	if c.Replacement != "" {
		line += "; use " + quote(c.Replacement)
	}
	return line
}

func inGo(names []string, quote func(string) string) string {
	if len(names) == 0 {
		return ""
	}
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = quote(name)
	}
	return " (Go: " + strings.Join(quoted, ", ") + ")"
}

// otherThan leaves out the Go name that is only the C name without CL_.
func otherThan(cName string, goNames []string) []string {
	return slices.DeleteFunc(slices.Clone(goNames), func(name string) bool { return "CL_"+name == cName })
}

// route says where a name moved. Only a header can be missing, as every name has an origin.
func route(c diff.Change, quote func(string) string) string {
	place := func(name string) string { return quote(cmp.Or(model.Origin(name).String(), "no header")) }
	return " from " + place(c.Old) + " to " + place(c.New)
}

// goType is a Go signature or type, with the words that introduce it.
type goType struct{ label, code string }

func goTypesOf(c diff.Change) []goType {
	switch c.OldGoType {
	case "":
		return nil
	case c.NewGoType:
		return []goType{{"in Go, as before", c.NewGoType}}
	}
	return []goType{{"old in Go", c.OldGoType}, {"new in Go", c.NewGoType}}
}

func clauses(c diff.Change) (list []string) {
	if c.Detail != "" {
		list = strings.Split(c.Detail, diff.DetailSeparator)
	}
	if c.Accepted {
		list = append(list, "the change of behavior is accepted")
	}
	if c.TypeSource != nil {
		list = append(list, "the type comes from "+c.TypeSource.String())
	}
	return list
}

// legacyCommand is a prefix that GitHub's runner obeys as a command anywhere in a log line.
const legacyCommand = "##["

// plain makes text safe within a line of a terminal or of a workflow's log.
func plain(s string) string { return strings.ReplaceAll(text.Printable(s), legacyCommand, `##\x5b`) }
