// Package directive reads the //go:generate lines that run clbind. They are the one place
// where a module says how its code is generated, so commands take their defaults from them.
package directive

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// Command is a command of clbind that a line can run. It has the flags --out and --package.
type Command struct {
	Name  string
	Parse func(args []string) (*pflag.FlagSet, error)

	commit *commitCopy // if set, Nearest looks there and not in the working tree
}

// Line is a //go:generate line that runs a Command.
type Line struct {
	Origin
	Dir   string         // the folder in which it runs
	Flags *pflag.FlagSet // as they are written, so their paths start at Dir
}

// In returns the lines of some folders that run the command.
func (c Command) In(dirs ...string) ([]Line, error) { return c.find(dirs, false) }

// InAnyBuild is like In, and also reads the files that a build constraint excludes.
func (c Command) InAnyBuild(dirs ...string) ([]Line, error) { return c.find(dirs, true) }

func (c Command) find(dirs []string, withExcluded bool) (lines []Line, err error) {
	for _, dir := range dirs {
		calls, err := callsIn(dir, withExcluded)
		if err != nil {
			return nil, err
		}
		for _, call := range calls {
			args, ok := c.arguments(call.words)
			if !ok {
				continue
			}
			flags, err := c.Parse(args)
			if err = cmp.Or(call.err, err); err != nil {
				return nil, fmt.Errorf("%s: %w", call.Place, err)
			}
			lines = append(lines, Line{call.Origin, dir, flags})
		}
	}
	return lines, nil
}

// arguments returns what follows "clbind NAME" in a command line.
func (c Command) arguments(words []string) ([]string, bool) {
	for i := 1; i < len(words); i++ {
		if program, _, _ := strings.Cut(words[i-1], "@"); path.Base(program) == "clbind" && words[i] == c.Name {
			return words[i+1:], true
		}
	}
	return nil, false
}

// Nearest returns the wanted lines of the working directory, or else those of its module,
// or else those of the module that holds path.
func (c Command) Nearest(path string, isWanted func(Line) bool) ([]Line, error) {
	wantedIn := func(dirs ...string) ([]Line, error) {
		lines, err := c.In(dirs...)
		lines, err = c.commit.asInWorkingTree(lines, err)
		return slices.DeleteFunc(lines, func(l Line) bool { return !isWanted(l) }), err
	}
	lines, err := wantedIn(c.commit.path("."))
	for _, start := range []string{".", path} {
		if root, inModule := ModuleRoot(c.commit.path(start)); inModule && start != "" && len(lines) == 0 && err == nil {
			lines, err = wantedIn(Folders(root)...)
		}
	}
	return lines, err
}

// Path turns a path that the line names into one that starts at the working directory.
func (l Line) Path(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(l.Dir, name)
}

// Out returns the folder that the line writes to.
func (l Line) Out() string { return l.Path(cmp.Or(value(l.Flags, "out"), value(l.Flags, "package"))) }

// Value returns what the line gives a flag, or the flag's default.
func (l Line) Value(name string) string { return value(l.Flags, name) }

// WritesTo reports whether the line writes to a folder.
func (l Line) WritesTo(dir string) bool { return IsSamePath(l.Out(), dir) }

// CopyTo gives the line's values to those flags that the user left out. If any are named, it sets only those.
func (l Line) CopyTo(flags *pflag.FlagSet, only ...string) (err error) {
	l.Flags.VisitAll(func(f *pflag.Flag) {
		if flags.Lookup(f.Name) != nil && !flags.Changed(f.Name) && (only == nil || slices.Contains(only, f.Name)) {
			for _, value := range l.values(f) {
				err = cmp.Or(err, flags.Set(f.Name, value))
			}
		}
	})
	return err
}

// values returns what the line gives a flag. A flag holds paths if its help calls the value DIR or FILE.
func (l Line) values(f *pflag.Flag) []string {
	switch {
	case f.Name == "out":
		return []string{l.Out()}
	case !f.Changed:
		return nil
	}
	values := []string{f.Value.String()}
	if list, ok := f.Value.(interface{ GetSlice() []string }); ok {
		values = slices.Clone(list.GetSlice())
	}
	if kind, _ := pflag.UnquoteUsage(f); kind == "DIR" || kind == "FILE" {
		for i := range values {
			values[i] = l.Path(values[i])
		}
	}
	return values
}

func value(flags *pflag.FlagSet, name string) string { return flags.Lookup(name).Value.String() }
