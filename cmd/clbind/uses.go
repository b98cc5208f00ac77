package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/directive"
	"github.com/clbind/clbind/internal/text"
)

// usesValue is the value of --uses: the packages in which to look for changed names, or "none".
type usesValue struct{ patterns }

func (*usesValue) Type() string { return "PACKAGES" }

func usesFlag(flags *pflag.FlagSet, byDefault string) *usesValue {
	s := new(usesValue)
	flags.Var(s, "uses", "list the lines of these packages, such as ./..., that use a changed name (default: "+byDefault+")")
	return s
}

func (s *usesValue) isOff() bool {
	return len(s.patterns) == 0 || slices.Equal(s.patterns, patterns{"none"})
}

// defaultToModule chooses all of the module's packages if the user named none.
func (s *usesValue) defaultToModule() {
	if root, inModule := directive.ModuleRoot("."); inModule && len(s.patterns) == 0 {
		s.patterns = patterns{root + "/..."}
	}
}

func (s *usesValue) options(p printing) gen.UsesOptions {
	options := gen.UsesOptions{Packages: s.patterns}
	if gen.Format(*p.format) == gen.GitHub {
		options.RelativeTo = os.Getenv("GITHUB_WORKSPACE") // an annotation's path starts at the repository's root
	}
	return options
}

const notLoaded = "some of your code could not be loaded; the report says why"

// afterDiff adds the uses to a report. The report is worth printing even after an error.
func (s *usesValue) afterDiff(ctx context.Context, report *gen.Report, p printing, failOnUse bool) error {
	if failOnUse {
		s.defaultToModule()
	}
	switch {
	case s.isOff() && failOnUse:
		return errors.New("--fail-on used has no code to look at: run it in a module, or name packages with --uses")
	case !s.isOff() && !report.FindUses(ctx, s.options(p)):
		return errors.New(notLoaded)
	}
	return nil
}

// afterUpdate adds the uses of the updated package to its report. The update is done
// by then, so code that cannot be loaded does not fail it. Nothing is downloaded unasked.
// It returns what is left to do in the user's code.
func (s *usesValue) afterUpdate(ctx context.Context, result *gen.Result, p printing) (tasks []string) {
	isUnasked := len(s.patterns) == 0
	if s.defaultToModule(); s.isOff() || isUnasked && result.Report.Changes() == 0 {
		return nil
	}
	options := s.options(p)
	options.Binding, options.Offline = result.Out, isUnasked
	if !result.Report.FindUses(ctx, options) {
		tasks = append(tasks, notLoaded)
	}
	if result.Report.BreakingUses() > 0 {
		tasks = append(tasks, breakingUses(result.Report)+"; the report lists the lines")
	}
	return tasks
}

func breakingUses(report *gen.Report) string {
	return "your code has " + text.Count(report.BreakingUses(), "use", "uses") + " that may stop compiling or behave differently"
}
