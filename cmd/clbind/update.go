package main

import (
	"context"
	"errors"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
)

var updateCommand = command{
	name:     "update",
	operands: []string{"RELEASE|DIR|ARCHIVE"},
	summary:  "update the package, its manifest and its pin to other headers",
	details: `
It prints what changed, which lines of your module use a changed name, and what is
left to do. If it fails, it changes nothing.

RELEASE is a Khronos release, or "latest". To download it from a mirror of the
Khronos repository, set CLBIND_MIRROR. If --headers names a folder, the new
headers are also copied there.

If a release has a new query with no type, and you give no --docs, the update
downloads Khronos's specification to look the type up. CLBIND_DOCS_MIRROR names a
mirror of that repository. If only CLBIND_MIRROR is set, it is not downloaded.

Flags that you leave out come from the module's //go:generate line, unless that
line has a different --manifest or --out than you give.

Examples:

    clbind update 2026.05.29
    clbind update ../OpenCL-Headers --format markdown
    clbind update headers.zip --manifest spec/opencl.api --out internal/cl
`,
	setup: func(flags *pflag.FlagSet) action {
		options, format := optionFlags(flags), formatFlag(flags)
		uses := usesFlag(flags, "the module's; none turns it off")
		return func(ctx context.Context, c console, operands []string) (int, error) {
			if err := inheritFlags(c, flags); err != nil {
				return 0, err
			}
			result, err := gen.Update(ctx, operands[0], *options, c.download())
			if err != nil {
				return 0, err
			}
			tasks := uses.afterUpdate(ctx, result, *format)
			if err := c.report(result.Report, *format); err != nil {
				return 0, err
			}
			if len(tasks)+len(result.Findings) > 0 {
				c.note("left to do:") // workflows look for this line
			} else {
				c.note("the update needs no work by hand")
			}
			for _, task := range tasks {
				printLine(c.stderr, task)
			}
			return conclude(c, c.note, *options, result), nil
		}
	},
}

var headersCommand = command{
	name:    "headers",
	summary: "download the headers that the manifest was made from",
	details: `
The pin, a file beside the manifest, names the release. The download's checksums
are verified. If the folder holds headers that were pinned earlier, they are
replaced. If it holds any other headers, they stay, and the next generate pins them.

Without --headers, the flags come from the module's //go:generate line.

Examples:

    clbind headers
    clbind headers --headers spec/CL --manifest spec/opencl.api
    clbind headers --headers old/CL --release 2024.10.24
`,
	setup: func(flags *pflag.FlagSet) action {
		var options gen.FetchOptions
		flags.StringVar(&options.Headers, "headers", "", "the `DIR` to put them in")
		flags.StringVar(&options.Manifest, "manifest", "", "the manifest `FILE` whose pin names the release (default: the embedded one)")
		flags.StringVar(&options.Release, "release", "", "a `RELEASE` to get instead of the pinned one")
		return func(ctx context.Context, c console, _ []string) (int, error) {
			if options.Headers == "" {
				if err := inheritFlags(c, flags); err != nil {
					return 0, err
				}
			}
			if options.Headers == "" {
				return 0, errors.New("no folder to put the headers in: give --headers")
			}
			release, fetched, err := gen.FetchHeaders(ctx, options, c.download())
			if err != nil {
				return 0, err
			}
			verb := "already has"
			if fetched {
				verb = "now has"
			}
			c.result("%s %s %s", options.Headers, verb, describeRelease(release))
			return exitFine, nil
		}
	},
}
