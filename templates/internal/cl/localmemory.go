package cl

import (
	"fmt"
	"math"
	"sync"
)

// localMemory tells whether a launch fits into local memory. If one does not, PoCL aborts the process.
type localMemory struct {
	limit byteCount // the most that any of the devices has
	// overcount is how many times the driver counts each byte that a kernel declares. For rusticl 22 it is 2.
	overcount func() byteCount
}

func localMemoryOf(b programBuilder) localMemory {
	m := localMemory{overcount: sync.OnceValue(b.measureOvercount)}
	for _, device := range b.devices {
		size, err := GetInfo(device, _CL_DEVICE_LOCAL_MEM_SIZE)
		if err != nil {
			size = math.MaxInt32
		}
		m.limit = max(m.limit, byteCount(size))
	}
	return m
}

// fits reports whether there is room for a kernel's own local memory, as the driver counts it, and its arguments'.
// The overcount costs a build, so it is measured only where it decides the answer.
func (m *localMemory) fits(own, args byteCount) bool {
	return own.plus(args) <= m.limit || args <= m.limit && (own/m.overcount()).plus(args) <= m.limit
}

func (b programBuilder) measureOvercount() byteCount {
	const size = 1024
	program := b.probe(fmt.Sprintf("__kernel void __clbind_probe(__global int *__at) {"+
		" __local volatile int __own[%d / sizeof(int)]; __own[__at[0]] = 1; __at[0] = __own[__at[1]]; }", size))
	if program == 0 {
		return 1
	}
	defer func() { _ = ReleaseProgram(program) }()
	kernel, err := createKernel(program, "__clbind_probe")
	if err != nil {
		return 1
	}
	defer func() { _ = callOn(&ownReleaseKernel, kernel) }()
	return max(1, localBytesOf(kernel, b.devices[0])/size)
}

// localBytesOf returns 0 if the driver does not tell. The kernel must have no arguments yet, as most drivers add those.
func localBytesOf(kernel Kernel, device Device) byteCount {
	size, _ := GetInfo(kernelOnDevice{kernel, device}, _CL_KERNEL_LOCAL_MEM_SIZE)
	return byteCount(size)
}
