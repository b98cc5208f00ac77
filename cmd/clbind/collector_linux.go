package main

import (
	"runtime"
	"syscall"
)

// preferHugePages asks for huge pages behind the next size bytes of the heap,
// which spares a short run thousands of page faults. The advice is given on a
// block that is never touched, and stays with that memory once the block is freed.
func preferHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel may have none
	runtime.GC()
}
