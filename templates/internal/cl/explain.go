package cl

import (
	"fmt"
	"strings"
)

// The functions here give the Detail of an error about a kernel. Each leaves out
// whatever the driver does not tell.

func describeKernel(kernel Kernel) string {
	if name, _ := GetInfo(kernel, _CL_KERNEL_FUNCTION_NAME); name != "" {
		return fmt.Sprintf("kernel %q", name)
	}
	return "the kernel"
}

func describeArgumentCount(kernel Kernel) string {
	count, err := GetInfo(kernel, _CL_KERNEL_NUM_ARGS)
	if err != nil {
		return ""
	}
	return fmt.Sprintf(", which takes %d", count)
}

func explainKernelName(code Error, program Program, nameAddress uintptr) string {
	if code != _CL_INVALID_KERNEL_NAME {
		return ""
	}
	detail := fmt.Sprintf("the program has no kernel %q", goString(nameAddress))
	names, err := GetInfo(program, _CL_PROGRAM_KERNEL_NAMES)
	switch {
	case err != nil:
		return detail
	case names == "":
		return detail + ", and no other"
	default:
		return detail + "; it has " + strings.ReplaceAll(strings.Trim(names, ";"), ";", ", ")
	}
}

func explainArgument(code Error, kernel Kernel, index uint32) string {
	switch code {
	case _CL_INVALID_KERNEL:
		return ""
	case _CL_INVALID_ARG_INDEX:
		return fmt.Sprintf("argument %d of %s%s", index, describeKernel(kernel), describeArgumentCount(kernel))
	default:
		return fmt.Sprintf("argument %d of %s", index, describeKernel(kernel))
	}
}

func explainLaunch(code Error, queue CommandQueue, kernel Kernel, global, local Extents) string {
	switch code {
	case _CL_INVALID_KERNEL_ARGS:
		return "not every argument is set for " + describeKernel(kernel) + describeArgumentCount(kernel)
	case _CL_INVALID_WORK_GROUP_SIZE, _CL_INVALID_WORK_ITEM_SIZE:
		sizes := fmt.Sprintf("%s got the global size %v and the local size %v", describeKernel(kernel), global, local)
		if local.rank == 0 {
			sizes = fmt.Sprintf("%s got the global size %v and no local size", describeKernel(kernel), global)
		} else if !local.divides(global) {
			sizes += ", which does not divide it"
		}
		return strings.Join(append([]string{sizes}, workGroupLimits(queue, kernel)...), "; ")
	default:
		return ""
	}
}

func workGroupLimits(queue CommandQueue, kernel Kernel) (limits []string) {
	device, err := GetInfo(queue, _CL_QUEUE_DEVICE)
	if err != nil {
		return nil
	}
	if size, _ := GetInfo(kernelOnDevice{kernel, device}, _CL_KERNEL_COMPILE_WORK_GROUP_SIZE); size[0] != 0 {
		limits = append(limits, fmt.Sprintf("it requires the local size %v", Dim(size[:]...)))
	}
	if most, err := GetInfo(kernelOnDevice{kernel, device}, _CL_KERNEL_WORK_GROUP_SIZE); err == nil {
		limits = append(limits, fmt.Sprintf("its limit is %d work-items in a group", most))
	}
	if sizes, err := GetInfo(device, _CL_DEVICE_MAX_WORK_ITEM_SIZES); err == nil && len(sizes) > 0 {
		limits = append(limits, fmt.Sprintf("the device's limit for each dimension is %v", Dim(sizes[:min(len(sizes), maxRank)]...)))
	}
	return limits
}
