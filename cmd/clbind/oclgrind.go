package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/internal/oclgrind"
	"github.com/clbind/clbind/internal/text"
)

var oclgrindCommand = command{
	name:       "oclgrind",
	operands:   []string{"PROGRAM", "[ARGUMENTS]"},
	isVariadic: true,
	summary:    "run a program on the Oclgrind simulator, and fail if a kernel has a fault",
	details: `
It finds invalid accesses to memory, data races and divergent barriers, in child
processes too. CLBIND_DEVICE and CLBIND_LIBRARY are cleared for the program.

If the program fails, the exit code is its own. Otherwise it is 1 if Oclgrind
reports anything, and 2 if the program chose another library or device.

Examples:

    clbind oclgrind ./nbody -steps 2
    go test -exec 'go tool clbind oclgrind' ./...
`,
	setup: func(flags *pflag.FlagSet) action {
		flags.SetInterspersed(false) // the flags after PROGRAM are its own
		return func(_ context.Context, c console, operands []string) (int, error) {
			if len(operands) == 0 {
				return 0, errors.New("usage: clbind oclgrind PROGRAM [ARGUMENTS]")
			}
			result, err := oclgrind.Run(operands, os.Stdin, c.stdout, c.stderr)
			code := exitFine
			if result.Signal != nil {
				c.note("%s ended with the signal %q", operands[0], result.Signal)
			}
			for _, reason := range result.Unchecked {
				code = exitFailure
				c.note("Oclgrind could not check %s: %s", operands[0], reason)
			}
			if result.Reports > 0 {
				code = exitFindings
				c.note("failing because Oclgrind made %s (repeats left out: %d)",
					text.Count(result.Reports, "report", "reports"), result.Repeats)
			}
			return cmp.Or(result.ExitCode, code), err
		}
	},
}
