package cl

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// ErrNoDevice matches the error of a [DefaultDevice] that has found no device, or no OpenCL library.
// A test can skip on it.
var ErrNoDevice = errors.New("cl: there is no OpenCL device")

// noDeviceError makes an error match ErrNoDevice, and keeps its words.
type noDeviceError struct{ error }

func (e noDeviceError) Unwrap() []error { return []error{e.error, ErrNoDevice} }

// DefaultDevice returns the first GPU of any platform, or the first device if there is
// no GPU. It passes over a device that is not available, and a platform that fails.
//
// If the environment variable CLBIND_DEVICE is set, only the devices whose names contain
// it count. Case does not matter. If no device is left, the error
// matches [ErrNoDevice] and [DEVICE_NOT_FOUND].
func DefaultDevice() (Device, error) {
	platforms, err := Platforms()
	if errors.As(err, new(*LoadError)) {
		return 0, noDeviceError{err}
	} else if err != nil {
		return 0, err
	}
	devices, listErr := availableDevices(platforms)
	if len(devices) == 0 {
		return 0, errors.Join(fmt.Errorf("%w: %w", ErrNoDevice, DEVICE_NOT_FOUND), listErr)
	}
	if part := os.Getenv("CLBIND_DEVICE"); part != "" {
		if devices, err = devicesNamed(devices, part); err != nil {
			tellOclgrind("bypass", "it set CLBIND_DEVICE to "+part)
			return 0, errors.Join(noDeviceError{err}, listErr)
		}
	}
	return devices[max(0, slices.IndexFunc(devices, isGPU))], nil
}

// availableDevices returns the devices of the platforms that work, and the errors of the others.
func availableDevices(platforms []Platform) (devices []Device, listErr error) {
	for _, platform := range platforms {
		found, err := platform.Devices(_CL_DEVICE_TYPE_ALL)
		devices, listErr = append(devices, found...), errors.Join(listErr, err)
	}
	return slices.DeleteFunc(devices, func(device Device) bool {
		available, err := GetInfo(device, _CL_DEVICE_AVAILABLE)
		return err == nil && !available
	}), listErr
}

func devicesNamed(devices []Device, part string) (matches []Device, _ error) {
	var names []string
	for _, device := range devices {
		name, _ := GetInfo(device, _CL_DEVICE_NAME) // a device that gives no name matches nothing
		if strings.Contains(strings.ToLower(name), strings.ToLower(part)) {
			matches = append(matches, device)
		}
		names = append(names, name)
	}
	if len(matches) == 0 {
		return nil, fmt.Errorf("cl: CLBIND_DEVICE is %q, which is in none of the devices' names %q: %w", part, names, DEVICE_NOT_FOUND)
	}
	return matches, nil
}

func isGPU(device Device) bool {
	bits, err := GetInfo(device, _CL_DEVICE_TYPE)
	return err == nil && bits&_CL_DEVICE_TYPE_GPU != 0
}
