// Package report prints the changes between two sets of headers for a terminal, a pull
// request, GitHub's annotations or a tool. Text that comes from a header or a label is
// escaped, so it never acts as markup or a command.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/diff"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// Report is a comparison, ready to print.
type Report struct {
	Old, New string // labels: release names or paths
	Changes  []diff.Change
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
		impacts[c.Impact]++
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
	breaksC
	harmless
)

var sectionTitles = [...]string{
	stopsCompiling:  "Go programs may stop compiling",
	actsDifferently: "Go programs may behave differently",
	breaksC:         "Breaking in C; Go programs keep building",
	harmless:        "Other changes",
}

func severityOf(c diff.Change) severity {
	switch {
	case c.Impact == diff.ImpactCompile:
		return stopsCompiling
	case c.Impact == diff.ImpactBehavior:
		return actsDifferently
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

// opensOrigin reports whether change i is the first of its version or extension.
func (s section) opensOrigin(i int) bool {
	return i == 0 || s.changes[i-1].Origin != s.changes[i].Origin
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
	line := string(c.Kind) + " " + quote(c.Name)
	if c.Go != "" {
		line += " (Go: " + quote(c.Go) + ")"
	}
	switch c.Change {
	case diff.Renamed:
		return line + " to " + quote(c.New)
	case diff.Reused:
		return line + " for " + quote(c.New)
	case diff.Moved:
		line += " from " + quote(originName(c.Old)) + " to " + quote(originName(c.New))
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

func clauses(c diff.Change) []string {
	if c.Detail == "" {
		return nil
	}
	return strings.Split(c.Detail, diff.DetailSeparator)
}

// legacyCommand is a prefix that GitHub's runner obeys as a command anywhere in a log line.
const legacyCommand = "##["

// plain makes text safe within a line of a terminal or of a workflow's log.
func plain(s string) string { return strings.ReplaceAll(text.Printable(s), legacyCommand, `##\x5b`) }
