package cl

import (
	"errors"
	"fmt"
	"strconv"
)

// Error is an OpenCL status code. Calls return it inside a [*CallError], so test
// for one with errors.Is(err, cl.INVALID_VALUE).
type Error int32

// String returns the code's C name, or its number if it has none.
func (e Error) String() string {
	if name, ok := nameOf(uint64(e), errorNames); ok {
		return name
	}
	return strconv.Itoa(int(e))
}

func (e Error) Error() string {
	if name, ok := nameOf(uint64(e), errorNames); ok {
		return name + " (" + strconv.Itoa(int(e)) + ")"
	}
	return "OpenCL error " + strconv.Itoa(int(e))
}

func isCode(err error, code Error) bool { return errors.Is(err, code) }

// CallError is a failed call. Its cause is usually an [Error], from the driver or from
// a check of the arguments. It is a [*SizeError] for a reply of the wrong size, and it
// matches [errors.ErrUnsupported] if the library or the platform lacks the function.
// So does a failed query of a device or a platform that lacks the query's version or extension.
type CallError struct {
	Function string // C name
	Query    string // C name, or number in hex; empty unless Function is an info function
	Err      error
	// Detail is what the code does not tell, such as the extension that a query needs or
	// the kernel that refused an argument. It is often empty, and its wording may change.
	Detail string

	unsupported bool
}

func (e *CallError) Error() string {
	text := "cl: " + e.Function
	if e.Query != "" {
		text += "(" + e.Query + ")"
	}
	text += ": " + e.Err.Error()
	if e.Detail != "" {
		text += ": " + e.Detail
	}
	return text
}

// Is makes a query that its owner does not support match [errors.ErrUnsupported].
func (e *CallError) Is(target error) bool { return e.unsupported && target == errors.ErrUnsupported }

// Unwrap returns the cause.
func (e *CallError) Unwrap() error { return e.Err }

// SizeRule says how a reply's size must relate to [SizeError.Want].
type SizeRule string

// The rules that a reply's size can break.
const (
	SizeExactly    SizeRule = "exactly"
	SizeMultipleOf SizeRule = "a multiple of"
	SizeAtMost     SizeRule = "at most"
)

// SizeError is a reply whose size does not fit its type. [GetInfoRaw] still gives the
// bytes, unless the size is over the limit for any reply.
type SizeError struct {
	Got, Want uint64 // in bytes
	Rule      SizeRule
}

func (e *SizeError) Error() string {
	return fmt.Sprintf("the driver's reply has %d bytes, and must have %s %d", e.Got, e.Rule, e.Want)
}
