package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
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

// inheritFlags gives the flags that were not set the values of the module's
// directive, if it has one and that is not for another manifest or package.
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
			err = flags.Set(from.Name, from.Value.String())
		}
	})
	return err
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
func moduleRoot() (root string, found bool) {
	dir, _ := os.Getwd()
	for root = "."; !exists(filepath.Join(dir, "go.mod")); dir, root = filepath.Dir(dir), filepath.Join(root, "..") {
		if dir == filepath.Dir(dir) {
			return "", false
		}
	}
	return root, true
}

// findDirectives looks in the working directory, and then in all packages of its module.
func findDirectives() ([]directive, error) {
	found, err := directivesIn(".")
	root, inModule := moduleRoot()
	if len(found) > 0 || err != nil || !inModule {
		return found, err
	}
	err = filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil //nolint:nilerr // a folder that cannot be read holds no package of the module
		}
		if name := entry.Name(); dir != root && (name == "vendor" || name == "testdata" || name[0] == '.' || name[0] == '_' || exists(filepath.Join(dir, "go.mod"))) {
			return filepath.SkipDir
		}
		more, err := directivesIn(dir)
		found = append(found, more...)
		return err
	})
	return found, err
}

func directivesIn(dir string) ([]directive, error) {
	var found []directive
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		if filepath.Ext(file) != ".go" || !entry.Type().IsRegular() {
			continue
		}
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		number := 0
		for line := range strings.Lines(string(source)) {
			number++
			if args, ok := generateArguments(line); ok {
				expandVariables(args, file, number, source)
				d, err := parseDirective(dir, file+":"+strconv.Itoa(number), args)
				if err != nil {
					return nil, err
				}
				found = append(found, d)
			}
		}
	}
	return found, nil
}

func parseDirective(dir, place string, args []string) (directive, error) {
	d := directive{place: place, flags: newFlagSet("generate")}
	d.options = optionFlags(d.flags)
	if err := parseFlags(d.flags, args); err != nil {
		return d, fmt.Errorf("%s: %w", place, err)
	}
	if d.options.Out == "" {
		d.options.Out = d.options.Package
	}
	for _, file := range []*string{&d.options.Headers, &d.options.Manifest, &d.options.Out, &d.options.Types} {
		if *file != "" && !filepath.IsAbs(*file) {
			*file = filepath.Join(dir, *file)
		}
	}
	return d, nil
}

// generateArguments returns what follows "clbind generate" in a //go:generate
// line, split as go generate would.
func generateArguments(line string) ([]string, bool) {
	rest, ok := strings.CutPrefix(line, "//go:generate")
	if !ok {
		return nil, false
	}
	var words []string
	for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
		word := strings.Fields(rest)[0]
		length := len(word)
		if quoted, err := strconv.QuotedPrefix(rest); err == nil && rest[0] == '"' {
			word, _ = strconv.Unquote(quoted)
			length = len(quoted)
		}
		words, rest = append(words, word), rest[length:]
	}
	for i := 1; i < len(words); i++ {
		if program, _, _ := strings.Cut(words[i-1], "@"); path.Base(program) == "clbind" && words[i] == "generate" {
			return words[i+1:], true
		}
	}
	return nil, false
}

// expandVariables gives $NAME the value that it would have under go generate.
func expandVariables(args []string, file string, line int, source []byte) {
	own := map[string]string{"GOFILE": filepath.Base(file), "GOLINE": strconv.Itoa(line), "DOLLAR": "$", "GOOS": runtime.GOOS, "GOARCH": runtime.GOARCH}
	if clause := regexp.MustCompile(`(?m)^package\s+(\w+)`).FindSubmatch(source); clause != nil {
		own["GOPACKAGE"] = string(clause[1])
	}
	for i, arg := range args {
		args[i] = os.Expand(arg, func(name string) string { return cmp.Or(own[name], os.Getenv(name)) })
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
