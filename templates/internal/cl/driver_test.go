//go:build !clbind_static && (linux || darwin) && (amd64 || arm64)

package cl

import (
	"sync"
	"testing"

	"github.com/ebitengine/purego"
)

// infoFunction acts as a driver's clGet...Info. The buffer is nil when only the size
// is asked for.
type infoFunction func(param uint32, buffer []byte) (size uint, status Error)

var (
	askedHandle uintptr // of the latest query
	currentInfo infoFunction
	infoEntry   = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(_, param, room, buffer, sizeRet uintptr) uintptr {
			size, status := currentInfo(uint32(param), bytesAt(foreign(buffer), room))
			*(*uint)(foreign(sizeRet)) = size
			return uintptr(status)
		})
	})
)

// answerWith sends every owner's queries to info, through a real C call.
func answerWith(t *testing.T, quiet bool, info infoFunction) {
	fn := &function{name: "clGetTestInfo", quiet: quiet}
	replace(t, &currentInfo, info)
	replace(t, &requestStandIn, func(handle uintptr, param uint32) *call {
		askedHandle = handle
		c := newCall(fn, infoEntry(), nil)
		c.word(1)
		c.name(param)
		return c
	})
}

// conforming answers as the specification says.
func conforming(reply []byte) infoFunction {
	return func(_ uint32, buffer []byte) (uint, Error) {
		if buffer != nil && len(buffer) < len(reply) {
			return 0, INVALID_VALUE
		}
		copy(buffer, reply)
		return uint(len(reply)), 0
	}
}

func get[T any]() (T, error) { return GetInfo(Context(1), Param[Context, T](7)) }
