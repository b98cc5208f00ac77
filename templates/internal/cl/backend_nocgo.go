//go:build !clbind_static && ((windows && (amd64 || arm64)) || ((!cgo || clbind_purego) && ((linux && (cgo || !android) && (amd64 || arm64 || riscv64 || 386 || arm)) || ((darwin || freebsd) && (amd64 || arm64)))))

package cl

import (
	"sync"
	"unsafe"
)

// This file has what the purego and the Windows back ends share.

func whyCannotLoad() string { return "" }

type numberQuery struct {
	reply [1 + slack/8]uint64
	size  uintptr
	args  arguments
}

var numberQueries = sync.Pool{New: func() any { return &numberQuery{args: arguments{count: 5}} }}

func queryNumber(fn, handle uintptr, param uint32, size uintptr) (uint64, bool) {
	q := numberQueries.Get().(*numberQuery)
	q.reply[0], q.size = 0, 0
	*(*[5]uintptr)(q.args.words[:]) = [5]uintptr{handle, hostConvention().widen(param), size,
		uintptr(unsafe.Pointer(&q.reply)), uintptr(unsafe.Pointer(&q.size))}
	status := int32(invoke(fn, &q.args))
	bits, ok := q.reply[0], status == 0 && q.size == size
	numberQueries.Put(q)
	return bits, ok
}

// entryPoints are created only once, because a process can have few C callbacks and
// they are never freed.
var entryPoints struct {
	sync.Once
	byArity [maxCallbackArgs + 1]uintptr
}

func entryPoint(arity int) uintptr {
	entryPoints.Do(func() {
		enter := func(id uintptr, args callbackArgs) uintptr {
			dispatch(id, args)
			return 0
		}
		entryPoints.byArity = [...]uintptr{
			newEntryPoint(func(block uintptr) uintptr { return enter(*(*uintptr)(foreign(block)), callbackArgs{block}) }),
			newEntryPoint(func(a, id uintptr) uintptr { return enter(id, callbackArgs{a}) }),
			newEntryPoint(func(a, b, id uintptr) uintptr { return enter(id, callbackArgs{a, b}) }),
			newEntryPoint(func(a, b, c, id uintptr) uintptr { return enter(id, callbackArgs{a, b, c}) }),
		}
	})
	return entryPoints.byArity[arity]
}
