package cl

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"unsafe"
)

// function is a C function, whose address is found on first use. Every function value
// is static data, so nothing runs at start-up and the linker drops the ones that a
// program does not use.
type function struct {
	name string
	slot uintptr // its index in a driver's dispatch table, or 0 if that cannot be checked

	// startsCompiler marks a function in which a driver may replace signal handlers.
	startsCompiler bool
	// lists marks a function that lists platforms or devices. That may initialise a
	// driver, and some drivers do so without a lock.
	lists bool
	// quiet marks an info function that is safe to call with a guessed size. Its replies
	// are small, and it has no context whose error callback would hear of a failed call.
	quiet bool
	// finishes marks a function that returns when all commands of its queue have ended.
	finishes bool
	// readsBack marks one that cannot have its data before the earlier commands of an in-order queue have ended.
	readsBack bool
	// releasesQueue marks the one that gives up a reference to a queue.
	releasesQueue bool
	// waits marks one during which commands may end, on a driver that runs them in the caller's thread.
	waits   bool
	queries []named
	// origins gives the version or extension of each query that OpenCL 1.0 lacks. It spares
	// a program that only reports errors from linking the whole of queryTable.
	origins []named

	address     atomic.Uintptr
	perPlatform atomic.Pointer[platformEntry]
	perDriver   atomic.Pointer[driverEntry]
}

type platformEntry struct {
	platform Platform
	address  uintptr
	next     *platformEntry
}

// listing is held during each call of a function that is marked with lists.
var listing sync.Mutex

// begin starts a call of a function that the library itself provides.
func (f *function) begin() *call {
	if address := f.address.Load(); address != 0 {
		return newCall(f, address, nil)
	}
	lib, err := currentLibrary()
	if err != nil {
		return newCall(f, 0, err)
	}
	address := lib.symbol(f.name)
	if address == 0 {
		return newCall(f, 0, lacks(lib.name))
	}
	f.address.Store(address)
	return newCall(f, address, nil)
}

// beginGlobal starts a call of an extension's function that has no platform.
func (f *function) beginGlobal() *call {
	if lib, err := currentLibrary(); err == nil && f.address.Load() == 0 {
		f.address.CompareAndSwap(0, lib.extensionAddress(f.name))
	}
	return f.begin()
}

// beginOn starts a call of an extension's function, as the platform provides it. If
// the caller could not find the platform, it passes that error as err.
func (f *function) beginOn(platform Platform, err error) *call {
	var address uintptr
	if err == nil {
		address, err = f.addressOn(platform)
	}
	c := newCall(f, address, err)
	c.platform = platform
	return c
}

func (f *function) addressOn(platform Platform) (uintptr, error) {
	known := f.perPlatform.Load()
	for entry := known; entry != nil; entry = entry.next {
		if entry.platform == platform {
			return entry.address, nil
		}
	}
	lib, err := currentLibrary()
	if err != nil {
		return 0, err
	}
	if platform == 0 {
		return 0, INVALID_PLATFORM
	}
	address := lib.platformAddress(platform, f.name)
	if address == 0 || f.absentFromDriverOf(uintptr(platform)) && lib.isStub(f.name, address) {
		return 0, lacks("the platform")
	}
	f.perPlatform.CompareAndSwap(known, &platformEntry{platform, address, known}) // a lost race only costs a lookup
	return address, nil
}

func lacks(who string) error {
	return fmt.Errorf("%s lacks the function: %w", who, errors.ErrUnsupported)
}

// foreign turns an address that C gave into a pointer. It is valid because the
// memory is not Go's, or is pinned.
func foreign(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }
