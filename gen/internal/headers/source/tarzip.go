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

func readTarGzip(data []byte, l *listing) error {
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	data, err = io.ReadAll(io.LimitReader(unzipped, maxArchiveBytes+1))
	switch {
	case len(data) > maxArchiveBytes:
		return errTooLarge
	case err != nil && !errors.Is(err, gzip.ErrHeader): // padding after the data gives ErrHeader, and is harmless
		return err
	}
	return readTar(data, l)
}

// cutOff stands after a tar file's data, since package tar would accept one that ends between two entries.
type cutOff struct{}

func (cutOff) Read([]byte) (int, error) { return 0, io.ErrUnexpectedEOF }

func readTar(data []byte, l *listing) error {
	archive := tar.NewReader(io.MultiReader(bytes.NewReader(data), cutOff{}))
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
