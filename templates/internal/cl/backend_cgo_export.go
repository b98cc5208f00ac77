//go:build cgo && !clbind_purego && !clbind_static && ((linux && (amd64 || arm64 || riscv64 || 386 || arm)) || ((darwin || freebsd) && (amd64 || arm64)))

package cl

/*
#include <stdint.h>

__attribute__((weak)) void clbindDispatch1(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);
*/
import "C"

import "runtime/cgo"

// clbindDispatch1 is the only C symbol that the package defines. It is weak and uses
// nothing from its own package. So any number of copies of the package can link into
// one program, and whichever definition the linker keeps serves them all. If its
// contract changes, it needs a new name.
//
//export clbindDispatch1
func clbindDispatch1(dispatcher, id, a, b, c C.uintptr_t) {
	dispatch := cgo.Handle(dispatcher).Value().(func(uintptr, [3]uintptr))
	dispatch(uintptr(id), [3]uintptr{uintptr(a), uintptr(b), uintptr(c)})
}
