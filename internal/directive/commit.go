package directive

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// InheritAt is Inherit for the lines of a git ref. Their paths start at the working directory, as ever.
// A name that is no ref has no lines.
func InheritAt(ctx context.Context, ref string, generate Command, flags *pflag.FlagSet) (place string, err error) {
	found, err := git(ctx, "rev-parse", "--show-prefix", "--verify", "--quiet", "--end-of-options", ref+"^{tree}")
	prefix, tree, _ := strings.Cut(strings.TrimSuffix(found, "\n"), "\n")
	if err != nil || strings.HasPrefix(tree, "^") {
		return "", ctx.Err()
	}
	top, err := os.MkdirTemp("", "clbind")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(top) }()
	if top, err = filepath.Abs(top); err == nil {
		err = copyLines(ctx, tree, top)
	}
	if err != nil {
		return "", fmt.Errorf("reading the //go:generate lines of %s: %w", ref, err)
	}
	generate.commit = &commitCopy{ref: ref, top: top, here: filepath.Join(top, prefix)}
	parse := generate.Parse
	realTop, _ := filepath.Abs(relativePath(prefix, "."))
	generate.Parse = func(args []string) (*pflag.FlagSet, error) {
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], top, realTop) // which $PWD has put there
		}
		return parse(args)
	}
	return Inherit(generate, flags)
}

// RequiresOtherClbind reports whether the go.mod files of a git ref differ from the working tree's in clbind's version.
func RequiresOtherClbind(ctx context.Context, ref string) bool {
	versions := func(tree ...string) string {
		grep := []string{"grep", "-ho", "--no-color", "--no-line-number", "-E", "/clbind v[^ ]+"}
		found, _ := git(ctx, slices.Concat(grep, tree, []string{"--", ":(top,glob)**/go.mod"})...) // it fails if there is none
		return found
	}
	return versions(ref) != versions()
}

// copyLines copies a tree's go.mod files, and its Go files that have lines, into a folder.
// The rules for which lines count are then the same as in the working tree.
func copyLines(ctx context.Context, tree, folder string) error {
	names, err := git(ctx, "grep", "-lz", "--full-name", "--no-color", "-E", "^(//go:generate.*clbind|module)",
		tree, "--", ":(top,glob)**/*.go", ":(top,glob)**/go.mod")
	if exit := new(exec.ExitError); errors.As(err, &exit) && exit.ExitCode() == 1 { // nothing matches
		return nil
	} else if err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for object := range strings.SplitSeq(strings.TrimSuffix(names, "\x00"), "\x00") {
		name := filepath.FromSlash(strings.TrimPrefix(object, tree+":"))
		content, err := git(ctx, "cat-file", "blob", object)
		if err := errors.Join(err, root.MkdirAll(filepath.Dir(name), 0o700), root.WriteFile(name, []byte(content), 0o600)); err != nil {
			return err
		}
	}
	return nil
}

func git(ctx context.Context, args ...string) (string, error) {
	out, err := exec.CommandContext(ctx, "git", args...).Output()
	return string(out), err
}

// commitCopy is a folder that copyLines has filled. A nil one stands for the working tree.
type commitCopy struct {
	ref       string
	top, here string // the copies of the repository's top, and of the working directory
}

// path returns the copy of a path of the working tree.
func (c *commitCopy) path(name string) string {
	if c == nil {
		return name
	}
	return filepath.Join(c.here, relativePath(".", name))
}

// asInWorkingTree takes the name of the copy out of lines that were read there, and out of their error.
func (c *commitCopy) asInWorkingTree(lines []Line, err error) ([]Line, error) {
	if c == nil {
		return lines, err
	}
	atRef := strings.NewReplacer(c.top+string(filepath.Separator), c.ref+":")
	if err != nil {
		return nil, errors.New(atRef.Replace(err.Error()))
	}
	for i, line := range lines {
		lines[i].Place, lines[i].Dir = atRef.Replace(line.Place), relativePath(c.here, line.Dir)
	}
	return lines, nil
}
