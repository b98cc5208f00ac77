//go:build !clbind_static && (amd64 || arm64)

package cl

import (
	"os"
	"path/filepath"
	"syscall"
)

func openLibrary(name string) (uintptr, error) {
	// Loading a bare name would also search the working directory. The system's loader comes first.
	if root := os.Getenv("SystemRoot"); root != "" && filepath.Base(name) == name {
		if handle, err := syscall.LoadLibrary(filepath.Join(root, "System32", name)); err == nil {
			return uintptr(handle), nil
		}
	}
	handle, err := syscall.LoadLibrary(name)
	return uintptr(handle), err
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
