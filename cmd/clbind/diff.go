package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/directive"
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
out come from the module's //go:generate line, if there is one. A REF is judged by
its own line, and by its own --types and --tables files.

Under --fail-on used, a break passes once the package is regenerated and the code
compiles with it. A change of behavior passes only if --accept names it.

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
		accepted := flags.StringSlice("accept", nil, "pass the change of behavior to `C_NAME`, which you have reviewed")
		sideFlags(flags)
		return func(ctx context.Context, c console, operands []string) (int, error) {
			older, newer, err := packagesOf(ctx, c, operands, flags, *failOn == "used")
			if err != nil {
				return 0, err
			}
			download := c.download()
			report, err := gen.Diff(ctx, operands[0], operands[1], gen.DiffOptions{OldPackage: older, NewPackage: newer, Download: &download})
			if err != nil {
				return 0, err
			}
			for _, name := range *accepted {
				// This is no error, as the flag may outlive its change. A misspelled name still leaves the change to fail.
				if !report.Accept(name) {
					c.note("--accept %s does nothing: no change of behavior has this C name", name)
				}
			}
			searchErr := uses.afterDiff(ctx, report, *format, *failOn == "used")
			if err := cmp.Or(c.report(report, *format), searchErr); err != nil {
				return 0, err
			}
			if reason := whyFailed(report.Unaccepted(), *failOn); reason != "" {
				c.note("failing because of --fail-on %s: %s", *failOn, reason)
				return exitFindings, nil
			}
			return exitFine, nil
		}
	},
}

// sideFlags declares the flags that say which package one side of a diff stands for.
func sideFlags(flags *pflag.FlagSet) *gen.Options {
	options := packageFlags(flags)
	flags.StringVar(&options.Manifest, "manifest", "",
		"the manifest `FILE` to read at a REF with no path (default: the //go:generate line's, or spec/opencl.api)")
	return options
}

// packagesOf gives each operand the user's flags, and then those of its own //go:generate line.
// An operand that is no commit, or a commit that has no line, gets those of the working tree's.
func packagesOf(ctx context.Context, c console, operands []string, given *pflag.FlagSet, needsLine bool) (older, newer *gen.Options, err error) {
	// A ref needs the line to find the manifest, and a check of the user's code needs it to know the package.
	needsLine = needsLine || !given.Changed("manifest") && (!exists(operands[0]) || !exists(operands[1]))
	var sides [2]*gen.Options
	var ofWorkingTree *gen.Options
	for i, operand := range operands {
		flags := newFlagSet("diff")
		sides[i] = sideFlags(flags)
		if err := (directive.Line{Flags: given}).CopyTo(flags); err != nil {
			return nil, nil, err
		}
		isDone, err := inheritFromCommit(ctx, c, operand, flags, sides[i])
		if !isDone && ofWorkingTree != nil {
			sides[i] = ofWorkingTree
		} else if !isDone {
			ofWorkingTree, err = sides[i], inheritFlags(c, flags)
		}
		if err != nil && needsLine {
			return nil, nil, err
		} else if err != nil {
			c.note("no //go:generate line's flags are used: %v", err)
		}
	}
	return sides[0], sides[1], nil
}

// inheritFromCommit is inheritFlags for an operand that may be a commit. It is done if that has a line, good or bad.
func inheritFromCommit(ctx context.Context, c console, operand string, flags *pflag.FlagSet, side *gen.Options) (isDone bool, _ error) {
	if exists(operand) || isUnderGoGenerate() {
		return false, nil
	}
	ref, _, _ := strings.Cut(operand, ":")
	all := newFlagSet("diff")
	if all.AddFlagSet(flags); !flags.Changed("manifest") { // these say what a line with no manifest reads
		all.StringVar(&side.Out, "out", "", "`DIR`")
		all.StringVar(&side.Headers, "headers", "", "`DIR`")
	}
	place, err := directive.InheritAt(ctx, ref, generateLines, all)
	if place != "" {
		c.note("using the flags of %s", place)
	}
	if place != "" && operand == ref && side.Manifest+side.Headers == "" && directive.RequiresOtherClbind(ctx, ref) {
		c.note("%s requires another clbind than the working tree, so only a manifest can tell its headers", ref)
		side.Out = ""
	}
	return place != "" || err != nil, err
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
