package cl

import (
	"slices"
	"strings"
)

// Platforms lists the installed OpenCL platforms. A loader with no driver gives
// none, and no error.
func Platforms() ([]Platform, error) {
	platforms, err := GetPlatformIDs()
	if isCode(err, _CL_PLATFORM_NOT_FOUND_KHR) {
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
	list, err := GetInfo(p, _CL_PLATFORM_EXTENSIONS)
	return slices.Contains(strings.Fields(list), name), err
}

// HasExtension reports whether the device lists the extension by that whole name.
func (d Device) HasExtension(name string) (bool, error) {
	list, err := GetInfo(d, _CL_DEVICE_EXTENSIONS)
	return slices.Contains(strings.Fields(list), name), err
}

// Each platform method finds the platform that a core handle belongs to. Extension
// functions are looked up on that platform.

type platformFinder interface{ platform() (Platform, error) }

func (p Platform) platform() (Platform, error) { return p, nil }

func (d Device) platform() (Platform, error) {
	return GetInfo(d, _CL_DEVICE_PLATFORM)
}

func (x Context) platform() (Platform, error) {
	devices, err := GetInfo(x, _CL_CONTEXT_DEVICES)
	if err != nil {
		return 0, err
	}
	return platformOfFirst(devices)
}

func (q CommandQueue) platform() (Platform, error) {
	return platformThrough(q, _CL_QUEUE_DEVICE)
}

func (m Mem) platform() (Platform, error) {
	return platformThrough(m, _CL_MEM_CONTEXT)
}

func (s Sampler) platform() (Platform, error) {
	return platformThrough(s, _CL_SAMPLER_CONTEXT)
}

func (p Program) platform() (Platform, error) {
	return platformThrough(p, _CL_PROGRAM_CONTEXT)
}

func (k Kernel) platform() (Platform, error) {
	return platformThrough(k, _CL_KERNEL_CONTEXT)
}

func (e Event) platform() (Platform, error) {
	return platformThrough(e, _CL_EVENT_CONTEXT) // not through the queue, as a user event has none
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
func (p Platform) isAtLeast(version string) bool {
	has, _ := p.Supports(version)
	return has
}
