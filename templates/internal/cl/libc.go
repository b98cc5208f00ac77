package cl

import "runtime"

// libcNames returns the file of the system's C library, and the symbol of its stdout.
// Windows has no one C library that all drivers share.
func libcNames() (file, stdout string) {
	switch runtime.GOOS {
	case "linux":
		return "libc.so.6", "stdout" // musl answers to this name too
	case "android":
		return "libc.so", "stdout"
	case "freebsd":
		return "libc.so.7", "__stdoutp"
	case "darwin", "ios":
		return "/usr/lib/libSystem.B.dylib", "__stdoutp"
	default:
		return "", ""
	}
}

// libcSymbol returns the address of a symbol of the C library, or 0.
func libcSymbol(name string) uintptr {
	file, _ := libcNames()
	if file == "" {
		return 0
	}
	libc, err := openLibrary(file)
	if err != nil {
		return 0
	}
	return findSymbol(libc, name)
}
