package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/directive"
	"github.com/clbind/clbind/internal/text"
)

func newFlagSet(name string) *pflag.FlagSet {
	flags := pflag.NewFlagSet(name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	return flags
}

// parseFlags parses args, and suggests a known flag in place of an unknown one. It
// also suggests --check for -check, since Go's own tools accept a single dash.
func parseFlags(flags *pflag.FlagSet, args []string) error {
	var known []string
	flags.VisitAll(func(f *pflag.Flag) { known = append(known, "--"+f.Name) })
	for _, arg := range args {
		if name, _, _ := strings.Cut(arg, "="); slices.Contains(known, "-"+name) {
			return fmt.Errorf("unknown flag: %s; did you mean -%[1]s?", name)
		}
	}
	err := flags.Parse(args)
	if unknown := new(pflag.NotExistError); errors.As(err, &unknown) {
		return fmt.Errorf("%w%s", err, text.Suggest("--"+unknown.GetSpecifiedName(), known))
	}
	return err
}

// The commands that a //go:generate line can run.
var generateLines, kernelLines = linesOf("generate", optionFlags), linesOf("kernels", kernelFlags)

func linesOf[Options any](name string, declare func(*pflag.FlagSet) Options) directive.Command {
	return directive.Command{Name: name, Parse: func(args []string) (*pflag.FlagSet, error) {
		flags := newFlagSet(name)
		declare(flags)
		return flags, parseFlags(flags, args)
	}}
}

// isUnderGoGenerate reports whether this run is itself a //go:generate line.
func isUnderGoGenerate() bool { return os.Getenv("GOFILE") != "" }

// inheritFlags fills in the flags that the user left out from the module's generate line.
func inheritFlags(c console, flags *pflag.FlagSet) error {
	if isUnderGoGenerate() {
		return nil
	}
	place, err := directive.Inherit(generateLines, flags)
	if place != "" {
		c.note("using the flags of %s", place)
	}
	return err
}

// choice is a flag that takes one of a few words. The first is its default.
type choice struct {
	value string
	words []string
}

func choiceFlag(flags *pflag.FlagSet, name, usage string, words ...string) *string {
	c := &choice{value: words[0], words: words}
	flags.Var(c, name, usage)
	return &c.value
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("it must be one of %s%s", strings.Join(c.words, ", "), text.Suggest(word, c.words))
	}
	c.value = word
	return nil
}

// printing says how to print a report.
type printing struct {
	format  *string
	verbose bool
}

func formatFlag(flags *pflag.FlagSet) *printing {
	p := new(printing)
	p.format = choiceFlag(flags, "format", "how to print the changes",
		string(gen.Text), string(gen.Markdown), string(gen.JSON), string(gen.GitHub))
	flags.BoolVar(&p.verbose, "verbose", false, "list every change and every Go name, instead of counts")
	return p
}

// packageFlags declares those flags of generate that decide what the package has.
func packageFlags(flags *pflag.FlagSet) *gen.Options {
	all := newFlagSet("generate")
	options := optionFlags(all)
	for _, name := range []string{"define", "undefine", "exclude", "opencl", "extensions", "beta", "tables", "types", "docs"} {
		flags.AddFlag(all.Lookup(name))
	}
	return options
}

// optionFlags declares the flags of generate, which update and a //go:generate line share.
func optionFlags(flags *pflag.FlagSet) *gen.Options {
	o := new(gen.Options)
	flags.StringVar(&o.Headers, "headers", "", "the `DIR` that holds cl.h, or its parent")
	flags.BoolVar(&o.AllowMissingHeaders, "allow-missing-headers", false, "use the manifest if --headers has no cl.h (ignored with --strict)")
	flags.StringVar(&o.Manifest, "manifest", "", "the manifest `FILE`; with --headers it is updated, and otherwise the package is made from it")
	flags.BoolVar(&o.Fresh, "fresh", false, "keep no old names in a new manifest; it does nothing once the manifest exists")
	flags.VarP((*repeated)(&o.Define), "define", "D", "read the headers with the macro `NAME[=VALUE]`")
	flags.VarP((*repeated)(&o.Undefine), "undefine", "U", "read the headers without the macro `NAME`")
	flags.Var((*repeated)(&o.Exclude), "exclude", "do not read the header files that match `GLOB`")
	flags.StringVar(&o.Out, "out", "", "the `DIR` to write the package to (default: the package's name)")
	flags.StringVar(&o.Package, "package", "cl", "the package's `NAME`")
	flags.StringVar(&o.OpenCL, "opencl", "", "the highest OpenCL `VERSION` to include, such as 1.2 (default: all)")
	flags.Var((*patterns)(&o.Extensions), "extensions", "the extensions to include, as comma-separated `GLOBS`, or none (default: all)")
	flags.BoolVar(&o.Beta, "beta", false, "include beta extensions")
	flags.StringVar(&o.Tables, "tables", "", "a `DIR` of tables whose rows win over the built-in ones")
	flags.StringVar(&o.Types, "types", "", "a `FILE` of query types to add or override")
	flags.StringVar(&o.Docs, "docs", "", "a `DIR` with a checkout of KhronosGroup/OpenCL-Docs, to type the queries that have no row")
	flags.BoolVar(&o.Check, "check", false, "write nothing, show what is stale, and exit 1 if anything is")
	flags.BoolVar(&o.Strict, "strict", false, "write nothing and exit 1 on an untyped query or a skipped declaration")
	return o
}

// repeated is the value of a flag that may be given many times.
type repeated []string

func (r *repeated) String() string     { return strings.Join(*r, " ") }
func (r *repeated) Type() string       { return "stringArray" }
func (r *repeated) GetSlice() []string { return *r }

func (r *repeated) Set(value string) error {
	*r = append(*r, directive.Unquote(value))
	return nil
}

// patterns is the value of --extensions. An empty value means no extensions.
type patterns []string

func (p *patterns) String() string { return strings.Join(*p, ",") }
func (p *patterns) Type() string   { return "GLOBS" }

func (p *patterns) Set(list string) error {
	*p = append(*p, strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' || r == '\'' })...)
	if len(*p) == 0 {
		*p = patterns{"none"}
	}
	return nil
}
