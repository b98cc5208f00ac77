package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/clbind/clbind/internal/text"
)

const (
	// maxComment is GitHub's limit on a comment, in characters. We count bytes, which errs
	// on the safe side.
	maxComment = 65536
	// closingRoom is the space reserved to close a folded list and say what was left out.
	closingRoom = 256

	foldAbove  = 10  // a section with more entries is collapsed
	maxClauses = 20  // the most clauses shown for one change
	maxQuoted  = 300 // the most characters shown of one name, value or clause
)

// Markdown writes the report as a pull request comment. Where that would pass
// GitHub's limit, it leaves out the least severe changes and says how many. It never
// cuts a verbose report, and shows all the details of a change that breaks Go programs.
func Markdown(w io.Writer, r Report) error {
	var b strings.Builder
	b.WriteString(r.usesAsMarkdown())
	b.WriteString("**" + r.summaryLine(code) + "**\n")
	left := len(r.Changes)
	for _, s := range r.sections() {
		shown := r.writeSection(&b, s)
		if left -= shown; shown < len(s.changes) {
			fmt.Fprintf(&b, "\n%s left out for lack of room; `clbind diff --verbose` lists them all.\n",
				text.Count(left, "more change is", "more changes are"))
			break
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// writeSection writes as many changes as there is room for, and returns their number.
func (r Report) writeSection(b *strings.Builder, s section) (shown int) {
	entries, isWhole := r.entries(s), r.Verbose || s.severity.breaksGo()
	opening, closing := "\n### "+s.title()+"\n", ""
	if len(entries) > foldAbove && !s.severity.breaksGo() {
		opening += "\n<details>\n<summary>" + text.Count(len(s.changes), "change", "changes") + "</summary>\n"
		closing = "\n</details>\n"
	}
	for i, e := range entries {
		item := opening
		if line := heading(entries, i, code); line != "" {
			item += "\n" + strings.ToUpper(line[:1]) + line[1:] + ":\n\n"
		}
		item += listItem(e, isWhole)
		if !r.Verbose && b.Len()+len(item) > maxComment-closingRoom {
			break
		}
		b.WriteString(item)
		opening, shown = "", shown+e.size()
	}
	if shown > 0 {
		b.WriteString(closing)
	}
	return shown
}

func listItem(e entry, isWhole bool) string {
	shorten := clip
	if isWhole {
		shorten = asIs
	}
	details, goTypes := e.clauses()
	var lines []string
	for i, clause := range details {
		if i == maxClauses && !isWhole {
			lines = append(lines, fmt.Sprintf("and %d more", len(details)-i))
			break
		}
		lines = append(lines, prose(shorten(clause)))
	}
	quote := func(s string) string { return span(shorten(plain(s))) }
	for _, t := range goTypes {
		lines = append(lines, t.label+": "+quote(t.code))
	}
	item := "- **" + string(e.Change.Change) + "** " + e.headline(quote)
	if len(lines) == 1 {
		return item + ": " + lines[0] + "\n"
	}
	return strings.Join(append([]string{item}, lines...), "\n  - ") + "\n"
}

// prose formats a sentence, with every word that is not plain English or a number as code.
func prose(s string) string {
	words := strings.Fields(plain(s))
	for i, word := range words {
		rest := strings.TrimPrefix(word, "(")
		core := strings.TrimRight(rest, "),:")
		switch {
		case word == "->":
			words[i] = "→"
		case core == "":
			words[i] = span(word)
		case !isPlainWord(core) || i == 0 && unicode.IsDigit(rune(core[0])): // "1)" would start a list
			words[i] = word[:len(word)-len(rest)] + span(core) + rest[len(core):]
		}
	}
	return strings.Join(words, " ")
}

// code formats any text as a code span of limited length.
func code(s string) string { return span(clip(plain(s))) }

// span formats plain text as a code span, in which GitHub recognises no markup, mention or
// link. If the text could end the span, or be misread outside one, it is written with
// HTML entities.
func span(s string) string {
	if strings.TrimSpace(s) != "" && !strings.ContainsAny(s, "`|<>&@") {
		return "`" + s + "`"
	}
	var b strings.Builder
	for _, r := range s {
		if isAlphanumeric(r) || r > unicode.MaxASCII {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "&#%d;", r)
		}
	}
	return "<code>" + b.String() + "</code>"
}

func isPlainWord(s string) bool {
	return s == "32-bit" || !strings.ContainsFunc(s, func(r rune) bool { return !isAlphanumeric(r) })
}

func isAlphanumeric(r rune) bool {
	return '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

func clip(s string) string {
	if runes := []rune(s); len(runes) > maxQuoted {
		return string(runes[:maxQuoted]) + "…"
	}
	return s
}
