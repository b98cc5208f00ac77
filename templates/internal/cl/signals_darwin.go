package cl

import "unsafe"

// libcSigaction is guarded by signalGuard.
var libcSigaction uintptr

// sigaction calls the C library, because macOS has no stable system call interface.
func sigaction(signal int, set, old *signalAction) {
	if libcSigaction == 0 {
		system, err := openLibrary("/usr/lib/libSystem.B.dylib")
		if err != nil {
			return
		}
		libcSigaction = findSymbol(system, "sigaction")
	}
	c := newCall(nil, libcSigaction, nil)
	defer c.end()
	c.uint32(uint32(signal))
	c.pointer(unsafe.Pointer(set))
	c.pointer(unsafe.Pointer(old))
	invoke(libcSigaction, &c.args)
}
