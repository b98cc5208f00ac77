//go:build (!cgo || clbind_purego) && !clbind_static && ((linux && (cgo || !android) && (amd64 || arm64 || riscv64 || 386 || arm)) || ((darwin || freebsd) && (amd64 || arm64)))

package cl

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func openLibrary(name string) (uintptr, error) {
	runtime.LockOSThread() // the error message belongs to the thread
	defer runtime.UnlockOSThread()
	return purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func findSymbol(library uintptr, name string) uintptr {
	address, _ := purego.Dlsym(library, name)
	return address
}

func invoke(fn uintptr, args *arguments) uintptr {
	result, _, _ := purego.SyscallN(fn, args.words[:args.count]...)
	return result
}

func newEntryPoint(fn any) uintptr { return purego.NewCallback(fn) }
