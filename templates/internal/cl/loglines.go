package cl

import (
	"errors"
	"strconv"
	"strings"
)

// withUsersLines makes the logs of a build error name the files and lines that the source's
// #line directives give. Some compilers print their own name for the source, and count all of its lines.
func withUsersLines(err error, source string) error {
	var failed *BuildError
	if !errors.As(err, &failed) {
		return err
	}
	places := placesOf(source)
	for _, whole := range driversSourceNames {
		if strings.Contains(source, `"`+whole+`"`) { // it is the name of one of the user's files
			continue
		}
		for i := range failed.Logs {
			failed.Logs[i].Log = relocate(failed.Logs[i].Log, whole+":", places)
		}
	}
	return err
}

// sourcePlace is a line of a file. The file is empty before the first #line.
type sourcePlace struct {
	file string
	line int
}

// placesOf gives the place of each line of a source, by its number.
func placesOf(source string) []sourcePlace {
	places, next := []sourcePlace{{}}, sourcePlace{}
	for line := range strings.Lines(source) {
		places = append(places, next)
		next.line++
		if operands, isDirective := strings.CutPrefix(line, "#line "); isDirective {
			number, quoted, _ := strings.Cut(strings.TrimSpace(operands), " ")
			if n, err := strconv.Atoi(number); err == nil {
				next.line = n
			}
			if file, err := strconv.Unquote(quoted); err == nil {
				next.file = file
			}
		}
	}
	return places
}

func relocate(log, prefix string, places []sourcePlace) string {
	var b strings.Builder
	for line := range strings.Lines(log) {
		after, isMessage := strings.CutPrefix(line, prefix)
		number, rest, _ := strings.Cut(after, ":")
		if n, _ := strconv.Atoi(number); isMessage && n > 0 && n < len(places) && places[n].file != "" {
			line = places[n].file + ":" + strconv.Itoa(places[n].line) + ":" + rest
		}
		b.WriteString(line)
	}
	return b.String()
}
