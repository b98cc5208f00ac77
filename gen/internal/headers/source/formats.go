package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
)

func readTar(data []byte, l *listing) error {
	return readTarEntries(&tarStream{in: bytes.NewReader(data)}, l)
}

func readTarGzip(data []byte, l *listing) error {
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	stream := &tarStream{in: unzipped}
	if err := readTarEntries(stream, l); err != nil {
		return err
	}
	// The checksum is in the gzip trailer, after the end of the tar data, so the rest must
	// be read too. Padding after a good trailer gives ErrHeader, which is harmless.
	rest, err := io.Copy(io.Discard, io.LimitReader(unzipped, maxArchiveBytes-stream.bytes+1))
	switch {
	case stream.bytes+rest > maxArchiveBytes:
		return errTooLarge
	case errors.Is(err, gzip.ErrHeader):
		return nil
	}
	return err
}

// tarStream limits the unpacked bytes, and turns an early end of the data into an
// error. Package tar would accept an archive that is cut off between two entries.
type tarStream struct {
	in    io.Reader
	bytes int64
}

func (s *tarStream) Read(p []byte) (int, error) {
	if s.bytes > maxArchiveBytes {
		return 0, errTooLarge
	}
	n, err := s.in.Read(p)
	s.bytes += int64(n)
	if errors.Is(err, io.EOF) && n < len(p) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

func readTarEntries(stream *tarStream, l *listing) error {
	archive := tar.NewReader(stream)
	open := func() (io.ReadCloser, error) { return io.NopCloser(archive), nil }
	for {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) { // the listing gives a better message for that
			return err
		}
		e := entry{name: h.Name, mode: fs.ModeIrregular, size: uint64(h.Size), open: open}
		switch h.Typeflag {
		case tar.TypeXGlobalHeader: // git archive keeps the commit's name in one
			continue
		case tar.TypeReg:
			e.mode = 0
		case tar.TypeDir:
			e.mode = fs.ModeDir
		case tar.TypeLink, tar.TypeSymlink:
			e.mode = fs.ModeSymlink
		}
		if err := l.add(e); err != nil {
			return err
		}
	}
}

func readZip(data []byte, l *listing) error {
	// Package zip builds its whole index at once, so the entries are counted first.
	if bytes.Count(data, []byte("PK\x01\x02")) > maxEntries {
		return errTooManyEntries
	}
	if !bytes.Contains(data, []byte("PK\x05\x06")) { // the record that ends every zip file
		return io.ErrUnexpectedEOF
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	for _, f := range archive.File {
		const encrypted = 0x1
		if f.Flags&encrypted != 0 {
			return refuseEntry(f.Name, "is encrypted")
		}
		if err := l.add(entry{name: f.Name, mode: f.Mode().Type(), size: f.UncompressedSize64, open: f.Open}); err != nil {
			return err
		}
	}
	return nil
}
