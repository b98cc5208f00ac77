//go:build !clbind_static && (amd64 || arm64)

package cl

import (
	"errors"
	"fmt"
	"path/filepath"
	"syscall"
	"unsafe"
)

// These flags of LoadLibraryExW say where a DLL and the DLLs that it needs are looked for.
// Without them Windows also tries the working directory, where anyone may have left a DLL.
const (
	searchOwnFolder        = 0x100 // needs an absolute path
	searchProgramAndSystem = 0x1000
)

func openLibrary(name string) (uintptr, error) {
	if filepath.Base(name) == name {
		return loadDLL(name, searchProgramAndSystem,
			"a bare name is looked for in the program's folder and in System32, not in the working directory or on PATH")
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return 0, err
	}
	return loadDLL(path, searchOwnFolder|searchProgramAndSystem,
		"the DLLs that it needs are looked for in its own folder, in the program's folder and in System32")
}

// loadDLL adds the hint to the error if the DLL, or one that it needs, is not found.
func loadDLL(name string, flags uintptr, hint string) (uintptr, error) {
	wide, err := syscall.UTF16PtrFromString(name)
	if err != nil {
		return 0, err
	}
	handle, _, err := syscall.NewLazyDLL("kernel32.dll").NewProc("LoadLibraryExW").Call(uintptr(unsafe.Pointer(wide)), 0, flags)
	switch {
	case handle != 0:
		return handle, nil
	case errors.Is(err, syscall.ERROR_MOD_NOT_FOUND):
		return 0, fmt.Errorf("%w (%s)", err, hint)
	default:
		return 0, err
	}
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
