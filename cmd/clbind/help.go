package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

func printOverview(w io.Writer) {
	fmt.Fprint(w, "clbind generates a typed Go package from the OpenCL headers, and keeps it current.\n\n"+
		"Usage:\n\n    clbind COMMAND [arguments]\n\nThe commands are:\n\n")
	for _, cmd := range commands {
		fmt.Fprintf(w, "    %-11s %s\n", cmd.name, cmd.summary)
	}
	fmt.Fprint(w, `
Examples:

    clbind generate --out internal/cl
    clbind kernels nbody.cl
    clbind needs --opencl 1.2
    clbind update 2026.05.29
    clbind diff HEAD spec/opencl.api

The exit code is 0 if all is well, and 2 if the run fails. It is 1 if --check finds
stale output, --strict finds a problem, a diff has changes that --fail-on names, or
a module needs more than it may.

Run 'clbind help COMMAND' for more.
`)
}

func (cmd command) synopsis(flags *pflag.FlagSet) string {
	words := append([]string{"clbind", cmd.name}, cmd.operands...)
	if flags.HasFlags() {
		words = append(words, "[flags]")
	}
	return strings.Join(words, " ")
}

func (cmd command) printHelp(w io.Writer, flags *pflag.FlagSet) {
	fmt.Fprintf(w, "usage: %s\n\n%s%s.\n%s", cmd.synopsis(flags), strings.ToUpper(cmd.summary[:1]), cmd.summary[1:], cmd.details)
	if flags.HasFlags() {
		fmt.Fprintf(w, "\nFlags:\n\n%s", flags.FlagUsages())
	}
}
