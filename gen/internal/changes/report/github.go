package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

var (
	messageEscaper  = strings.NewReplacer("%", "%25")
	propertyEscaper = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub writes the report as workflow annotations. Changes that can break a Go
// program are errors, other breaking changes and deprecations are warnings, and the
// rest are notices. GitHub shows only the first few of each level, so the summary is
// the first notice. If the user's code was searched, only its lines are annotated.
func GitHub(w io.Writer, r Report) error {
	var errors, warnings, notices strings.Builder
	Annotate(&notices, "notice", model.Pos{}, "OpenCL API changes", r.summaryLine(asIs))
	if r.Search != nil {
		_, err := io.WriteString(w, notices.String()+r.usesAsAnnotations())
		return err
	}
	for _, s := range r.sections() {
		for _, c := range s.changes {
			title := fmt.Sprintf("%s %s", c.Name, c.Change)
			switch {
			case s.severity.breaksGo() && !c.IsSettled():
				Annotate(&errors, "error", c.Pos, title, message(c)+" "+sectionTitles[s.severity]+".")
			case s.severity != harmless:
				Annotate(&warnings, "warning", c.Pos, title, message(c))
			default:
				Annotate(&notices, "notice", c.Pos, title, message(c))
			}
		}
	}
	_, err := io.WriteString(w, errors.String()+warnings.String()+notices.String())
	return err
}

func asIs(s string) string { return s }

func message(c diff.Change) string {
	m := originName(c.Origin) + ": " + string(c.Change) + " " + headline(c, asIs)
	if details := clauses(c); len(details) > 0 {
		m += ": " + strings.Join(details, diff.DetailSeparator)
	}
	for _, t := range goTypesOf(c) {
		m += diff.DetailSeparator + t.label + ": " + t.code
	}
	return m + "."
}

// Annotate writes one workflow command. The level is "error", "warning" or "notice".
func Annotate(b *strings.Builder, level string, pos model.Pos, title, message string) {
	b.WriteString("::" + level + " ")
	if pos.File != "" {
		b.WriteString("file=" + propertyEscaper.Replace(plain(filepath.ToSlash(pos.File))) + ",")
		if pos.Line > 0 {
			fmt.Fprintf(b, "line=%d,", pos.Line)
		}
	}
	b.WriteString("title=" + propertyEscaper.Replace(plain(title)) + "::" + messageEscaper.Replace(plain(message)) + "\n")
}
