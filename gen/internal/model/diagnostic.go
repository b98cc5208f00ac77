package model

import (
	"fmt"
	"strconv"
)

// Pos is a place in an input file. Line is 0 for the file as a whole.
type Pos struct {
	File string
	Line int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Errorf returns an error that reads "file:line: message". It supports %w.
func (p Pos) Errorf(format string, args ...any) error {
	if p.File == "" {
		return fmt.Errorf(format, args...)
	}
	return &Error{Pos: p, Cause: fmt.Errorf(format, args...)}
}

// Error is a fault at a place in an input file.
type Error struct {
	Pos   Pos
	Cause error
}

func (e *Error) Error() string { return e.Pos.String() + ": " + e.Cause.Error() }

func (e *Error) Unwrap() error { return e.Cause }

// FindingKind says why a declaration needs a maintainer's eye.
type FindingKind int

// The kinds of finding.
const (
	Skipped       FindingKind = iota // left out of the package
	UntypedQuery                     // emitted as raw bytes
	PlainFunction                    // emitted in its C shape
	UnusedRow                        // of a user's table
	SystemBound                      // left out, because it differs between Windows and other systems
	Notice                           // nothing is left out
)

// Finding is something to report that does not stop generation.
type Finding struct {
	Kind    FindingKind
	Name    string
	Pos     Pos
	Message string // a whole sentence that names the declaration and gives the remedy
}
