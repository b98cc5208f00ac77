//go:build linux && cgo

package main

/*
#cgo LDFLAGS: -ldl
#cgo noescape query
#cgo nocallback query
#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

static uintptr_t find(void) { return (uintptr_t)dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clGetDeviceInfo"); }

static int32_t query(uintptr_t fn, uintptr_t device, uint32_t param, uint32_t *value) {
	return ((int32_t (*)(uintptr_t, uint32_t, size_t, void *, size_t *))fn)(device, param, sizeof *value, value, 0);
}
*/
import "C"

const (
	backEnd   = "cgo"
	bareTitle = "bare call, `noescape` and `nocallback`"
	goal      = "1.15×"
)

func bareQuery(device uintptr, param uint32) func() uint32 {
	fn := C.find()
	return func() uint32 {
		var value C.uint32_t
		C.query(fn, C.uintptr_t(device), C.uint32_t(param), &value)
		return uint32(value)
	}
}
