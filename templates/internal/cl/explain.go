package cl

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"
)

// The functions here give the Detail of an error about a kernel. Each leaves out
// whatever the driver does not tell.

var getWorkGroupInfo = function{name: "clGetKernelWorkGroupInfo", slot: 40}

// askOwn asks a query of an info function that the runtime declares itself.
func askOwn[T any](fn *function, param uint32, handles ...uintptr) (T, error) {
	c := fn.begin()
	defer c.end()
	for _, handle := range handles {
		c.word(handle)
	}
	c.name(param)
	var value T
	err := c.decode(reflect.TypeFor[T](), unsafe.Pointer(&value))
	return value, err
}

func describeKernel(kernel Kernel) string {
	const functionName Param[Kernel, string] = 0x1190
	if name, _ := GetInfo(kernel, functionName); name != "" {
		return fmt.Sprintf("kernel %q", name)
	}
	return "the kernel"
}

func describeArgumentCount(kernel Kernel) string {
	const argumentCount Param[Kernel, uint32] = 0x1191
	count, err := GetInfo(kernel, argumentCount)
	if err != nil {
		return ""
	}
	return fmt.Sprintf(", which takes %d", count)
}

func explainKernelName(code Error, program Program, nameAddress uintptr) string {
	const invalidKernelName = -46
	const kernelNames Param[Program, string] = 0x1168 // from OpenCL 1.2
	if code != invalidKernelName {
		return ""
	}
	detail := fmt.Sprintf("the program has no kernel %q", goString(nameAddress))
	names, err := GetInfo(program, kernelNames)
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
	const invalidKernel, invalidArgIndex = -48, -49
	switch code {
	case invalidKernel:
		return ""
	case invalidArgIndex:
		return fmt.Sprintf("argument %d of %s%s", index, describeKernel(kernel), describeArgumentCount(kernel))
	default:
		return fmt.Sprintf("argument %d of %s", index, describeKernel(kernel))
	}
}

func explainLaunch(code Error, queue CommandQueue, kernel Kernel, global, local Extents) string {
	const invalidKernelArgs, invalidWorkGroupSize, invalidWorkItemSize = -52, -54, -55
	switch code {
	case invalidKernelArgs:
		return "not every argument is set for " + describeKernel(kernel) + describeArgumentCount(kernel)
	case invalidWorkGroupSize, invalidWorkItemSize:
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
	const workGroupSize, requiredSize = 0x11B0, 0x11B1
	const maxWorkItemSizes Param[Device, []uint] = 0x1005
	device, err := GetInfo(queue, Param[CommandQueue, Device](QUEUE_DEVICE))
	if err != nil {
		return nil
	}
	if size, err := askOwn[[maxRank]uint](&getWorkGroupInfo, requiredSize, uintptr(kernel), uintptr(device)); err == nil && size[0] != 0 {
		limits = append(limits, fmt.Sprintf("it requires the local size %v", Dim(size[:]...)))
	}
	if most, err := askOwn[uint](&getWorkGroupInfo, workGroupSize, uintptr(kernel), uintptr(device)); err == nil {
		limits = append(limits, fmt.Sprintf("its limit is %d work-items in a group", most))
	}
	if sizes, err := GetInfo(device, maxWorkItemSizes); err == nil && len(sizes) > 0 {
		limits = append(limits, fmt.Sprintf("the device's limit for each dimension is %v", Dim(sizes[:min(len(sizes), maxRank)]...)))
	}
	return limits
}
