package report

import (
	"fmt"
	"io"
	"strings"
)

// style holds the parameters of the ANSI escape sequence that colours a piece of text.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "1;33"
	green  style = "1;32"
)

var sectionStyles = [...]style{stopsCompiling: red, actsDifferently: red, deprecates: yellow, breaksC: yellow, harmless: green}

// Text writes the report for a terminal.
func Text(w io.Writer, r Report, colour bool) error {
	paint := func(look style, s string) string {
		if !colour {
			return s
		}
		return "\x1b[" + string(look) + "m" + s + "\x1b[0m"
	}
	var b strings.Builder
	b.WriteString(r.usesAsText())
	b.WriteString(paint(bold, r.summaryLine(plain)) + "\n")
	for _, s := range r.sections() {
		look := sectionStyles[s.severity]
		b.WriteString("\n" + paint(look, s.title()) + "\n")
		entries := r.entries(s)
		for i, e := range entries {
			// Every line starts with fixed text, because GitHub's runner obeys a line that starts
			// with "::" even if it is indented.
			if line := heading(entries, i, func(place string) string { return paint(bold, plain(place)) }); line != "" {
				b.WriteString("  " + line + "\n")
			}
			fmt.Fprintf(&b, "    %s %s\n", paint(look, fmt.Sprintf("%-10s", e.Change.Change)), e.headline(plain))
			details, goTypes := e.clauses()
			for _, t := range goTypes {
				details = append(details, t.label+": "+t.code)
			}
			for _, clause := range details {
				fmt.Fprintf(&b, "%17s%s\n", "", paint(faint, "- "+plain(clause)))
			}
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}
