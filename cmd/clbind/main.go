// Command clbind generates a typed Go package from the OpenCL headers, keeps it
// current, and reports what a header update changes. Run "clbind help" for its
// commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/internal/text"
)

// The exit codes.
const (
	exitFine     = 0
	exitFindings = 1 // stale output, a --strict finding, changes that --fail-on names, or needs that are not met
	exitFailure  = 2
)

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300) // a run keeps so little that the usual pace would collect every few milliseconds
	}
	os.Exit(run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}

// command is a subcommand. Its setup declares the flags, and returns what runs once they are parsed.
type command struct {
	name       string
	operands   []string
	isVariadic bool // it takes any number of operands
	summary    string
	details    string
	setup      func(flags *pflag.FlagSet) action
}

type action func(ctx context.Context, c console, operands []string) (exitCode int, err error)

var commands = []command{
	generateCommand, kernelsCommand, needsCommand, diffCommand, updateCommand,
	headersCommand, typesCommand, extensionsCommand, oclgrindCommand, versionCommand,
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c := console{stdout, stderr}
	code, err := dispatch(ctx, c, args)
	if err != nil {
		c.fail(err)
		return exitFailure
	}
	return code
}

func dispatch(ctx context.Context, c console, args []string) (int, error) {
	if len(args) == 0 {
		printOverview(c.stderr)
		return exitFailure, nil
	}
	name, args := args[0], args[1:]
	switch name {
	case "--version":
		name = "version"
	case "help", "--help", "-h":
		if len(args) == 0 || args[0] == "help" {
			printOverview(c.stdout)
			return exitFine, nil
		}
		name, args = args[0], []string{"--help"}
	}
	names := []string{"help"}
	for _, cmd := range commands {
		if names = append(names, cmd.name); cmd.name == name {
			return cmd.run(ctx, c, args)
		}
	}
	return 0, fmt.Errorf("unknown command %q%s\nRun 'clbind help' for usage", name, text.Suggest(name, names))
}

func (cmd command) run(ctx context.Context, c console, args []string) (int, error) {
	flags := newFlagSet(cmd.name)
	act := cmd.setup(flags)
	err := parseFlags(flags, args)
	switch {
	case errors.Is(err, pflag.ErrHelp):
		cmd.printHelp(c.stdout, flags)
		return exitFine, nil
	case err == nil && flags.NArg() != len(cmd.operands) && !cmd.isVariadic:
		err = fmt.Errorf("usage: %s", cmd.synopsis(flags))
	}
	if err != nil {
		return 0, fmt.Errorf("%w\nRun 'clbind help %s' for usage", err, cmd.name)
	}
	return act(ctx, c, flags.Args())
}

var versionCommand = command{
	name:    "version",
	summary: "print clbind's version",
	setup: func(*pflag.FlagSet) action {
		return func(_ context.Context, c console, _ []string) (int, error) {
			version, goVersion := "(unknown)", ""
			if info, ok := debug.ReadBuildInfo(); ok {
				version, goVersion = info.Main.Version, info.GoVersion
			}
			c.result("clbind %s %s", version, goVersion)
			return exitFine, nil
		}
	},
}
