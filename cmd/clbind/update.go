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
	summary:  "move the pin, the manifest and the package to other headers",
	details: `
It prints what changed and what is left to do, and on a failure changes nothing.
RELEASE is a Khronos release, or "latest". CLBIND_MIRROR can name a mirror of the
Khronos repository. The headers also go to --headers, if that is given. Flags that
are left out come from the module's //go:generate line, unless that has another
--manifest or --out.

Examples:

    clbind update 2026.05.29
    clbind update ../OpenCL-Headers --format markdown
    clbind update headers.zip --manifest spec/opencl.api --out internal/cl
`,
	setup: func(flags *pflag.FlagSet) action {
		options, format := optionFlags(flags), formatFlag(flags)
		return func(ctx context.Context, c console, operands []string) (int, error) {
			if err := inheritFlags(c, flags); err != nil {
				return 0, err
			}
			result, err := gen.Update(ctx, operands[0], *options, c.download())
			if err != nil {
				return 0, err
			}
			if err := c.report(result.Report, *format); err != nil {
				return 0, err
			}
			if len(result.Findings) > 0 {
				c.note("left to do:")
			}
			return conclude(c, c.note, *options, result), nil
		}
	},
}

var headersCommand = command{
	name:    "headers",
	summary: "get the headers that the manifest pins",
	details: `
It verifies their checksums, and replaces headers from an earlier pin. Any other
headers in the folder are left for generate to pin. Without --headers it takes the
flags of the module's //go:generate line.

Examples:

    clbind headers
    clbind headers --headers spec/CL --manifest spec/opencl.api
    clbind headers --headers old/CL --release 2024.10.24
`,
	setup: func(flags *pflag.FlagSet) action {
		var options gen.FetchOptions
		flags.StringVar(&options.Headers, "headers", "", "the `DIR` to put them in")
		flags.StringVar(&options.Manifest, "manifest", "", "the manifest `FILE` whose pin counts (default: the embedded one)")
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
