//go:build linux && !cgo

package main

import (
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

const (
	backEnd   = "no cgo"
	bareTitle = "bare `purego.SyscallN`, pooled buffer"
	goal      = "1.2×"
)

// buffer also holds the arguments, which would otherwise be allocated.
type buffer struct {
	value uint32
	args  [5]uintptr
}

func bareQuery(device uintptr, param uint32) func() uint32 {
	fn := must(purego.Dlsym(must(purego.Dlopen("libOpenCL.so.1", purego.RTLD_NOW)), "clGetDeviceInfo"))
	pool := sync.Pool{New: func() any { return new(buffer) }}
	return func() uint32 {
		b := pool.Get().(*buffer)
		b.args = [...]uintptr{device, uintptr(param), unsafe.Sizeof(b.value), uintptr(unsafe.Pointer(&b.value)), 0}
		_, _, _ = purego.SyscallN(fn, b.args[:]...)
		value := b.value
		pool.Put(b)
		return value
	}
}
