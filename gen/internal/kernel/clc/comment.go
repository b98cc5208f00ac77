package clc

import (
	"math"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/lex"
)

// touches reports whether a run of comments ends on a line or just above it.
func touches(comments []lex.Comment, line int) bool {
	if len(comments) == 0 {
		return false
	}
	last := comments[len(comments)-1]
	return line <= last.Line+strings.Count(last.Text, "\n")+1
}

// commentLines returns the text of comments, without their marks and without the indentation that all lines share.
func commentLines(comments []lex.Comment) []string {
	var all []string
	for _, c := range comments {
		all = append(all, unmarked(strings.ReplaceAll(c.Text, "\r", ""))...)
	}
	all = dedent(all)
	for len(all) > 0 && all[0] == "" {
		all = all[1:]
	}
	for len(all) > 0 && all[len(all)-1] == "" {
		all = all[:len(all)-1]
	}
	return all
}

func unmarked(comment string) []string {
	if line, ok := strings.CutPrefix(comment, "//"); ok {
		return []string{strings.TrimPrefix(strings.TrimLeft(line, "/"), "!")}
	}
	inside := strings.TrimPrefix(strings.Trim(comment[2:len(comment)-2], "*"), "!")
	lines := strings.Split(inside, "\n")
	rest := lines[1:]
	if slices.ContainsFunc(rest, func(line string) bool { return !strings.HasPrefix(strings.TrimSpace(line)+"*", "*") }) {
		return append([]string{strings.TrimSpace(lines[0])}, dedent(rest)...)
	}
	for i, line := range rest { // each starts with a star
		rest[i] = strings.TrimLeft(strings.TrimSpace(line), "*")
	}
	return lines
}

// dedent also empties the lines that only draw a rule.
func dedent(lines []string) []string {
	shared := math.MaxInt
	for i, line := range lines {
		if lines[i] = strings.TrimRight(line, " \t"); strings.Trim(line, " \t*/=-#_~") == "" {
			lines[i] = ""
		} else {
			shared = min(shared, len(line)-len(strings.TrimLeft(line, " \t")))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(shared, len(line)):]
	}
	return lines
}
