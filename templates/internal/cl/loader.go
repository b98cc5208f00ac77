package cl

import (
	"slices"
	"strings"
)

// An ICD loader has a stub for every function that it knows. The stub jumps through the
// dispatch table of its first argument, even if the driver left that slot empty. This file
// finds out beforehand.

// driverObject is how every handle of a loader starts.
type driverObject struct {
	table uintptr
	// loaderData exists only if the table starts with icd2Tag. It is the same for all objects
	// of a platform, and 0 under a loader that does not know cl_khr_icd 2.0.
	loaderData uintptr
}

const icd2Tag = uintptr(0x4F50454E434C3331 & uint64(^uintptr(0)))

func tableEntry(handle, slot uintptr) uintptr {
	return *(*uintptr)(foreign(*(*uintptr)(foreign(handle)) + slot*wordSize))
}

func loaderDataOf(handle uintptr) uintptr {
	if tableEntry(handle, 0) != icd2Tag {
		return 0
	}
	return (*driverObject)(foreign(handle)).loaderData
}

// actsAsLoader reports whether the library passes calls on through dispatch tables.
func (lib *library) actsAsLoader() bool {
	if lib.extensionAddress("clGetICDLoaderInfoOCLICD") != 0 {
		return true
	}
	// Khronos's loader lacked that function until November 2022, and ocl-icd hides it if a
	// driver has an empty suffix. So see whether a platform has a table that leads elsewhere.
	info := lib.symbol("clGetPlatformInfo")
	if info == 0 || lib.symbol("clIcdGetPlatformIDsKHR") != 0 { // only drivers export this
		return false
	}
	return slices.ContainsFunc(lib.platforms(), func(platform Platform) bool {
		c := newCall(&function{name: "clGetPlatformInfo", quiet: true}, info, nil)
		defer c.end()
		c.word(uintptr(platform))
		c.uint32(uint32(_CL_PLATFORM_EXTENSIONS))
		extensions, _ := fetch[uint](c, 1) // a platform that does not answer is not known to have a table
		return slices.Contains(strings.Fields(untilNUL(extensions)), "cl_khr_icd") &&
			tableEntry(uintptr(platform), slotOfGetPlatformInfo) != info
	})
}

// platforms lists what it can. Unlike GetPlatformIDs, it works while the library is being loaded.
func (lib *library) platforms() []Platform {
	address := lib.symbol("clGetPlatformIDs")
	if address == 0 {
		return nil
	}
	c := newCall(&function{name: "clGetPlatformIDs", quiet: true}, address, nil)
	defer c.end()
	platforms, _ := fetchList[Platform, uint32](c)
	return platforms
}

// isStub reports whether an address that a platform gave for a function is the loader's own.
// Khronos's loader does not export every stub, but it hands each one out for no platform too.
func (lib *library) isStub(name string, address uintptr) bool {
	return address == lib.symbol(name) || address == lib.extensionAddress(name)
}

// absentFromDriverOf reports whether the loader's stub would find no function to call for a handle.
func (f *function) absentFromDriverOf(handle uintptr) bool {
	if f.slot == 0 || handle == 0 || !loaded.Load().isLoader || *(*uintptr)(foreign(handle)) == 0 {
		return false
	}
	var absent bool
	if data := loaderDataOf(handle); data != 0 {
		absent = f.absentFromICD2Driver(data)
	} else {
		absent = tableEntry(handle, f.slot) == 0
	}
	return absent && (f.isDispensable() || !loaded.Load().hasLayers())
}

// isDispensable reports whether the runtime calls the function unasked, and can do without it.
// Such a call must not risk a crash in the hope that a layer supplies the function.
func (f *function) isDispensable() bool {
	return f == &ownSetContextDestructor || f == &ownSetMemDestructor || f == &ownSetEventCallback || f == &ownEnqueueMarker
}

// driverEntry remembers whether a driver with cl_khr_icd 2.0 lacks a function.
type driverEntry struct {
	loaderData uintptr
	absent     bool
	next       *driverEntry
}

// absentFromICD2Driver asks the driver by name, as the loader did when it made its private table.
func (f *function) absentFromICD2Driver(loaderData uintptr) bool {
	known := f.perDriver.Load()
	for entry := known; entry != nil; entry = entry.next {
		if entry.loaderData == loaderData {
			return entry.absent
		}
	}
	lib, absent := loaded.Load(), false
	for _, platform := range lib.platforms() {
		if loaderDataOf(uintptr(platform)) == loaderData {
			lookup := lib.icd2Lookup(platform)
			absent = lookup != 0 && askAddress(lookup, f.name, platform) == 0
		}
	}
	f.perDriver.CompareAndSwap(known, &driverEntry{loaderData, absent, known}) // a lost race only costs a lookup
	return absent
}

// icd2Lookup returns the function by which a loader finds a driver's others, or 0. Khronos's
// loader withholds it, but a driver that also serves older loaders gives it through its table.
func (lib *library) icd2Lookup(platform Platform) uintptr {
	const name = "clIcdGetFunctionAddressForPlatformKHR"
	if lookup := lib.platformAddress(platform, name); lookup != 0 {
		return lookup
	}
	return askAddress(tableEntry(uintptr(platform), slotOfGetExtensionFunctionAddress), name)
}
