//go:build !(amd64 && cgo)

package cl

import (
	"syscall"
	"unsafe"
)

// sigaction makes the system call directly, as Go does here. The C library knows only
// the handlers that were set through it.
func sigaction(signal int, set, old *signalAction) {
	_, _, _ = syscall.RawSyscall(syscall.SYS_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(set)), uintptr(unsafe.Pointer(old)))
}
