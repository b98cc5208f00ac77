package cl

import (
	"bytes"
	"sync"
	"unsafe"
)

// Some drivers send a kernel's printf to C's stdout. For a pipe or a file, C keeps that
// text in a buffer until C's exit, which a Go program never calls. So the package turns
// the buffer off once a driver is given code that may print. That serves every way in
// which a command can end, and adds nothing to the calls that wait.

// prepareForPrintf comes before each call that may give code to a driver.
func (c *call) prepareForPrintf() {
	if c.givesCodeThatMayPrint() {
		stdoutUnbuffered.Do(unbufferStdout)
	}
}

// givesCodeThatMayPrint reads the arguments at their places in the C prototypes.
func (c *call) givesCodeThatMayPrint() bool {
	args := &c.args.words
	switch c.fn.name {
	case "clCreateProgramWithSource":
		return anyMayPrint(args[1], args[2], args[3])
	case "clCreateProgramWithBinary":
		return anyMayPrint(args[1], args[4], args[3])
	case "clBuildProgram", "clCompileProgram":
		return mayPrint([]byte(goString(args[3])))
	case "clCreateProgramWithIL", "clCreateProgramWithILKHR":
		return true // SPIR-V knows printf by a number
	default:
		return false
	}
}

// anyMayPrint takes C's lists of sources or binaries, and of their lengths.
func anyMayPrint(count, pieces, lengths uintptr) bool {
	sizes := foreignList[uintptr](lengths, count)
	for i, piece := range foreignList[unsafe.Pointer](pieces, count) {
		if piece != nil && i < len(sizes) && mayPrint(bytesAt(piece, sizes[i])) {
			return true
		}
	}
	return false
}

// mayPrint reports whether a source, a binary or build options name printf, or include
// a file, which the package cannot see into.
func mayPrint(code []byte) bool {
	if bytes.Contains(code, []byte("printf")) {
		return true
	}
	for {
		before, after, found := bytes.Cut(code, []byte("include"))
		if !found {
			return false
		}
		if bytes.HasSuffix(bytes.TrimRight(before, " \t"), []byte("#")) || bytes.HasSuffix(before, []byte("-")) {
			return true
		}
		code = after
	}
}

var stdoutUnbuffered sync.Once

func unbufferStdout() {
	const noBuffering = 2 // _IONBF
	_, name := libcNames()
	stdout, fflush, setvbuf := libcSymbol(name), libcSymbol("fflush"), libcSymbol("setvbuf")
	if stdout == 0 || fflush == 0 || setvbuf == 0 {
		return
	}
	stream := *(*uintptr)(foreign(stdout))
	invoke(fflush, &arguments{words: [maxWords]uintptr{stream}, count: 1})
	invoke(setvbuf, &arguments{words: [maxWords]uintptr{stream, 0, noBuffering, 0}, count: 4})
}
