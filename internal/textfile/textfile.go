// Package textfile reads text files, whatever their line ends and byte order mark.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize bounds every input file. The largest Khronos header has 150 KiB.
const MaxSize = 8 << 20

// Read reads a file of at most MaxSize and returns it decoded. Its errors
// start with the path, and match fs.ErrNotExist for a missing file.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Error(path, err)
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, Error(path, err)
	}
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", path, MaxSize>>20)
	}
	return Decode(data), nil
}

// Error rewrites a system error as "path: cause".
func Error(path string, err error) error { return fmt.Errorf("%s: %w", path, Cause(err)) }

// Cause returns a system error without the call and the paths that it names.
func Cause(err error) error {
	if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
		return pathErr.Err
	}
	if linkErr := new(os.LinkError); errors.As(err, &linkErr) {
		return linkErr.Err
	}
	return err
}

// IsConflictMarker reports whether a line is one that git leaves in a failed merge.
func IsConflictMarker(line string) bool {
	return strings.HasPrefix(line, "<<<<<<< ") || strings.HasPrefix(line, ">>>>>>> ") ||
		strings.HasPrefix(line, "||||||| ") || line == "======="
}

// Decode obeys a byte order mark and removes it, and ends every line in LF. Any other byte passes
// through, so the text need not be valid UTF-8.
func Decode(data []byte) []byte {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad UTF-16 gives U+FFFD, not an error
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if len(data) > 0 && data[len(data)-1] != '\n' {
		data = append(data, '\n')
	}
	return data
}

// Text decodes a file that is about to be parsed, and refuses one that has a NUL.
func Text(file string, data []byte) (string, error) {
	text := string(Decode(data))
	if before, _, hasNUL := strings.Cut(text, "\x00"); hasNUL {
		return "", fmt.Errorf("%s:%d: this is a binary file, or text with a NUL in it; "+
			"save it as UTF-8 text, or as CSV if it is a spreadsheet", file, 1+strings.Count(before, "\n"))
	}
	return text, nil
}
