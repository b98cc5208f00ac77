package needs

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/changes/report"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// JSON writes the report for tools.
func (r Report) JSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// Text writes the report for a terminal: the lines under what they need, the result, and then the devices.
func (r Report) Text(w io.Writer) error {
	var b strings.Builder
	printf := func(format string, args ...any) { b.WriteString(text.Printable(fmt.Sprintf(format, args...)) + "\n") }
	for i, line := range r.Lines {
		if i == 0 || line.Origin != r.Lines[i-1].Origin {
			printf("%s", model.Origin(line.Origin))
		}
		printf("  %s:%d: %s%s%s", line.File, line.Line, line.Name, line.state(), line.offer())
	}
	if len(r.Lines) > 0 {
		printf("")
	}
	printf("%s", r.summary())
	for _, device := range r.Devices {
		printf("")
		printf("%s", device.summary())
		for _, line := range device.Lacks {
			printf("  %s:%d: %s", line.File, line.Line, line.sentence())
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// GitHub writes workflow annotations. A line is an error if it fails the check, and otherwise a notice.
// GitHub shows only the first few of each level, so the summaries come first.
func (r Report) GitHub(w io.Writer) error {
	var b strings.Builder
	annotate := func(level string, line Line, title string) {
		report.Annotate(&b, level, model.Pos{File: line.File, Line: line.Line}, title, line.sentence()+".")
	}
	report.Annotate(&b, "notice", model.Pos{}, "OpenCL needs", r.summary())
	for _, device := range r.Devices {
		report.Annotate(&b, "notice", model.Pos{}, "OpenCL device", device.summary())
	}
	for _, line := range r.Lines {
		if line.Exceeds {
			annotate("error", line, "More than the module may need")
		} else if !line.Optional {
			annotate("notice", line, model.Origin(line.Origin).String())
		}
	}
	if r.LacksDevice() {
		for _, device := range r.Devices {
			for _, line := range device.Lacks {
				annotate("error", line, "More than "+device.Name+" has")
			}
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (r Report) summary() string {
	return "The module needs " + listOf(append([]string{model.Origin(r.OpenCL).String()}, r.Extensions...)) + "."
}

func (f Fit) summary() string {
	device := fmt.Sprintf("%s (%s, OpenCL %s)", f.Name, f.Platform, f.OpenCL)
	if len(f.Lacks) == 0 {
		return device + " will do."
	}
	var lacking []string
	for _, line := range f.Lacks {
		lacking = append(lacking, model.Origin(line.Origin).String())
	}
	return device + " lacks " + listOf(slices.Compact(lacking)) + "."
}

func (l Line) state() string {
	switch {
	case l.Exceeds:
		return " (not allowed)"
	case l.Optional:
		return " (optional)"
	default:
		return ""
	}
}

func (l Line) sentence() string {
	return l.Name + " needs " + model.Origin(l.Origin).String() + l.offer()
}

func (l Line) offer() string {
	var twins []string
	for _, twin := range l.Twins {
		twins = append(twins, fmt.Sprintf("%s (%s)", twin.Name, model.Origin(twin.Origin)))
	}
	if len(twins) == 0 || l.Optional {
		return ""
	}
	return "; older drivers may have " + strings.Join(twins, " or ")
}

// listOf joins one word or more, as in "a, b and c".
func listOf(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
