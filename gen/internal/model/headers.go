package model

import "path/filepath"

// Headers is the text of a set of headers: every .h file beside cl.h.
type Headers struct {
	// Dir is where they came from, for diagnostics: a folder, an archive or a release.
	Dir string
	// Files maps a file's name ("cl.h") to its text, as textfile.Decode gives it.
	Files map[string][]byte
}

// Pos returns the place of a line in one of the headers.
func (h Headers) Pos(name string, line int) Pos {
	return Pos{File: filepath.Join(h.Dir, name), Line: line}
}
