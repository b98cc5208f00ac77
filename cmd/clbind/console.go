package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/text"
)

// console sends results to stdout and everything else to stderr.
type console struct{ stdout, stderr io.Writer }

func (c console) result(format string, args ...any) {
	printLine(c.stdout, fmt.Sprintf(format, args...))
}

func (c console) note(format string, args ...any) {
	printLine(c.stderr, "clbind: "+fmt.Sprintf(format, args...))
}

// fail prints an error, or each of those that errors.Join made it from. One that starts
// with file:line gets no prefix, so that editors can jump to that line.
func (c console) fail(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && errors.Join(joined.Unwrap()...).Error() == err.Error() {
		for _, err := range joined.Unwrap() {
			c.fail(err)
		}
	} else if regexp.MustCompile(`^.+?:\d+: `).MatchString(err.Error()) {
		printLine(c.stderr, err.Error())
	} else {
		c.note("%v", err)
	}
}

// printLine escapes control characters, which a file's name can hold.
func printLine(w io.Writer, line string) {
	for part := range strings.SplitSeq(line, "\n") {
		fmt.Fprintln(w, text.Printable(part))
	}
}

func (c console) report(report *gen.Report, how printing) error {
	if how.verbose {
		report = report.Verbose()
	}
	format := gen.Format(*how.format)
	if format == gen.Text && isTerminal(c.stdout) && os.Getenv("NO_COLOR") == "" {
		format = gen.ColorText
	}
	return report.Write(c.stdout, format)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// download returns the settings for getting a release. On a terminal they show
// progress on one line, and elsewhere they report only that a download has ended.
func (c console) download() gen.Download {
	live := isTerminal(c.stderr)
	return gen.Download{
		URL:     os.Getenv("CLBIND_MIRROR"),
		DocsURL: os.Getenv("CLBIND_DOCS_MIRROR"),
		Notify:  func(message string) { c.note("%s", message) },
		Progress: func(done, total int64) {
			if live {
				fmt.Fprintf(c.stderr, "clbind: %d KiB\r", done>>10)
			}
			if done == total {
				c.note("downloaded %d KiB", done>>10)
			}
		},
	}
}
