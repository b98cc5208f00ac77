package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/text"
)

var generateCommand = command{
	name:    "generate",
	summary: "write the Go package from headers or from a manifest",
	details: `
A manifest is a text file that lists everything the headers declare. If you give
neither --headers nor --manifest, the manifest embedded in clbind is used.

Flags that you leave out come from the module's //go:generate line, unless you
name another package's folder with --out.

Examples:

    clbind generate --out internal/cl
    clbind generate --out internal/cl --opencl 1.2 --extensions 'cl_khr_*,cl_nv_*'
    clbind generate --headers spec/CL --manifest spec/opencl.api --out internal/cl
    clbind generate --check --strict
`,
	setup: func(flags *pflag.FlagSet) action {
		options := optionFlags(flags)
		return func(_ context.Context, c console, _ []string) (int, error) {
			namesOnlyManifest := options.Manifest != "" && options.Headers == ""
			if err := inheritFlags(c, flags); err != nil {
				return 0, err
			}
			if namesOnlyManifest && options.Headers != "" && !exists(options.Headers) {
				c.note("%s does not exist, so the package comes from the manifest", options.Headers)
				options.Headers = ""
			}
			result, err := gen.Generate(*options)
			if err != nil {
				return 0, err
			}
			if result.FromManifest && options.Headers != "" {
				c.note("%s has no headers, so the package comes from the manifest", options.Headers)
			}
			if r := result.Report; r != nil && r.Changes() > 0 && result.Written {
				hint := "`clbind diff HEAD " + options.Manifest + "` shows them"
				if result.NewManifest {
					hint = "it was started from the embedded manifest, whose names it keeps"
				}
				if r.BreakingGo() > 0 {
					hint = fmt.Sprintf("%d can break Go programs; %s", r.BreakingGo(), hint)
				}
				c.note("%s: %s, %d breaking; %s", options.Manifest, text.Count(r.Changes(), "change", "changes"), r.Breaking(), hint)
			}
			for _, t := range result.NewTypes {
				if t.Source == gen.FromPromotion || t.Source == gen.FromSpecification { // with no manifest, rows are new in every run
					c.note("%s", t)
				}
			}
			return conclude(c, c.result, *options, result), nil
		}
	},
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// conclude prints the findings and the summary of a run, and gives its exit code.
func conclude(c console, summarize func(string, ...any), options gen.Options, result *gen.Result) int {
	printFindings(c, result.Findings)
	if result.NewManifest && result.Written && result.Retired > 0 {
		c.note("%s starts with %s from the embedded manifest; if no program of yours needs them, delete it and run this again with --fresh",
			options.Manifest, text.Count(result.Retired, "retired name", "retired names"))
	}
	for _, file := range result.Files {
		if options.Check {
			summarize("%s", describeStale(file))
		}
	}
	summarize("%s: %s, %s and %s of %s; %s", result.Out, text.Count(result.Constants, "constant", "constants"),
		text.Count(result.Queries, "query", "queries"), text.Count(result.Functions, "function", "functions"), describeRelease(result.Release),
		describeState(result.Files, result.Written))
	return max(failIfStale(c, options.Check, result.Files), failIfStrict(c, options.Strict, result.Findings))
}

func printFindings(c console, findings []gen.Finding) {
	for _, finding := range findings {
		printLine(c.stderr, finding.String())
	}
}

func describeState(files []gen.FileChange, areWritten bool) string {
	switch count := text.Count(len(files), "file", "files"); {
	case len(files) == 0:
		return "up to date"
	case areWritten:
		return count + " changed"
	default:
		return count + " stale"
	}
}

func failIfStale(c console, isCheck bool, files []gen.FileChange) int {
	if !isCheck || len(files) == 0 {
		return exitFine
	}
	c.note("run `go generate ./...`, or this command without --check")
	return exitFindings
}

func failIfStrict(c console, isStrict bool, findings []gen.Finding) int {
	var names []string
	for _, finding := range findings {
		if finding.Strict {
			names = append(names, finding.Name)
		}
	}
	if !isStrict || len(names) == 0 {
		return exitFine
	}
	c.note("--strict: %s; nothing was written because of %.200s", text.Count(len(names), "finding", "findings"), strings.Join(names, ", "))
	return exitFindings
}

func describeStale(file gen.FileChange) string {
	if file.Detail == "" {
		return fmt.Sprintf("%s: would be %s", file.Path, file.Action)
	}
	return fmt.Sprintf("%s: would be %s: %s", file.Path, file.Action, file.Detail)
}

func describeRelease(release string) string {
	if release == "unreleased" {
		return "unreleased headers"
	}
	return "release " + release
}
