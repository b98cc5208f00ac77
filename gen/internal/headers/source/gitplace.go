package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/clbind/clbind/internal/text"
	"github.com/clbind/clbind/internal/textfile"
)

// gitPlace is a path in a resolved revision. Paths reach git on its standard
// input, never as arguments.
type gitPlace struct {
	dir   string // where git runs
	root  string // the id of the revision's tree
	path  string // from the top of the repository
	shown string // REF:PATH, for messages
}

// object is the git object that a name refers to, after following links.
type object struct {
	id, kind string
	size     int64
}

// The kinds of object.
const (
	missing = ""
	blob    = "blob"
	tree    = "tree"
)

func resolveGitPlace(ctx context.Context, dir, ref, name string) (gitPlace, error) {
	if ref == "" || strings.HasPrefix(ref, "-") || strings.HasPrefix(ref, "^") || ref != text.Printable(ref) {
		return gitPlace{}, fmt.Errorf("%w %q; name a branch, a tag or a commit", ErrUnknownRef, ref)
	}
	out, err := gitPlace{dir: dir}.git(ctx, "", "rev-parse", "--show-prefix", "--verify", "--quiet", ref+"^{tree}")
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return gitPlace{}, ctx.Err()
	case errors.As(err, &exit) && exit.ExitCode() == 1:
		return gitPlace{}, fmt.Errorf("%w %q; check its spelling, or fetch it if the clone is shallow", ErrUnknownRef, ref)
	case err != nil:
		return gitPlace{}, fmt.Errorf("%w %q: %w", ErrUnknownRef, ref, err)
	}
	lines := strings.TrimSuffix(string(out), "\n")
	cut := strings.LastIndexByte(lines, '\n')
	prefix, root := lines[:max(cut, 0)], lines[cut+1:]

	if filepath.IsAbs(name) {
		base, err := filepath.Abs(dir)
		if err == nil {
			name, err = filepath.Rel(base, name)
		}
		if err != nil {
			return gitPlace{}, err
		}
	}
	name = path.Clean(filepath.ToSlash(name))
	at := gitPlace{dir: dir, root: root, path: path.Join(prefix, name), shown: ref + ":" + text.Printable(name)}
	if at.path == ".." || strings.HasPrefix(at.path, "../") {
		return gitPlace{}, fmt.Errorf("%s: %w: the path leads outside the repository", at.shown, fs.ErrNotExist)
	}
	return at, nil
}

func (at gitPlace) join(sub string) gitPlace {
	ref, name, _ := strings.Cut(at.shown, ":")
	at.path, at.shown = path.Join(at.path, sub), ref+":"+path.Join(name, text.Printable(sub))
	return at
}

// stat looks the place up.
func (at gitPlace) stat(ctx context.Context) (object, error) {
	if strings.ContainsAny(at.path, "\r\n\x00") {
		return object{}, fmt.Errorf("%s: %q has a control character; rename it", at.shown, at.path)
	}
	name := at.root
	if at.path != "." {
		name += ":" + at.path
	}
	out, err := at.git(ctx, name+"\n", "cat-file", "--batch-check", "--follow-symlinks")
	var found object
	if _, scanErr := fmt.Sscanf(string(out), "%s %s %d\n", &found.id, &found.kind, &found.size); scanErr != nil {
		return object{kind: missing}, err // git says that it is missing, or describes a link that it cannot follow
	}
	return found, err
}

// read returns the decoded text of the blob that is at the place.
func (at gitPlace) read(ctx context.Context, found object) ([]byte, error) {
	data, err := at.git(ctx, "", "cat-file", blob, found.id)
	return textfile.Decode(data), err
}

// git runs git, and explains a failure.
func (at gitPlace) git(ctx context.Context, input string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = at.dir, strings.NewReader(input), time.Second
	out, err := cmd.Output()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return out, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.As(err, &exit):
		return nil, fmt.Errorf("%s: %s (%w)", strings.TrimSpace("git "+args[0]+" "+at.shown), oneLine(exit.Stderr), err)
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("git is not on PATH; install it")
	}
	return nil, errors.New(err.Error()) // not wrapped, or a missing dir would look like a missing file
}
