package cl

import (
	"fmt"
	"slices"
	"strings"
)

// Platforms lists the installed OpenCL platforms. A loader with no driver gives
// none, and no error.
func Platforms() ([]Platform, error) {
	const platformNotFound = -1001 // from cl_khr_icd, which a subset may leave out
	platforms, err := GetPlatformIDs()
	if isCode(err, platformNotFound) {
		return nil, nil
	}
	return platforms, err
}

// Devices lists the platform's devices of the given types. Having none is no error.
func (p Platform) Devices(types DeviceType) ([]Device, error) {
	devices, err := GetDeviceIDs(p, types)
	if isCode(err, DEVICE_NOT_FOUND) {
		return nil, nil
	}
	return devices, err
}

// HasExtension reports whether the platform lists the extension by that whole name.
func (p Platform) HasExtension(name string) (bool, error) {
	list, err := GetInfo(p, Param[Platform, string](PLATFORM_EXTENSIONS))
	return slices.Contains(strings.Fields(list), name), err
}

// HasExtension reports whether the device lists the extension by that whole name.
func (d Device) HasExtension(name string) (bool, error) {
	list, err := GetInfo(d, Param[Device, string](DEVICE_EXTENSIONS))
	return slices.Contains(strings.Fields(list), name), err
}

// Each platform method finds the platform that a core handle belongs to. Extension
// functions are looked up on that platform.

type platformFinder interface{ platform() (Platform, error) }

func (p Platform) platform() (Platform, error) { return p, nil }

func (d Device) platform() (Platform, error) {
	return GetInfo(d, Param[Device, Platform](DEVICE_PLATFORM))
}

func (x Context) platform() (Platform, error) {
	devices, err := GetInfo(x, Param[Context, []Device](CONTEXT_DEVICES))
	if err != nil {
		return 0, err
	}
	return platformOfFirst(devices)
}

func (q CommandQueue) platform() (Platform, error) {
	return platformThrough(q, Param[CommandQueue, Device](QUEUE_DEVICE))
}

func (m Mem) platform() (Platform, error) {
	return platformThrough(m, Param[Mem, Context](MEM_CONTEXT))
}

func (s Sampler) platform() (Platform, error) {
	return platformThrough(s, Param[Sampler, Context](SAMPLER_CONTEXT))
}

func (p Program) platform() (Platform, error) {
	return platformThrough(p, Param[Program, Context](PROGRAM_CONTEXT))
}

func (k Kernel) platform() (Platform, error) {
	return platformThrough(k, Param[Kernel, Context](KERNEL_CONTEXT))
}

func (e Event) platform() (Platform, error) {
	const eventContext = 0x11D4 // from OpenCL 1.1; the context is used because a user event has no queue
	return platformThrough(e, Param[Event, Context](eventContext))
}

func platformThrough[O Owner, H platformFinder](owner O, param Param[O, H]) (Platform, error) {
	handle, err := GetInfo(owner, param)
	if err != nil {
		return 0, err
	}
	return handle.platform()
}

func platformOfFirst[H platformFinder](handles []H) (Platform, error) {
	if len(handles) == 0 {
		return 0, INVALID_VALUE
	}
	return handles[0].platform()
}

// isAtLeast reports whether the platform says that it has a version of OpenCL, or a later one.
func (p Platform) isAtLeast(major, minor int) bool {
	has, _ := p.Supports(fmt.Sprintf("%d.%d", major, minor))
	return has
}
