package oclgrind

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/internal/text"
)

var (
	placePattern  = regexp.MustCompile(`(?m)^(\t*)At line (\d+) \(column (\d+)\) of (.*):\n(.*)$`)
	kernelPattern = regexp.MustCompile(`\tKernel: +(\S+)`)
	// instancePattern matches what differs between the work-items that have one fault.
	instancePattern = regexp.MustCompile(`0x[0-9a-f]+|\(\d+,\d+,\d+\)|^Index \(\d+\)`)
)

// printReports copies Oclgrind's log, with each fault once, and counts the reports.
func printReports(w io.Writer, log io.Reader, folder notes) (result Result, _ error) {
	seen := map[string]bool{}
	report := ""
	finish := func() {
		if report = strings.Trim(report, "\n"); report == "" {
			return
		}
		result.Reports++
		if fault := instancePattern.ReplaceAllString(report, ""); seen[fault] {
			result.Repeats++
		} else {
			seen[fault] = true
			fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(withUsersLines(report, folder.read(sourceNote))))
		}
		report = ""
	}
	// Oclgrind writes a report at once, and indents all of it but the first line.
	lines := bufio.NewReaderSize(log, 1<<20)
	for {
		line, err := lines.ReadString('\n')
		if !strings.HasPrefix(line, "\t") {
			finish()
		}
		if report += line; lines.Buffered() == 0 {
			finish()
		}
		if errors.Is(err, io.EOF) {
			return result, nil
		} else if err != nil {
			return result, err
		}
	}
}

// withUsersLines gives each place of a report as file:line:column, with the right quote. Oclgrind
// takes the file and the number from #line directives, but quotes that line of the whole source.
func withUsersLines(report string, sources []string) string {
	kernel := ""
	if match := kernelPattern.FindStringSubmatch(report); match != nil {
		kernel = match[1]
	}
	return placePattern.ReplaceAllStringFunc(report, func(place string) string {
		match := placePattern.FindStringSubmatch(place)
		indent, column, file, quote := match[1], match[3], match[4], strings.TrimSpace(match[5])
		line, _ := strconv.Atoi(match[2])
		quotes := linesAt(likelySources(sources, kernel, line, quote), file, line)
		switch {
		case len(quotes) > 0:
			quote = strings.Join(quotes, "\n"+indent+"  or, in another source of this name: ")
		case file != unnamedSource:
			quote = noSource
		}
		return fmt.Sprintf("%s%s:%d:%s: %s", indent, file, line, column, quote)
	})
}

// Oclgrind's own words.
const (
	unnamedSource = "input.cl" // a source with no #line, whose quotes are right
	noSource      = "(source not available)"
)

// likelySources tells apart programs that have files of one name. Oclgrind's quote is from the
// right one. That most likely spells the kernel's name too, unless a macro has made the name.
func likelySources(sources []string, kernel string, line int, quote string) []string {
	quoted := slices.DeleteFunc(slices.Clone(sources), func(source string) bool {
		lines := strings.Split(source, "\n")
		return quote != noSource && (line < 1 || line > len(lines) || strings.TrimSpace(lines[line-1]) != quote)
	})
	lacksKernel := func(source string) bool { return !strings.Contains(source, kernel) }
	if named := slices.DeleteFunc(slices.Clone(quoted), lacksKernel); len(named) > 0 {
		return named
	}
	return quoted
}

// linesAt returns the code that the #line directives of some sources put at a place.
func linesAt(sources []string, wantedFile string, wantedLine int) (found []string) {
	for _, source := range sources {
		file, next := unnamedSource, 1
		for line := range strings.Lines(source) {
			// The directives that clbind inserts share their places with the user's lines.
			if line = strings.TrimSpace(line); file == wantedFile && next == wantedLine && !strings.HasPrefix(line, "#") {
				found = append(found, text.Printable(strings.ReplaceAll(line, "\t", " ")))
			}
			next++
			if strings.HasPrefix(line, "#line ") {
				_, _ = fmt.Sscanf(line, "#line %d %q", &next, &file) // the name may be left out
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}
