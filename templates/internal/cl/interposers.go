package cl

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Two kinds of library come between a program and its driver. A preloaded one is in front of
// the loader, and a layer is behind it.

// On these systems a program and its preloaded libraries share one scope of symbols.
const hasGlobalScope = runtime.GOOS == "linux" || runtime.GOOS == "freebsd"

// globalScope returns RTLD_DEFAULT, the handle of that scope.
func globalScope() uintptr {
	if runtime.GOOS == "freebsd" {
		return ^uintptr(1)
	}
	return 0
}

// reopen calls dlopen with more flags, and reports whether the library was already open.
func reopen(name string, flags uint32) bool {
	const lazy = 1
	noLoad := uint32(4)
	if runtime.GOOS == "freebsd" {
		noLoad = 0x2000
	}
	dlopen := findSymbol(globalScope(), "dlopen")
	c := newCall(nil, dlopen, nil)
	defer c.end()
	c.text(name)
	c.uint32(lazy | noLoad | flags)
	return dlopen != 0 && c.err == nil && invoke(dlopen, &c.args) != 0
}

// hasPreloads reports whether the process may have started with OpenCL functions of its own.
func hasPreloads() bool {
	return hasGlobalScope && (os.Getenv("LD_PRELOAD") != "" || findSymbol(globalScope(), "clGetPlatformIDs") != 0)
}

// behindPreloads puts an open library where it is in a C program: in the global scope, after
// the preloaded ones. A tracer looks for the real functions there. It returns the symbol lookup.
func behindPreloads(name string, handle uintptr) func(string) uintptr {
	const global = 0x100
	reopen(name, global)
	return func(symbol string) uintptr {
		return cmp.Or(findSymbol(globalScope(), symbol), findSymbol(handle, symbol))
	}
}

// anyLayerRuns reports whether the loader runs a layer. No loader tells,
// so this looks where the loaders do.
func anyLayerRuns() bool {
	names := filepath.SplitList(os.Getenv("OPENCL_LAYERS"))
	folder := cmp.Or(os.Getenv("OPENCL_LAYER_PATH"), "/etc/OpenCL/layers")
	files, _ := os.ReadDir(folder) // the loader also skips what it cannot read
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".lay" {
			name, _ := os.ReadFile(filepath.Join(folder, file.Name()))
			names = append(names, strings.TrimSpace(string(name)))
		}
	}
	return slices.ContainsFunc(names, isRunningLayer)
}

func isRunningLayer(name string) bool {
	if name == "" || hasGlobalScope && !reopen(name, 0) {
		return false
	}
	handle, err := openLibrary(name)
	return err == nil && findSymbol(handle, "clGetLayerInfo") != 0
}
