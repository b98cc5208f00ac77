//go:build cgo && !clbind_purego && !clbind_static && ((linux && (amd64 || arm64 || riscv64 || 386 || arm)) || ((darwin || freebsd) && (amd64 || arm64)))

package cl

/*
#cgo linux LDFLAGS: -ldl

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __linux__
#include <link.h>
#include <sys/auxv.h>
#endif

typedef uintptr_t word;

// A fully static program has no dynamic linker, and a driver crashes in it.
static int is_static(void) {
#ifdef __linux__
	const ElfW(Phdr) *segments = (const ElfW(Phdr) *)getauxval(AT_PHDR);
	for (word i = 0; i < getauxval(AT_PHNUM); i++) {
		if (segments[i].p_type == PT_INTERP) return 0;
	}
	return 1;
#else
	return 0;
#endif
}

// dlerror is per thread, so it is read here, before the goroutine can move to another thread.
static word open_library(const char *name, char *error, size_t room) {
	void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
	if (!library) snprintf(error, room, "%s", dlerror());
	return (word)library;
}

static word find_symbol(word library, const char *name) { return (word)dlsym((void *)library, name); }

#define WORDS8 word, word, word, word, word, word, word, word
#define FROM(a, i) a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7]

// On every supported target the caller pops the arguments, so passing extra ones does no harm.
static word invoke(word fn, const word *a, int count) {
	if (count <= 8) return ((word (*)(WORDS8))fn)(FROM(a, 0));
	return ((word (*)(WORDS8, WORDS8, WORDS8))fn)(FROM(a, 0), FROM(a, 8), FROM(a, 16));
}

typedef struct { uint64_t bits; uint64_t ok; } number;

// The reply comes back by value, so no Go memory is involved.
static number query_number(word fn, word handle, uint32_t param, size_t size) {
	uint64_t reply[9]; // larger than needed, for a driver that writes more than it may
	size_t got = 0;
	reply[0] = 0;
	int32_t status = ((int32_t (*)(word, uint32_t, size_t, void *, size_t *))fn)(handle, param, size, reply, &got);
	return (number){reply[0], status == 0 && got == size};
}

extern void clbindDispatch1(word dispatcher, word id, word a, word b, word c);

static word dispatcher;
static void entry0(word *block) { clbindDispatch1(dispatcher, block[0], (word)block, 0, 0); }
static void entry1(word a, word id) { clbindDispatch1(dispatcher, id, a, 0, 0); }
static void entry2(word a, word b, word id) { clbindDispatch1(dispatcher, id, a, b, 0); }
static void entry3(word a, word b, word c, word id) { clbindDispatch1(dispatcher, id, a, b, c); }

static void set_dispatcher(word handle) { dispatcher = handle; }

static word entry_point(int arity) {
	const word entries[] = {(word)entry0, (word)entry1, (word)entry2, (word)entry3};
	return entries[arity];
}
*/
import "C"

import (
	"errors"
	"runtime/cgo"
	"sync"
	"unsafe"
)

func whyCannotLoad() string {
	if C.is_static() != 0 {
		return "the program is linked fully statically, so it cannot load a driver"
	}
	return ""
}

func cText(s string) *C.char { return (*C.char)(unsafe.Pointer(&append([]byte(s), 0)[0])) }

func openLibrary(name string) (uintptr, error) {
	message := make([]byte, 4096)
	handle := C.open_library(cText(name), (*C.char)(unsafe.Pointer(&message[0])), C.size_t(len(message)))
	if handle == 0 {
		return 0, errors.New(untilNUL(message))
	}
	return uintptr(handle), nil
}

func findSymbol(library uintptr, name string) uintptr {
	return uintptr(C.find_symbol(C.word(library), cText(name)))
}

// invoke gives C a pointer into the call. That pins the whole call, including its scratch memory.
func invoke(fn uintptr, args *arguments) uintptr {
	return uintptr(C.invoke(C.word(fn), (*C.word)(unsafe.Pointer(&args.words)), C.int(args.count)))
}

func queryNumber(fn, handle uintptr, param uint32, size uintptr) (uint64, bool) {
	reply := C.query_number(C.word(fn), C.word(handle), C.uint32_t(param), C.size_t(size))
	return uint64(reply.bits), reply.ok != 0
}

var dispatcherSet sync.Once

func entryPoint(arity int) uintptr {
	dispatcherSet.Do(func() { C.set_dispatcher(C.word(cgo.NewHandle(dispatch))) })
	return uintptr(C.entry_point(C.int(arity)))
}
