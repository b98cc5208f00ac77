package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
	"github.com/clbind/clbind/internal/textfile"
)

// The limits on an archive. A Khronos release has under 100 entries and 1 MiB.
const (
	maxArchiveBytes = 64 << 20 // applies both to the packed and to the unpacked size
	maxEntries      = 10_000
	maxPathLength   = 1024
)

// Archive reads the headers in a tar, tar.gz or zip file: those in the
// shallowest folder that has cl.h. Nothing is unpacked to disk.
func Archive(path string) (model.Headers, error) {
	data, err := readStart(path, maxArchiveBytes+1)
	if err != nil {
		return model.Headers{}, textfile.Error(path, err)
	}
	return unpack(path, data)
}

// IsArchive reports whether a file starts as a tar, gzip or zip file does.
func IsArchive(path string) bool {
	const tarBlock = 512
	start, err := readStart(path, tarBlock)
	return err == nil && readerFor(start) != nil
}

func readStart(path string, size int64) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file; name a .tar.gz, .tar or .zip file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}

// readerFor picks the format by its magic number, and returns nil for no archive.
func readerFor(data []byte) func([]byte, *listing) error {
	const tarMagicOffset = 257
	switch {
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return readTarGzip
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("PK\x05\x06")):
		return readZip
	case len(data) > tarMagicOffset && hasTarMagic(data[tarMagicOffset:]):
		return readTar
	}
	return nil
}

// hasTarMagic looks for "ustar" together with its NUL, so that a text file with
// "mustard" at that offset does not match.
func hasTarMagic(data []byte) bool {
	return bytes.HasPrefix(data, []byte("ustar\x00")) || bytes.HasPrefix(data, []byte("ustar  \x00"))
}

// unpack reads an archive in memory. Its name is for messages.
func unpack(name string, data []byte) (model.Headers, error) {
	read := readerFor(data)
	if read == nil {
		return model.Headers{}, fmt.Errorf("%s: not a .tar.gz, .tar or .zip archive; unpack it, and name the folder", name)
	}
	if len(data) > maxArchiveBytes {
		return model.Headers{}, fmt.Errorf("%s: larger than the limit of %d MiB; %s", name, maxArchiveBytes>>20, repack)
	}
	l := newListing(isHeader)
	if err := read(data, l); err != nil {
		return model.Headers{}, fmt.Errorf("%s: %w", name, explain(err))
	}
	folder, err := l.headerFolder()
	if err != nil {
		return model.Headers{}, fmt.Errorf("%s: %w", name, err)
	}
	c := newCollector(filepath.Join(name, text.Printable(folder)))
	for _, file := range slices.Sorted(maps.Keys(l.files)) {
		if path.Dir(file) == folder {
			if err := c.admit(path.Base(file), int64(len(l.files[file]))); err != nil {
				return model.Headers{}, err
			}
			c.headers.Files[path.Base(file)] = textfile.Decode(l.files[file])
		}
	}
	return c.headers, nil
}

// explain adds the remedy to an error from reading an archive.
func explain(err error) error {
	var refused refusal
	switch {
	case errors.As(err, &refused):
		return fmt.Errorf("%w; %s", refused, repack)
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errors.New("the archive is cut off; download it again")
	}
	return fmt.Errorf("the archive is damaged (%w); download it again", err)
}
