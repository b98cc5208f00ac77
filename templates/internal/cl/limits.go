package cl

import (
	"cmp"
	"fmt"
)

// Limits are what a device allows for one kernel.
type Limits struct {
	// MaxGroupSize is the most work-items that a work-group may have, over all its dimensions.
	MaxGroupSize int
	// PreferredMultiple is the number that a work-group's size should be a multiple of, for speed.
	PreferredMultiple int
	// LocalBytes is the local memory that the kernel takes before any [Local] argument, as the driver counts it.
	LocalBytes int
}

// LimitsOf returns the limits of a built program's kernel, which has the given name in the source.
func LimitsOf(program Program, name string, device Device) (Limits, error) {
	context, contextErr := GetInfo(program, _CL_PROGRAM_CONTEXT)
	devices, devicesErr := GetInfo(program, _CL_PROGRAM_DEVICES)
	if err := cmp.Or(contextErr, devicesErr); err != nil {
		return Limits{}, err
	}
	if !isAmong(devices, device) {
		return Limits{}, fmt.Errorf("cl: the device is not one of the program's: %w", _CL_INVALID_DEVICE)
	}
	finder := Launcher{program: program, build: programBuilder{context: context, devices: []Device{device}}}
	kernel, err := finder.findKernel(name)
	if err != nil {
		return Limits{}, err
	}
	defer callOn(&ownReleaseKernel, kernel) //nolint:errcheck // the program did not ask for this kernel
	onDevice := kernelOnDevice{kernel, device}
	size, sizeErr := GetInfo(onDevice, _CL_KERNEL_WORK_GROUP_SIZE)
	local, localErr := GetInfo(onDevice, _CL_KERNEL_LOCAL_MEM_SIZE)
	if err := cmp.Or(sizeErr, localErr); err != nil {
		return Limits{}, withSubject(err, fmt.Sprintf("kernel %q", name))
	}
	multiple, _ := GetInfo(onDevice, _CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE) // OpenCL 1.0 has none
	return Limits{MaxGroupSize: int(size), PreferredMultiple: max(int(multiple), 1), LocalBytes: int(local)}, nil
}
