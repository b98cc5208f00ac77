//go:build !clbind_static && (amd64 || arm64)

package cl

import (
	"path/filepath"
	"syscall"
	"unsafe"
)

func openLibrary(name string) (uintptr, error) {
	wide, err := syscall.UTF16PtrFromString(name)
	if err != nil {
		return 0, err
	}
	// A bare name is looked for beside the program and in System32, never in the working directory.
	const searchDefaultDirs = 0x1000
	var flags uintptr
	if filepath.Base(name) == name {
		flags = searchDefaultDirs
	}
	handle, _, err := syscall.NewLazyDLL("kernel32.dll").NewProc("LoadLibraryExW").Call(uintptr(unsafe.Pointer(wide)), 0, flags)
	if handle == 0 {
		return 0, err
	}
	return handle, nil
}

func findSymbol(library uintptr, name string) uintptr {
	address, _ := syscall.GetProcAddress(syscall.Handle(library), name)
	return address
}

func invoke(fn uintptr, args *arguments) uintptr {
	result, _, _ := syscall.SyscallN(fn, args.words[:args.count]...)
	return result
}

func newEntryPoint(fn any) uintptr { return syscall.NewCallback(fn) }
