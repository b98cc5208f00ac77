package cl

import (
	"syscall"
	"unsafe"
)

// sigaction makes the system call directly, so that a handler is restored exactly as Go set it.
func sigaction(signal int, set, old *signalAction) {
	const maskSize = 8
	_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(signal),
		uintptr(unsafe.Pointer(set)), uintptr(unsafe.Pointer(old)), maskSize, 0, 0)
}
