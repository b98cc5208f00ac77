package gen

import (
	"cmp"
	"fmt"
	"io"

	"github.com/clbind/clbind/gen/internal/bind"
	"github.com/clbind/clbind/gen/internal/carry"
	"github.com/clbind/clbind/gen/internal/diff"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/report"
	"github.com/clbind/clbind/gen/internal/tables"
)

// Report is the changes from one version of the API to another.
type Report struct{ report report.Report }

// Changes returns the number of changes.
func (r *Report) Changes() int { return len(r.report.Changes) }

// Breaking returns the number of changes that break the C API.
func (r *Report) Breaking() (n int) {
	for _, c := range r.report.Changes {
		if c.Breaking {
			n++
		}
	}
	return n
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

// side is one version of the API, with the name that a report gives it.
type side struct {
	api   *model.API
	label string
}

// advance compares two versions, and returns the newer with what it must keep
// of the older so that Go programs go on building. The findings are those of the newer's headers.
func advance(before, after side, findings []model.Finding) (*model.API, *Report, error) {
	unsettled := map[string]bool{}
	for _, f := range findings {
		if f.Kind == model.SystemBound {
			unsettled[f.Name] = true
		}
	}
	changes := diff.Compare(diff.Side{API: before.api}, diff.Side{API: after.api, Unsettled: unsettled})
	carried := carry.Forward(before.api, after.api, changes)
	if err := carried.Validate(); err != nil {
		return nil, nil, err
	}
	if len(changes) > 0 {
		// A change's effect on Go shows only in the carried model, with its aliases and kept families.
		from, to, err := boundPair(before.api, carried)
		if err != nil {
			return nil, nil, err
		}
		to.API, to.Unsettled = after.api, unsettled
		changes = diff.Compare(from, to)
		carried = carry.Forward(before.api, after.api, changes)
	}
	return carried, newReport(before, after, changes), nil
}

// noteKeptSides rewords the findings on types and functions that differ by
// system, where the manifest keeps them and so they are not left out after all.
func noteKeptSides(findings []model.Finding, carried *model.API) {
	types, functions := model.Index(carried.Types), model.Index(carried.Functions)
	for i, f := range findings {
		if f.Kind == model.SystemBound && (types[f.Name] != nil || functions[f.Name] != nil) {
			findings[i].Message = f.Name + " stays as the manifest has it, so that programs build, but that may be wrong for your system. In a new manifest, " + f.Message
		}
	}
}

func newReport(before, after side, changes []diff.Change) *Report {
	return &Report{report.Report{Old: before.label, New: after.label, Changes: changes}}
}

func boundPair(before, after *model.API) (from, to diff.Side, err error) {
	wait := inBackground(func() (diff.Side, error) { return bound(before) })
	to, afterErr := bound(after)
	from, err = wait()
	return from, to, cmp.Or(err, afterErr)
}

// bound returns a model with how its names show in Go.
func bound(api *model.API) (diff.Side, error) {
	rows, err := tables.LoadBinding()
	if err != nil {
		return diff.Side{}, err
	}
	binding, err := bind.Bind(api, rows)
	if err != nil {
		return diff.Side{}, err
	}
	return diff.Side{API: api, Exports: binding.Exports, Aliases: binding.Aliases}, nil
}
