package main

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/text"
)

var typesCommand = command{
	name:    "types",
	summary: "print the query types in Khronos's specification as a types file",
	details: `
It also reports where they differ from clbind's own rows, and each row of the
specification that it cannot use. The specification is wrong in a few places, so
read those reports before you pass the output to --types.

Examples:

    clbind types --docs ../OpenCL-Docs
    clbind types --docs ../OpenCL-Docs --headers ../OpenCL-Headers
`,
	setup: func(flags *pflag.FlagSet) action {
		var options gen.TypesOptions
		flags.StringVar(&options.Docs, "docs", "", "the `DIR` that holds a checkout of KhronosGroup/OpenCL-Docs")
		flags.StringVar(&options.Headers, "headers", "", "the `DIR` that holds cl.h, or its parent (default: the names in the embedded manifest)")
		return func(_ context.Context, c console, _ []string) (int, error) {
			result, err := gen.Types(options)
			if err != nil {
				return 0, err
			}
			if err := result.Write(c.stdout); err != nil {
				return 0, err
			}
			printFindings(c, result.Findings)
			c.note("%s; of clbind's own rows, the specification agrees with %d, differs from %d and has no type for %d",
				text.Count(len(result.Types), "type", "types"), result.Agreeing, result.Differing, result.Unlisted)
			return exitFine, nil
		}
	},
}
