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

var sectionStyles = [...]style{stopsCompiling: red, actsDifferently: red, breaksC: yellow, harmless: green}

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
		for i, c := range s.changes {
			// Every line starts with fixed text, because GitHub's runner obeys a line that starts
			// with "::" even if it is indented.
			if s.opensOrigin(i) {
				b.WriteString("  in " + paint(bold, plain(originName(c.Origin))) + "\n")
			}
			fmt.Fprintf(&b, "    %s %s\n", paint(look, fmt.Sprintf("%-10s", c.Change)), headline(c, plain))
			for _, clause := range clauses(c) {
				fmt.Fprintf(&b, "%17s%s\n", "", paint(faint, "- "+plain(clause)))
			}
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}
