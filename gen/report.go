package gen

import (
	"fmt"
	"io"
	"slices"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/changes/report"
)

// Report is the changes from one version of the API to another.
type Report struct {
	report report.Report
	// isNewPackage reports whether a folder holds the package of the newer version, under that name.
	isNewPackage func(dir, name string) bool
}

// Changes returns the number of changes.
func (r *Report) Changes() int { return len(r.report.Changes) }

// Breaking returns the number of changes that break the C API.
func (r *Report) Breaking() int { return r.report.Breaking() }

// BreakingGo returns the number of changes with which a program that uses the
// package may stop compiling, or may behave differently.
func (r *Report) BreakingGo() int { return r.report.BreakingGo() }

// Accept marks the changes of behaviour to a C name as reviewed, so that BreakingUses does not
// count their uses. Code must still compile with them. It returns false if the name has no such change.
func (r *Report) Accept(cName string) (found bool) {
	for i, c := range r.report.Changes {
		if c.Name == cName && c.ChangesBehavior() {
			r.report.Changes[i].Accepted, found = true, true
		}
	}
	return found
}

// Unaccepted returns a copy of the report without the changes that Accept has settled.
func (r *Report) Unaccepted() *Report {
	rest := *r
	rest.report.Changes = slices.DeleteFunc(slices.Clone(r.report.Changes), diff.Change.IsSettled)
	return &rest
}

// Verbose returns a copy of the report whose text and Markdown list every change and every Go name.
func (r *Report) Verbose() *Report {
	verbose := *r
	verbose.report.Verbose = true
	return &verbose
}

// Format is a way to print a Report.
type Format string

// The formats.
const (
	Text      Format = "text"       // for a terminal
	ColorText Format = "color-text" // the same, with ANSI colours
	Markdown  Format = "markdown"   // for a pull request
	JSON      Format = "json"       // for tools; docs/reviewing.md gives the fields
	GitHub    Format = "github"     // workflow commands that annotate the manifest
)

// Write prints the report.
func (r *Report) Write(w io.Writer, format Format) error {
	switch format {
	case Text, ColorText:
		return report.Text(w, r.report, format == ColorText)
	case Markdown:
		return report.Markdown(w, r.report)
	case JSON:
		return report.JSON(w, r.report)
	case GitHub:
		return report.GitHub(w, r.report)
	default:
		return fmt.Errorf("unknown format %q", format)
	}
}
