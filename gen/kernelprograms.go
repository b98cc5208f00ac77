package gen

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/kernel/clc"
)

// readPrograms reads the programs of one line in parallel. Its error joins those of all the broken ones.
// With that it returns the others, whose names may clash too. The variants of a source follow each other.
func (o KernelOptions) readPrograms() ([]*kernel.Program, error) {
	if err := cmp.Or(o.checkNames(), o.checkPatterns()); err != nil {
		return nil, err
	}
	preludes, sources, err := o.sources()
	if err != nil {
		return nil, err
	}
	variants := o.variants()
	programs := make([]*kernel.Program, len(sources)*len(variants))
	errs := make([]error, len(programs))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range programs {
		readers.Go(func() error {
			programs[i], errs[i] = o.readProgram(preludes, sources[i/len(variants)], variants[i%len(variants)])
			return errs[i]
		})
	}
	if readers.Wait() != nil {
		return slices.DeleteFunc(programs, func(p *kernel.Program) bool { return p == nil }), joinFaults(errs)
	}
	return programs, o.checkMatches(programs)
}

// variants returns one with no name if there are none.
func (o KernelOptions) variants() []KernelVariant {
	if len(o.Variants) == 0 {
		return []KernelVariant{{}}
	}
	return o.Variants
}

func (o KernelOptions) readOptions(preludes, files []string, variant KernelVariant) clc.Options {
	return clc.Options{
		Include: o.Include, Define: slices.Concat(o.Define, variant.Define), Std: o.CLStd,
		Prelude: preludes, Joined: files[1:], Params: o.Params, Export: o.Export,
	}
}

func (o KernelOptions) readProgram(preludes, files []string, variant KernelVariant) (*kernel.Program, error) {
	program, err := clc.Read(files[0], o.readOptions(preludes, files, variant))
	if err != nil && variant.Name != "" {
		return nil, variantError{err, variant.Name}
	} else if err != nil {
		return nil, err
	}
	program.Name, program.Variant, program.Joined = o.Name, variant.Name, files[1:]
	return program, nil
}

// variantError is an error that was met in one variant of a source.
type variantError struct {
	error
	variant string
}

func (e variantError) Unwrap() error { return e.error }

// Error names the variant in the first line, since further lines may show the source.
func (e variantError) Error() string {
	lines := strings.SplitN(e.error.Error(), "\n", 2)
	lines[0] += " (in the variant " + e.variant + ")"
	return strings.Join(lines, "\n")
}

// joinFaults reports a fault once, though every program with the same prelude and every variant may meet it.
func joinFaults(errs []error) error {
	seen := map[string]bool{}
	return errors.Join(slices.DeleteFunc(errs, func(err error) bool {
		if inVariant := (variantError{}); errors.As(err, &inVariant) {
			err = inVariant.error
		}
		isRepeated := seen[fmt.Sprint(err)]
		seen[fmt.Sprint(err)] = true
		return isRepeated
	})...)
}

var validName = regexp.MustCompile(`^[\pL\p{Nd}][\pL\p{Nd}_-]*$`)

// checkNames checks the names of the program and of the variants.
func (o KernelOptions) checkNames() error {
	const noName = "%s %q is no name; start with a letter or a digit, and use only those, _ and -"
	if o.Name != "" && !validName.MatchString(o.Name) {
		return fmt.Errorf(noName, "--name", o.Name)
	}
	for i, variant := range o.Variants {
		if !validName.MatchString(variant.Name) {
			return fmt.Errorf(noName, "--variant", variant.Name)
		}
		if slices.ContainsFunc(o.Variants[:i], func(v KernelVariant) bool { return strings.EqualFold(v.Name, variant.Name) }) {
			return fmt.Errorf("two variants have the name %s; rename one, or join their macros with a comma", variant.Name)
		}
	}
	return nil
}

func (o KernelOptions) checkPatterns() error {
	for _, pattern := range slices.Concat(o.Params, o.Export) {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q is no pattern for --param or --export; write a name, with * for any text", pattern)
		}
	}
	return nil
}

// checkMatches refuses each pattern that has matched nothing in any of the programs.
func (o KernelOptions) checkMatches(programs []*kernel.Program) error {
	var tunables, exported []string
	for _, program := range programs {
		exported = append(exported, program.Exported...)
		for _, t := range program.Tunables {
			tunables = append(tunables, t.Name)
		}
	}
	var errs []error
	check := func(patterns, names []string, format string) {
		for _, pattern := range patterns {
			if !slices.ContainsFunc(names, func(name string) bool { ok, _ := path.Match(pattern, name); return ok }) {
				errs = append(errs, fmt.Errorf(format, pattern, strings.Join(o.Files, " ")))
			}
		}
	}
	check(o.Params, tunables, "--param %q matches no macro of %s that is a number of its own; "+
		"correct it, give the macro a default with -D, or use --variant for a type")
	check(o.Export, exported, "--export %q matches no numeric macro, enum or struct of %s; correct or remove it")
	return errors.Join(errs...)
}

// sources returns the preludes, and the files of each source. Only joined files keep the order in which they
// were given. Other sources are in an order that depends only on their names.
func (o KernelOptions) sources() (preludes []string, sources [][]string, err error) {
	if len(o.Files) == 0 {
		return nil, nil, errors.New("no OpenCL C file is named")
	}
	seen := map[string]bool{}
	if preludes, err = expandPatterns(o.Prelude, seen, "correct --prelude"); err != nil {
		return nil, nil, err
	}
	paths, err := expandPatterns(o.Files, seen,
		"if the package has no kernels any more, delete its line and the files that it generated")
	switch {
	case err != nil:
		return nil, nil, err
	case len(paths) == 0:
		return nil, nil, errors.New("every file is a prelude, so there is no program; name the files that have the kernels too")
	case o.Name != "":
		return preludes, [][]string{paths}, nil
	}
	slices.SortStableFunc(paths, func(a, b string) int {
		return cmp.Or(cmp.Compare(filepath.Base(a), filepath.Base(b)), cmp.Compare(absolutePath(a), absolutePath(b)))
	})
	return preludes, slices.Collect(slices.Chunk(paths, 1)), nil
}

// expandPatterns does for go generate what a shell would. It returns the files that are not yet seen, each once.
func expandPatterns(patterns []string, seen map[string]bool, remedy string) (paths []string, err error) {
	for _, pattern := range patterns {
		matches := []string{pattern}
		if _, err := os.Stat(pattern); err != nil && strings.ContainsAny(pattern, "*?[") {
			matches, _ = filepath.Glob(pattern) // a malformed pattern matches nothing
			isHidden := func(path string) bool { return filepath.Base(path)[0] == '.' }
			matches = slices.DeleteFunc(matches, func(path string) bool { return isHidden(path) && !isHidden(pattern) })
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("%s: no file matches; %s", pattern, remedy)
		}
		for _, path := range matches {
			if key := absolutePath(path); !seen[key] {
				seen[key], paths = true, append(paths, path)
			}
		}
	}
	return paths, nil
}

func absolutePath(path string) string {
	path, _ = filepath.Abs(path)
	return path
}
