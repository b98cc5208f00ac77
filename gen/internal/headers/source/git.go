package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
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
	contents, err := at.read(ctx, []object{found})
	if err != nil {
		return nil, err
	}
	return textfile.Decode(contents[0]), nil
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
		folder := at.join(sub)
		objects, err := folder.stat(ctx, []string{".", mainHeader})
		if err != nil {
			return model.Headers{}, err
		}
		if objects[1].kind == blob {
			return gitReadHeaders(ctx, folder, objects[0])
		}
	}
	return model.Headers{}, noMainHeader(at.shown)
}

func gitFind(ctx context.Context, dir, ref, path string) (gitPlace, object, error) {
	at, err := resolveGitPlace(ctx, dir, ref, path)
	if err != nil {
		return gitPlace{}, object{}, err
	}
	found, err := at.stat(ctx, []string{"."})
	if err != nil {
		return gitPlace{}, object{}, err
	}
	if found[0].kind == missing {
		return gitPlace{}, object{}, fmt.Errorf("%s: %w at that ref; name a path that is committed there", at.shown, fs.ErrNotExist)
	}
	return at, found[0], nil
}

func gitReadHeaders(ctx context.Context, at gitPlace, folder object) (model.Headers, error) {
	names, err := at.list(ctx, folder, isHeader)
	if err != nil {
		return model.Headers{}, err
	}
	objects, err := at.stat(ctx, names)
	if err != nil {
		return model.Headers{}, err
	}
	c := newCollector(at.shown)
	var files []object
	for _, o := range objects {
		switch o.kind {
		case missing:
			return model.Headers{}, fmt.Errorf("%s: a link to a file that is not in the repository; commit the header itself",
				path.Join(at.shown, text.Printable(o.name)))
		case blob:
			if err := c.admit(o.name, o.size); err != nil {
				return model.Headers{}, err
			}
			files = append(files, o)
		}
	}
	contents, err := at.read(ctx, files)
	if err != nil {
		return model.Headers{}, err
	}
	for i, o := range files {
		c.headers.Files[o.name] = textfile.Decode(contents[i])
	}
	return c.headers, nil
}
