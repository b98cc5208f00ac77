package main

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
)

var extensionsCommand = command{
	name:    "extensions",
	summary: "print what extensions depend on, from Khronos's specification",
	details: `
The table also says which extensions were promoted into a version. clbind has it
built in, for the command needs and for the generated doc comments.

Examples:

    clbind extensions --docs ../OpenCL-Docs > spec/extensions.tsv
`,
	setup: func(flags *pflag.FlagSet) action {
		docs := flags.String("docs", "", "the `DIR` that holds a checkout of KhronosGroup/OpenCL-Docs")
		return func(_ context.Context, c console, _ []string) (int, error) {
			return exitFine, gen.WriteExtensions(c.stdout, *docs)
		}
	},
}
