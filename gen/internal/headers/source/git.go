package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/textfile"
)

// ErrUnknownRef matches the error for a ref that git cannot resolve. Outside a
// repository, or if git is not installed, that is every ref.
var ErrUnknownRef = errors.New("unknown git ref")

// GitFile returns a file as it is at a ref of the repository that dir is in.
// The path is relative to dir, and links within the repository are followed.
// The error matches fs.ErrNotExist where the ref has no such path.
func GitFile(ctx context.Context, dir, ref, path string) ([]byte, error) {
	at, found, err := gitFind(ctx, dir, ref, path)
	switch {
	case err != nil:
		return nil, err
	case found.kind != blob:
		return nil, fmt.Errorf("%s: not a file", at.shown)
	case found.size > textfile.MaxSize:
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", at.shown, textfile.MaxSize>>20)
	}
	return at.read(ctx, found)
}

// GitIsDir reports whether a path is a folder at a ref. It returns the same errors as GitFile.
func GitIsDir(ctx context.Context, dir, ref, path string) (bool, error) {
	_, found, err := gitFind(ctx, dir, ref, path)
	return found.kind == tree, err
}

// GitHeaders is like Dir, for a folder at a ref. It can also return the errors of GitFile.
func GitHeaders(ctx context.Context, dir, ref, path string) (model.Headers, error) {
	at, found, err := gitFind(ctx, dir, ref, path)
	if err != nil {
		return model.Headers{}, err
	}
	if found.kind != tree {
		return model.Headers{}, fmt.Errorf("%s: not a folder; name the folder that holds cl.h", at.shown)
	}
	for _, sub := range headerFolders {
		if found, err := at.join(sub).join(mainHeader).stat(ctx); err != nil {
			return model.Headers{}, err
		} else if found.kind == blob {
			return at.join(sub).readHeaders(ctx)
		}
	}
	return model.Headers{}, noMainHeader(at.shown)
}

func gitFind(ctx context.Context, dir, ref, path string) (gitPlace, object, error) {
	at, err := resolveGitPlace(ctx, dir, ref, path)
	if err != nil {
		return gitPlace{}, object{}, err
	}
	found, err := at.stat(ctx)
	if err == nil && found.kind == missing {
		err = fmt.Errorf("%s: %w at that ref; name a path that is committed there", at.shown, fs.ErrNotExist)
	}
	return at, found, err
}

func (at gitPlace) readHeaders(ctx context.Context) (model.Headers, error) {
	folder, err := at.stat(ctx)
	if err != nil {
		return model.Headers{}, err
	}
	names, err := at.git(ctx, "", "ls-tree", "-z", "--name-only", "--full-tree", folder.id)
	if err != nil {
		return model.Headers{}, err
	}
	c := newCollector(at.shown)
	for name := range strings.SplitSeq(string(names), "\x00") {
		if err := c.readBlob(ctx, at.join(name), name); err != nil {
			return model.Headers{}, err
		}
	}
	return c.headers, nil
}

func (c *collector) readBlob(ctx context.Context, at gitPlace, name string) error {
	if !isHeader(name) {
		return nil
	}
	found, err := at.stat(ctx)
	switch {
	case err != nil:
		return err
	case found.kind == missing:
		return fmt.Errorf("%s: a link to a file that is not in the repository; commit the header itself", at.shown)
	case found.kind != blob:
		return nil
	}
	if err := c.admit(name, found.size); err != nil {
		return err
	}
	c.headers.Files[name], err = at.read(ctx, found)
	return err
}
