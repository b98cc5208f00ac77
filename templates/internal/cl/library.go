package cl

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

// libraryVariable names the environment variable that overrides the search.
const libraryVariable = "CLBIND_LIBRARY"

const appleFramework = "/System/Library/Frameworks/OpenCL.framework/OpenCL"

// library is the OpenCL library of the process. It is never unloaded.
type library struct {
	name   string
	handle uintptr
	// isLoader says that this is an ICD loader, so every handle starts with a
	// pointer to its driver's dispatch table.
	isLoader bool
}

var (
	loading sync.Mutex
	loaded  atomic.Pointer[library]
)

// LoadError says why no OpenCL library could be loaded.
type LoadError struct {
	Tried []string // the files, in order
	Err   error    // the system's error for each file
}

func (e *LoadError) Error() string {
	return "cl: cannot load OpenCL: " + strings.ReplaceAll(e.Err.Error(), "\n", "; ")
}

// Unwrap returns the cause. It matches [errors.ErrUnsupported] in a build that
// cannot load any library.
func (e *LoadError) Unwrap() error { return e.Err }

// Load loads the OpenCL library with the given file name or path. With an empty
// name it takes the one in the environment variable CLBIND_LIBRARY, or else
// searches the usual names, libOpenCL.so.1 first.
//
// Calling Load is optional: the first OpenCL call does Load(""). A process
// keeps one library, so naming another one later is an error. A failed Load can
// be tried again. It is safe to call from many goroutines.
func Load(name string) error {
	loading.Lock()
	defer loading.Unlock()
	if lib := loaded.Load(); lib != nil {
		if name != "" && name != lib.name {
			return &LoadError{Tried: []string{name}, Err: fmt.Errorf("%s: %s is already loaded", name, lib.name)}
		}
		return nil
	}
	if reason := whyCannotLoad(); reason != "" {
		return &LoadError{Err: fmt.Errorf("%s: %w", reason, errors.ErrUnsupported)}
	}
	names := candidates(name)
	var failures []error
	for _, name := range names {
		lib, err := open(name)
		if err == nil {
			loaded.Store(lib)
			return nil
		}
		if !strings.Contains(err.Error(), name) {
			err = fmt.Errorf("%s: %w", name, err)
		}
		failures = append(failures, err)
	}
	failures = append(failures, errors.New("install an OpenCL loader and driver, or name the library in "+libraryVariable))
	return &LoadError{Tried: names, Err: errors.Join(failures...)}
}

func currentLibrary() (*library, error) {
	if lib := loaded.Load(); lib != nil {
		return lib, nil
	}
	err := Load("")
	return loaded.Load(), err
}

func candidates(name string) []string {
	if name == "" {
		name = os.Getenv(libraryVariable)
	}
	switch {
	case name != "":
		return []string{name}
	case runtime.GOOS == "windows":
		return []string{"OpenCL.dll"}
	case runtime.GOOS == "darwin":
		return []string{appleFramework, "libOpenCL.1.dylib", "libOpenCL.dylib"}
	default:
		return []string{"libOpenCL.so.1", "libOpenCL.so", "libOpenCL.so.2"}
	}
}

func open(name string) (*library, error) {
	if strings.Contains(name, "\x00") {
		return nil, errors.New("the name holds a NUL")
	}
	defer guardSignals()()
	handle, err := openLibrary(name)
	if err != nil {
		return nil, err
	}
	lib := &library{name: name, handle: handle}
	if findSymbol(handle, "clGetPlatformIDs") == 0 && findSymbol(handle, "clGetPlatformInfo") == 0 {
		return nil, errors.New("not an OpenCL library: it has no clGetPlatformIDs")
	}
	lib.isLoader = lib.extensionAddress("clGetICDLoaderInfoOCLICD") != 0
	return lib, nil
}

// extensionAddress looks up an extension's function in the library, without naming a platform.
func (lib *library) extensionAddress(name string) uintptr {
	lookup := findSymbol(lib.handle, "clGetExtensionFunctionAddress")
	if lookup == 0 {
		return 0
	}
	c := newCall(nil, lookup, nil)
	defer c.end()
	c.text(name)
	return invoke(lookup, &c.args)
}

// platformAddress asks one platform for an extension's function.
func (lib *library) platformAddress(platform Platform, name string) uintptr {
	if lib.name == appleFramework { // it has one platform, and exports its extensions' functions
		if address := findSymbol(lib.handle, name); address != 0 {
			return address
		}
	}
	lookup := findSymbol(lib.handle, "clGetExtensionFunctionAddressForPlatform")
	if lookup == 0 { // before OpenCL 1.2
		return lib.extensionAddress(name)
	}
	c := newCall(nil, lookup, nil)
	defer c.end()
	c.word(uintptr(platform))
	c.text(name)
	return invoke(lookup, &c.args)
}
