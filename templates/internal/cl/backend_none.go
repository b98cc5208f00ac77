//go:build clbind_static || !(((windows || darwin || freebsd) && (amd64 || arm64)) || (linux && (cgo || !android) && (amd64 || arm64 || riscv64 || 386 || arm)))

package cl

import "runtime"

func whyCannotLoad() string {
	return "this build has no way to call C: it has the tag clbind_static, or " +
		runtime.GOOS + "/" + runtime.GOARCH + " has no back end"
}

// The functions that use this message are never reached: every call loads the library
// first, and whyCannotLoad makes that fail.
const neverLoaded = "cl: a build that cannot load OpenCL called it"

func openLibrary(string) (uintptr, error)                          { panic(neverLoaded) }
func findSymbol(uintptr, string) uintptr                           { panic(neverLoaded) }
func invoke(uintptr, *arguments) uintptr                           { panic(neverLoaded) }
func queryNumber(uintptr, uintptr, uint32, uintptr) (uint64, bool) { panic(neverLoaded) }
func entryPoint(int) uintptr                                       { panic(neverLoaded) }
