package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/clbind/clbind/gen"
)

// directive is a //go:generate line that runs clbind generate. It is the one
// place where a module says how its package is made, so other commands read it.
type directive struct {
	place   string // file:line
	flags   *pflag.FlagSet
	options *gen.Options
}

// inheritFlags fills in the flags that the user left out from the module's
// directive. It ignores a directive whose --manifest or --out differs from the user's.
func inheritFlags(c console, flags *pflag.FlagSet) error {
	if os.Getenv("GOFILE") != "" { // go generate is running the line itself
		return nil
	}
	found, err := findDirectives()
	if err != nil {
		return err
	}
	found = slices.DeleteFunc(found, func(d directive) bool {
		return namesAnother(flags, "manifest", d.options.Manifest) || namesAnother(flags, "out", d.options.Out)
	})
	if len(found) == 0 {
		return nil
	}
	if len(found) > 1 {
		return fmt.Errorf("both %s and %s run clbind generate; give --manifest and --out, or run this in the folder of one", found[0].place, found[1].place)
	}
	c.note("using the flags of %s", found[0].place)
	found[0].flags.VisitAll(func(from *pflag.Flag) {
		if to := flags.Lookup(from.Name); to != nil && !to.Changed && from.Value.String() != from.DefValue && err == nil {
			err = copyFlag(flags, from)
		}
	})
	return err
}

// warnOfDirective is for a user who adds one flag to generate, and expects the module's others to stay.
func warnOfDirective(c console) {
	if os.Getenv("GOFILE") != "" {
		return
	}
	if found, _ := findDirectives(); len(found) > 0 {
		c.note("the flags of %s are not used, because you gave others; to change the module's package, edit that line", found[0].place)
	}
}

func copyFlag(to *pflag.FlagSet, from *pflag.Flag) error {
	values := []string{from.Value.String()}
	if list, ok := from.Value.(*repeated); ok {
		values = *list
	}
	for _, value := range values {
		if err := to.Set(from.Name, value); err != nil {
			return err
		}
	}
	return nil
}

func namesAnother(flags *pflag.FlagSet, name, path string) bool {
	if !flags.Changed(name) {
		return false
	}
	given, _ := filepath.Abs(flags.Lookup(name).Value.String())
	path, _ = filepath.Abs(path)
	return given != path
}

// moduleRoot returns the folder of the nearest go.mod, relative to the working directory.
func moduleRoot() (root string, found bool) { return moduleRootOf(".") }

func moduleRootOf(start string) (root string, found bool) {
	dir, _ := filepath.Abs(start)
	for root = start; !exists(filepath.Join(dir, "go.mod")); dir, root = filepath.Dir(dir), filepath.Join(root, "..") {
		if dir == filepath.Dir(dir) {
			return "", false
		}
	}
	return root, true
}

func findDirectives() ([]directive, error) { return findNearest(directivesIn) }

// findNearest looks in the working directory, and then in all packages of its module.
func findNearest[T any](findIn func(dir string) ([]T, error)) ([]T, error) {
	found, err := findIn(".")
	root, inModule := moduleRoot()
	if len(found) > 0 || err != nil || !inModule {
		return found, err
	}
	return findInModule(root, findIn)
}

func findInModule[T any](root string, findIn func(dir string) ([]T, error)) (found []T, err error) {
	err = filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil //nolint:nilerr // a folder that cannot be read holds no package of the module
		}
		if name := entry.Name(); dir != root && (name == "vendor" || name == "testdata" || name[0] == '.' || name[0] == '_' || exists(filepath.Join(dir, "go.mod"))) {
			return filepath.SkipDir
		}
		more, err := findIn(dir)
		found = append(found, more...)
		return err
	})
	return found, err
}

func directivesIn(dir string) ([]directive, error) {
	lines, err := generateLines(dir)
	if err != nil {
		return nil, err
	}
	var found []directive
	for _, line := range lines {
		if args, ok := argumentsOf("generate", line.words); ok {
			d, err := parseDirective(dir, line.place, args)
			if err = cmp.Or(line.err, err); err != nil {
				return nil, fmt.Errorf("%s: %w", line.place, err)
			}
			found = append(found, d)
		}
	}
	return found, nil
}

func parseDirective(dir, place string, args []string) (directive, error) {
	d := directive{place: place, flags: newFlagSet("generate")}
	d.options = optionFlags(d.flags)
	if err := parseFlags(d.flags, args); err != nil {
		return d, err
	}
	d.options.Out = cmp.Or(d.options.Out, d.options.Package)
	for _, file := range []*string{&d.options.Headers, &d.options.Manifest, &d.options.Out, &d.options.Tables, &d.options.Types, &d.options.Docs} {
		if *file != "" && !filepath.IsAbs(*file) {
			*file = filepath.Join(dir, *file)
		}
	}
	return d, nil
}

// argumentsOf returns what follows "clbind COMMAND" in a command line.
func argumentsOf(command string, words []string) ([]string, bool) {
	for i := 1; i < len(words); i++ {
		if program, _, _ := strings.Cut(words[i-1], "@"); path.Base(program) == "clbind" && words[i] == command {
			return words[i+1:], true
		}
	}
	return nil, false
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
