//go:build !linux && !freebsd

package oclgrind

import (
	"errors"
	"io"
)

// Run fails, as a generated package takes a preloaded library only on other systems.
func Run([]string, io.Reader, io.Writer, io.Writer) (Result, error) {
	return Result{}, errors.New("clbind oclgrind runs only on Linux and FreeBSD")
}
