//go:build darwin || (freebsd && amd64 && cgo)

package cl

import "unsafe"

// libcSigaction is guarded by signalGuard.
var libcSigaction uintptr

// sigaction calls the C library, because on these targets Go sets its own handlers that way.
func sigaction(signal int, set, old *signalAction) {
	if libcSigaction == 0 {
		if libcSigaction = libcSymbol("sigaction"); libcSigaction == 0 {
			return
		}
	}
	c := newCall(nil, libcSigaction, nil)
	defer c.end()
	c.uint32(uint32(signal))
	c.pointer(unsafe.Pointer(set))
	c.pointer(unsafe.Pointer(old))
	invoke(libcSigaction, &c.args)
}
