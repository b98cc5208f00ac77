package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
	"github.com/clbind/clbind/internal/textfile"
)

// Dir reads every .h file beside cl.h, which is in path, path/CL or
// path/include/CL. The error matches ErrNoHeaders where there is no cl.h, and
// ErrUnfinished where a killed run has left a mix of headers.
func Dir(path string) (model.Headers, error) {
	dir, err := findHeaderFolder(path)
	if err != nil {
		return model.Headers{}, err
	}
	if err := CheckFinished(filepath.Join(dir, UnfinishedName), nil); err != nil {
		return model.Headers{}, err
	}
	headers, err := Loose(dir)
	if _, ok := headers.Files[mainHeader]; err == nil && !ok {
		return model.Headers{}, noMainHeader(path)
	}
	return headers, err
}

// Folder returns the folder that Dir reads, or path itself where there is no cl.h yet.
func Folder(path string) string {
	if dir, err := findHeaderFolder(path); err == nil {
		return dir
	}
	return path
}

// Loose reads the .h files of one folder, which need not hold cl.h, or exist.
func Loose(dir string) (model.Headers, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return model.Headers{}, textfile.Error(dir, err)
	}
	c := newCollector(dir)
	for _, entry := range entries {
		if isHeader(entry.Name()) {
			if err := c.readFile(entry.Name()); err != nil {
				return model.Headers{}, err
			}
		}
	}
	return c.headers, nil
}

func findHeaderFolder(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s: %w: the folder does not exist; name the one that holds cl.h", path, ErrNoHeaders)
	case err != nil:
		return "", textfile.Error(path, err)
	case !info.IsDir():
		return "", fmt.Errorf("%s: not a folder; name the folder that holds cl.h", path)
	}
	for _, sub := range headerFolders {
		dir := filepath.Join(path, sub)
		_, err := os.Lstat(filepath.Join(dir, mainHeader))
		if err == nil {
			return dir, nil
		}
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			return "", textfile.Error(dir, err)
		}
	}
	return "", noMainHeader(path)
}

func (c *collector) readFile(name string) error {
	path := filepath.Join(c.headers.Dir, name)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: a link to a file that does not exist; mend or remove it", text.Printable(path))
	case err != nil:
		return textfile.Error(text.Printable(path), err)
	case info.IsDir():
		return nil
	case !info.Mode().IsRegular(): // reading a pipe or a device might never end
		return fmt.Errorf("%s: not a regular file; remove it from the header folder", text.Printable(path))
	}
	if err := c.admit(name, info.Size()); err != nil {
		return err
	}
	c.headers.Files[name], err = textfile.Read(path)
	return err
}
