package main

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
)

var diffCommand = command{
	name:     "diff",
	operands: []string{"OLD", "NEW"},
	summary:  "show what changed between two versions of the API",
	details: `
OLD and NEW are each a header folder, a release archive, a manifest, or a git REF
or REF:PATH. A REF with no path means the module's manifest at that ref.

Examples:

    clbind diff HEAD spec/opencl.api
    clbind diff spec/CL OpenCL-Headers-2026.05.29.tar.gz --format markdown
    clbind diff origin/main HEAD --fail-on breaking
`,
	setup: func(flags *pflag.FlagSet) action {
		format := formatFlag(flags)
		failOn := choiceFlag(flags, "fail-on", "which changes give exit code 1", "none", "breaking", "any", "used")
		uses := usesFlag(flags, "none, or with --fail-on used the module's")
		manifest := flags.String("manifest", "", "the manifest `FILE` to read at a REF with no path (default: the //go:generate line's, or spec/opencl.api)")
		return func(ctx context.Context, c console, operands []string) (int, error) {
			if *manifest == "" && (!exists(operands[0]) || !exists(operands[1])) {
				if err := inheritFlags(c, flags); err != nil {
					return 0, err
				}
			}
			report, err := gen.Diff(ctx, operands[0], operands[1], gen.DiffOptions{Manifest: *manifest})
			if err != nil {
				return 0, err
			}
			code, err := uses.afterDiff(ctx, c, report, *format, *failOn == "used")
			if err != nil {
				return 0, err
			}
			if *failOn == "any" && report.Changes() > 0 || *failOn == "breaking" && report.Breaking() > 0 {
				code = max(code, exitFindings)
			}
			return code, c.report(report, *format)
		}
	},
}
