// Package textfile reads text files as people have them.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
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

// Error words a system error as "path: cause".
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

// Decode turns UTF-8, UTF-16 or Latin-1 text with any line ends into UTF-8 with
// no byte order mark, in which every line ends in LF. It may return data itself.
func Decode(data []byte) []byte {
	if order := utf16Order(data); order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
	}
	data = bytes.TrimLeft(fromLatin1(data), "\ufeff")
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if len(data) > 0 && data[len(data)-1] != '\n' {
		data = append(data[:len(data):len(data)], '\n')
	}
	return data
}

// utf16Order recognises UTF-16 by its mark, or by the zero bytes of two ASCII characters.
func utf16Order(data []byte) binary.ByteOrder {
	startsWithASCII := func(low int) bool {
		return len(data) >= 4 && data[low] != 0 && data[1-low] == 0 && data[2+low] != 0 && data[3-low] == 0
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || startsWithASCII(0):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}) || startsWithASCII(1):
		return binary.BigEndian
	}
	return nil
}

// fromLatin1 reads each byte that is not part of a UTF-8 sequence as Latin-1.
func fromLatin1(data []byte) []byte {
	if utf8.Valid(data) {
		return data
	}
	var out []byte
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 {
			r = rune(data[0])
		}
		out, data = utf8.AppendRune(out, r), data[size:]
	}
	return out
}
