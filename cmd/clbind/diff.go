package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/text"
)

var diffCommand = command{
	name:     "diff",
	operands: []string{"OLD", "NEW"},
	summary:  "show what changed between two versions of the API",
	details: `
OLD and NEW are each a header folder, a release archive, a manifest, a git REF or
REF:PATH, or a Khronos release such as 2026.05.29 or "latest". A REF with no path
means the module's manifest at that ref. A path or a ref wins over a release.

The changes are judged by the package that the flags give. Flags that you leave
out come from the module's //go:generate line, if there is one.

Examples:

    clbind diff 2025.06.13 2026.05.29
    clbind diff HEAD spec/opencl.api
    clbind diff spec/CL OpenCL-Headers-2026.05.29.tar.gz --format markdown
    clbind diff origin/main HEAD --fail-on breaking
    clbind diff spec/opencl.api latest --uses ./... --fail-on used
`,
	setup: func(flags *pflag.FlagSet) action {
		format := formatFlag(flags)
		failOn := choiceFlag(flags, "fail-on", "which changes give exit code 1", "none", "breaking", "any", "used")
		uses := usesFlag(flags, "none, or with --fail-on used the module's")
		manifest := flags.String("manifest", "", "the manifest `FILE` to read at a REF with no path (default: the //go:generate line's, or spec/opencl.api)")
		options := packageFlags(flags)
		return func(ctx context.Context, c console, operands []string) (int, error) {
			if err := inheritFlags(c, flags); err != nil {
				// A ref needs the line to find the manifest, and a check of the user's code needs it to know the package.
				if *failOn == "used" || *manifest == "" && (!exists(operands[0]) || !exists(operands[1])) {
					return 0, err
				}
				c.note("no //go:generate line's flags are used: %v", err)
			}
			download := c.download()
			report, err := gen.Diff(ctx, operands[0], operands[1], gen.DiffOptions{Manifest: *manifest, Package: options, Download: &download})
			if err != nil {
				return 0, err
			}
			searchErr := uses.afterDiff(ctx, report, *format, *failOn == "used")
			if err := cmp.Or(c.report(report, *format), searchErr); err != nil {
				return 0, err
			}
			if reason := whyFailed(report, *failOn); reason != "" {
				c.note("failing because of --fail-on %s: %s", *failOn, reason)
				return exitFindings, nil
			}
			return exitFine, nil
		}
	},
}

// whyFailed says what makes a report fail under --fail-on. It is empty if the report passes.
func whyFailed(report *gen.Report, failOn string) string {
	switch {
	case failOn == "any" && report.Changes() > 0:
		return "the diff has " + text.Count(report.Changes(), "change", "changes")
	case failOn == "breaking" && report.Breaking() > 0:
		return fmt.Sprintf("%s the C API (changes that can break Go programs: %d)", text.Count(report.Breaking(), "change breaks", "changes break"), report.BreakingGo())
	case failOn == "breaking" && report.BreakingGo() > 0:
		return text.Count(report.BreakingGo(), "change", "changes") + " can break Go programs"
	case failOn == "used" && report.BreakingUses() > 0:
		return breakingUses(report)
	}
	return ""
}
