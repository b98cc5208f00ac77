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

// inheritFlags fills in the flags that the user left out from the directive for the same package.
func inheritFlags(c console, flags *pflag.FlagSet) error {
	if os.Getenv("GOFILE") != "" { // go generate is running the line itself
		return nil
	}
	start := cmp.Or(givenFlag(flags, "out"), givenFlag(flags, "manifest"))
	found, err := findLines(start, directivesIn, func(d directive) bool { return d.isMeantBy(flags) })
	switch {
	case err != nil:
		return err
	case len(found) > 1:
		return fmt.Errorf("both %s and %s run clbind generate; give the --out or the --manifest of one, or run this in its folder",
			found[0].place, found[1].place)
	case len(found) == 1:
		c.note("using the flags of %s", found[0].place)
		found[0].flags.VisitAll(func(f *pflag.Flag) { err = cmp.Or(err, copyFlag(flags, f)) })
		return err
	}
	// Another package may share a directive's manifest, which must still be made from the headers in the same way.
	manifest := givenFlag(flags, "manifest")
	if manifest == "" {
		return nil
	}
	sharesManifest := func(d directive) bool { return isSamePath(d.options.Manifest, manifest) }
	found, err = findLines(manifest, directivesIn, sharesManifest)
	for _, d := range found {
		for _, name := range []string{"define", "undefine", "exclude"} {
			err = cmp.Or(err, copyFlag(flags, d.flags.Lookup(name)))
		}
	}
	return err
}

// inheritKernelFlags is inheritFlags for clbind kernels.
func inheritKernelFlags(c console, flags *pflag.FlagSet, options *gen.KernelOptions) error {
	sharesFolder := func(line kernelLine) bool { return isSamePath(line.options.Out, options.Out) }
	lines, err := findLines(options.Out, kernelLinesIn, sharesFolder)
	if len(lines) == 0 || err != nil {
		return err
	}
	c.note("using the flags of %s", lines[0].place)
	from := newFlagSet("kernels")
	*kernelFlags(from) = lines[0].options
	from.VisitAll(func(f *pflag.Flag) { err = cmp.Or(err, copyFlag(flags, f)) })
	return err
}

// isMeantBy reports whether a command with these flags is about the directive's package.
func (d directive) isMeantBy(flags *pflag.FlagSet) bool {
	out, manifest, name := givenFlag(flags, "out"), givenFlag(flags, "manifest"), givenFlag(flags, "package")
	switch {
	case out != "":
		return isSamePath(out, d.options.Out)
	case (manifest == "" || isSamePath(manifest, d.options.Manifest)) && (name == "" || name == d.options.Package):
		return true
	default: // the command writes to the folder that has its package's name
		return flags.Lookup("out") != nil && isSamePath(flags.Lookup("package").Value.String(), d.options.Out)
	}
}

func givenFlag(flags *pflag.FlagSet, name string) string {
	if !flags.Changed(name) {
		return ""
	}
	return flags.Lookup(name).Value.String()
}

// copyFlag sets a flag to a directive's value, if the command has that flag and the user left it out.
func copyFlag(to *pflag.FlagSet, from *pflag.Flag) error {
	if to.Lookup(from.Name) == nil || to.Changed(from.Name) || from.Value.String() == from.DefValue {
		return nil
	}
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

// findLines returns the wanted //go:generate lines of the working directory, or else those of its module,
// or else those of the module that holds path.
func findLines[T any](path string, linesIn func(dir string) ([]T, error), isWanted func(T) bool) ([]T, error) {
	findIn := func(dir string) ([]T, error) {
		found, err := linesIn(dir)
		return slices.DeleteFunc(found, func(line T) bool { return !isWanted(line) }), err
	}
	found, err := findIn(".")
	for _, start := range []string{".", path} {
		if root, inModule := moduleRootOf(start); inModule && start != "" && len(found) == 0 && err == nil {
			found, err = findInModule(root, findIn)
		}
	}
	return found, err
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
