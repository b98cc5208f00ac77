package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/clbind/clbind/internal/text"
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
	name, id, kind string
	size           int64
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
	out, err := runGit(ctx, dir, "", "rev-parse", "--show-prefix", "--verify", "--quiet", ref+"^{tree}")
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
	at.path, at.shown = path.Join(at.path, sub), ref+":"+path.Join(name, sub)
	return at
}

// stat looks up names below the place, and returns one object for each.
func (at gitPlace) stat(ctx context.Context, names []string) ([]object, error) {
	var input strings.Builder
	for _, name := range names {
		switch full := path.Join(at.path, name); {
		case strings.ContainsAny(full, "\r\n\x00"):
			return nil, fmt.Errorf("%s: %q has a control character; rename it", at.shown, full)
		case full == ".":
			input.WriteString(at.root + "\n")
		default:
			input.WriteString(at.root + ":" + full + "\n")
		}
	}
	out, err := runGit(ctx, at.dir, input.String(), "cat-file", "--batch-check", "--follow-symlinks")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at.shown, err)
	}
	objects := make([]object, len(names))
	for i, name := range names {
		var line []byte
		line, out, _ = bytes.Cut(out, []byte("\n"))
		objects[i].name = name
		fields := strings.Fields(string(line))
		if len(fields) == 0 {
			return nil, fmt.Errorf("%s: git cat-file stopped early", at.shown)
		}
		size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
		switch {
		case err != nil: // "NAME missing"
		case len(fields) == 3:
			objects[i] = object{name: name, id: fields[0], kind: fields[1], size: size}
		default: // a link that git cannot follow; a description of that size comes next
			out = out[min(size+1, int64(len(out))):]
		}
	}
	return objects, nil
}

// list returns the names in a folder that keep accepts.
func (at gitPlace) list(ctx context.Context, folder object, keep func(string) bool) ([]string, error) {
	out, err := runGit(ctx, at.dir, "", "ls-tree", "-z", "--name-only", "--full-tree", folder.id)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at.shown, err)
	}
	var names []string
	for name := range strings.SplitSeq(string(out), "\x00") {
		if keep(name) {
			names = append(names, name)
		}
	}
	return names, nil
}

// read returns the content of each blob.
func (at gitPlace) read(ctx context.Context, blobs []object) ([][]byte, error) {
	var input strings.Builder
	for _, o := range blobs {
		input.WriteString(o.id + "\n")
	}
	out, err := runGit(ctx, at.dir, input.String(), "cat-file", "--batch")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", at.shown, err)
	}
	contents := make([][]byte, len(blobs))
	for i, o := range blobs {
		_, out, _ = bytes.Cut(out, []byte("\n"))
		if int64(len(out)) <= o.size {
			return nil, fmt.Errorf("%s: git cat-file stopped early", at.shown)
		}
		contents[i], out = out[:o.size:o.size], out[o.size+1:]
	}
	return contents, nil
}

func runGit(ctx context.Context, dir, input string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = dir, strings.NewReader(input), time.Second
	out, err := cmd.Output()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return out, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.As(err, &exit):
		return nil, fmt.Errorf("git %s: %s (%w)", args[0], oneLine(exit.Stderr), err)
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("git is not on PATH; install it")
	}
	return nil, errors.New(err.Error()) // not wrapped, or a missing dir would look like a missing file
}
