package main

import (
	"bufio"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/clbind/clbind/internal/text"
)

// maxNameWidth keeps the few very long names from pushing every value aside.
const maxNameWidth = 48

func writeText(w io.Writer, platforms []platformReport) error {
	out := bufio.NewWriter(w)
	for i, platform := range platforms {
		if i > 0 {
			fmt.Fprintln(out)
		}
		writeReport(out, fmt.Sprintf("Platform %d", i), platform.report)
		switch {
		case platform.listErr != nil:
			fmt.Fprintf(out, "\nDevices of platform %d: error: %s\n", i, text.Printable(cause(platform.listErr).Error()))
		case len(platform.devices) == 0:
			fmt.Fprintf(out, "\nDevices of platform %d: none\n", i)
		}
		for j, device := range platform.devices {
			fmt.Fprintln(out)
			writeReport(out, fmt.Sprintf("Device %d.%d", i, j), device)
		}
	}
	return out.Flush()
}

func writeReport(w io.Writer, heading string, r report) {
	fmt.Fprintln(w, strings.TrimSpace(heading+": "+text.Printable(r.name)))
	width := 0
	for _, a := range r.answers {
		width = max(width, min(len(a.query), maxNameWidth))
	}
	for _, a := range r.answers {
		line := fmt.Sprintf("  %-*s  %s", width, a.query, text.Printable(answerText(a)))
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}

func answerText(a answer) string {
	switch {
	case a.err == nil:
		return valueText(simplify(reflect.ValueOf(a.value)))
	case len(a.raw) > 0:
		return fmt.Sprintf("error: %v; raw: % x", a.err, a.raw)
	default:
		return fmt.Sprintf("error: %v", a.err)
	}
}

func valueText(value any) string {
	var parts []string
	switch value := value.(type) {
	case flagNames:
		if len(value) == 0 {
			return "0"
		}
		return strings.Join(value, " | ")
	case list:
		for _, element := range value {
			parts = append(parts, valueText(element))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case record:
		for _, f := range value {
			parts = append(parts, f.name+": "+valueText(f.value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return fmt.Sprint(value)
	}
}
