package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clbind/clbind/internal/text"
	"github.com/clbind/clbind/internal/textfile"
)

const specificationURL = "https://github.com/KhronosGroup/OpenCL-Docs"

// These limit the texts of the specification, which are about 150 files and under 3 MiB.
const (
	maxTexts     = 2000
	maxTextBytes = 16 << 20
)

// textFolders are the folders of the specification's repository that have query tables. Older tags have ext.
var textFolders = []string{"api", "ext", "extensions"}

// Texts are the AsciiDoc files of the specification, by their paths.
type Texts map[string][]byte

func isText(name string) bool {
	return slices.Contains([]string{".asciidoc", ".adoc", ".txt"}, path.Ext(name)) && !strings.HasPrefix(name, ".")
}

// textCollector gathers texts within the limits.
type textCollector struct {
	texts Texts
	bytes int
}

func (c *textCollector) add(name string, data []byte) error {
	c.texts[name] = data
	if c.bytes += len(data); len(c.texts) > maxTexts || c.bytes > maxTextBytes {
		return fmt.Errorf("the specification has more than the limit of %d files or %d MiB of text", maxTexts, maxTextBytes>>20)
	}
	return nil
}

// SpecificationDir reads the texts in a checkout of the specification's repository.
func SpecificationDir(dir string) (Texts, error) {
	const remedy = "name a checkout of KhronosGroup/OpenCL-Docs"
	if _, err := os.ReadDir(dir); err != nil {
		return nil, fmt.Errorf("%w; %s", textfile.Error(dir, err), remedy)
	}
	c := textCollector{texts: Texts{}}
	for _, folder := range textFolders {
		folder = filepath.Join(dir, folder)
		entries, err := os.ReadDir(folder)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, textfile.Error(folder, err)
		}
		for _, entry := range entries {
			if !isText(entry.Name()) {
				continue
			}
			file := filepath.Join(folder, entry.Name())
			if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() { // reading a pipe might never end
				return nil, fmt.Errorf("%s: not a regular file; remove it", file)
			}
			data, err := textfile.Read(file)
			if err != nil {
				return nil, err
			}
			if err := c.add(file, data); err != nil {
				return nil, fmt.Errorf("%s: %w", dir, err)
			}
		}
	}
	if len(c.texts) == 0 {
		return nil, fmt.Errorf("%s: there are no AsciiDoc files in api, ext or extensions; %s", dir, remedy)
	}
	return c.texts, nil
}

// Specification downloads the texts of the main branch. BaseURL stands for the specification's repository here.
func (f Fetcher) Specification(ctx context.Context) (Texts, error) {
	address := f.base(specificationURL) + "/archive/refs/heads/main.tar.gz"
	if f.Notify != nil {
		f.Notify("getting the specification from " + redact(address))
	}
	var texts Texts
	data, err := f.download(ctx, address)
	if err == nil {
		texts, err = unpackTexts(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", redact(address), err)
	}
	return texts, nil
}

// unpackTexts reads an archive whose one top folder is the repository.
func unpackTexts(data []byte) (Texts, error) {
	read := readerFor(data)
	if read == nil {
		return nil, errors.New("not an archive")
	}
	l := newListing(isText)
	l.skipsLinks = true
	if err := read(data, l); err != nil {
		return nil, fmt.Errorf("the archive cannot be read: %w", err)
	}
	c := textCollector{texts: Texts{}}
	for file, data := range l.files {
		if _, file, _ = strings.Cut(file, "/"); slices.Contains(textFolders, path.Dir(file)) {
			if err := c.add(path.Join("OpenCL-Docs", text.Printable(file)), textfile.Decode(data)); err != nil {
				return nil, err
			}
		}
	}
	return c.texts, nil
}
