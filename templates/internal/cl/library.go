package cl

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// libraryVariable names the environment variable that overrides the search.
const libraryVariable = "CLBIND_LIBRARY"

const appleFramework = "/System/Library/Frameworks/OpenCL.framework/OpenCL"

// library is the OpenCL library of the process. It is never unloaded.
type library struct {
	name string
	// symbol returns the address of an exported function, or 0.
	symbol func(name string) uintptr
	// isLoader says that this is an ICD loader, so every handle starts with a
	// pointer to its driver's dispatch table.
	isLoader bool
	// hasLayers reports whether the loader runs a layer, which may supply any function.
	hasLayers func() bool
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
// searches the system's usual names, such as libOpenCL.so.1. A preloaded library,
// such as Oclgrind or a tracer, comes before one with a usual name, as it does in C.
//
// Calling Load is optional: the first OpenCL call does Load(""). A process
// keeps one library, so naming another one later is an error. A failed Load can
// be tried again. It is safe to call from many goroutines.
func Load(name string) error {
	return loadOnce(name, func() (*library, error) { return search(candidates(name)) })
}

// LoadWithLookup is [Load] for a system on which the program must find OpenCL's
// functions itself, as on phones whose library does not export them. The lookup
// returns the address of the C function with the given name, or 0 if there is none.
//
// Call it before any other function of the package. The package keeps lookup, and may
// call it later from many goroutines at once. The lookup must not call the package.
func LoadWithLookup(lookup func(name string) uintptr) error {
	const name = "the program's lookup"
	first := false
	err := loadOnce(name, func() (*library, error) {
		first = true
		if lookup == nil {
			return nil, &LoadError{Err: errors.New(name + " is nil")}
		}
		defer guardSignals()()
		lib, err := newLibrary(name, lookup)
		if err != nil {
			return nil, &LoadError{Err: fmt.Errorf("%s: %w", name, err)}
		}
		return lib, nil
	})
	if err == nil && !first { // functions cannot be compared, so this may be another one
		return &LoadError{Err: errors.New(name + " is already loaded")}
	}
	return err
}

// loadOnce makes the result of load the library of the process, unless there is one.
func loadOnce(name string, load func() (*library, error)) error {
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
	lib, err := load()
	tellOclgrindOfLoad(lib, err)
	loaded.Store(lib)
	return err
}

func currentLibrary() (*library, error) {
	if lib := loaded.Load(); lib != nil {
		return lib, nil
	}
	err := Load("")
	return loaded.Load(), err
}

func candidates(name string) []string {
	if name = cmp.Or(name, os.Getenv(libraryVariable)); name != "" {
		return []string{name}
	}
	return usualNames(runtime.GOOS, wordSize)
}

func usualNames(system string, pointerSize uintptr) []string {
	switch system {
	case "windows":
		return []string{"OpenCL.dll"}
	case "darwin":
		return []string{appleFramework, "libOpenCL.1.dylib", "libOpenCL.dylib"}
	case "android":
		// Many phones have no loader, and keep OpenCL in the GPU's own library.
		vendor := "/vendor/lib/"
		if pointerSize == 8 {
			vendor = "/vendor/lib64/"
		}
		return []string{
			"libOpenCL.so", "libGLES_mali.so", "libmali.so", "libPVROCL.so",
			vendor + "libOpenCL.so", vendor + "egl/libGLES_mali.so", vendor + "libPVROCL.so",
		}
	default:
		return []string{"libOpenCL.so.1", "libOpenCL.so", "libOpenCL.so.2"}
	}
}

// search opens the first of the names that is an OpenCL library.
func search(names []string) (*library, error) {
	var failures []error
	for _, name := range names {
		lib, err := open(name)
		if err == nil {
			return lib, nil
		}
		if !strings.Contains(err.Error(), name) {
			err = fmt.Errorf("%s: %w", name, err)
		}
		failures = append(failures, err)
	}
	failures = append(failures, errors.New("install an OpenCL loader and driver, or name the library in "+libraryVariable))
	return nil, &LoadError{Tried: names, Err: errors.Join(failures...)}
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
	if slices.Contains(usualNames(runtime.GOOS, wordSize), name) && hasPreloads() {
		return newLibrary(name, behindPreloads(name, handle))
	}
	return newLibrary(name, func(symbol string) uintptr { return findSymbol(handle, symbol) })
}

func newLibrary(name string, symbol func(string) uintptr) (*library, error) {
	if symbol("clGetPlatformIDs") == 0 && symbol("clGetPlatformInfo") == 0 {
		return nil, errors.New("not an OpenCL library: it has no clGetPlatformIDs")
	}
	lib := &library{name: name, symbol: symbol, hasLayers: sync.OnceValue(anyLayerRuns)}
	lib.isLoader = lib.actsAsLoader()
	return lib, nil
}

// extensionAddress looks up an extension's function in the library, without naming a platform.
func (lib *library) extensionAddress(name string) uintptr {
	return askAddress(lib.symbol("clGetExtensionFunctionAddress"), name)
}

// platformAddress asks one platform for an extension's function.
func (lib *library) platformAddress(platform Platform, name string) uintptr {
	if lib.name == appleFramework { // it has one platform, and exports its extensions' functions
		if address := lib.symbol(name); address != 0 {
			return address
		}
	}
	lookup := lib.symbol("clGetExtensionFunctionAddressForPlatform")
	if lookup == 0 { // before OpenCL 1.2
		return lib.extensionAddress(name)
	}
	return askAddress(lookup, name, platform)
}

// askAddress calls a C function that takes a name, after a platform if one is given, and
// returns an address. Without such a function there is no address.
func askAddress(lookup uintptr, name string, platform ...Platform) uintptr {
	if lookup == 0 {
		return 0
	}
	c := newCall(nil, lookup, nil)
	defer c.end()
	for _, p := range platform {
		c.word(uintptr(p))
	}
	c.text(name)
	return invoke(lookup, &c.args)
}
