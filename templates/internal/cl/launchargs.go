package cl

import (
	"bytes"
	"errors"
	"fmt"
	"unsafe"
)

// Local is the argument for a parameter in local memory: the number of elements that each work-group gets.
type Local[T any] int

// LaunchArg is an argument of [Launcher.Launch]. Like a Launcher, it serves generated code.
type LaunchArg struct {
	kind   argKind
	data   unsafe.Pointer // the value, or the bufferCore
	size   uintptr        // of the value, or of an element in local memory
	number uintptr        // the handle, or the count of elements in local memory
}

type argKind uint8

const (
	argUnset argKind = iota
	argByValue
	argInBuffer // or in a typed image
	argInLocalMemory
	argAsNull
	argAsMem
	argAsImage
	argAsSampler
)

// ValueArg passes the value that p points to. T must have the device's layout.
func ValueArg[T any](p *T) LaunchArg {
	if p == nil {
		return LaunchArg{}
	}
	return LaunchArg{kind: argByValue, data: unsafe.Pointer(p), size: unsafe.Sizeof(*p)}
}

// BufferArg passes a buffer, or NULL for an empty one.
func BufferArg[T any](buffer *Buffer[T]) LaunchArg {
	if buffer == nil {
		return LaunchArg{kind: argAsNull}
	}
	return LaunchArg{kind: argInBuffer, data: unsafe.Pointer(&buffer.core)}
}

// LocalArg passes local memory.
func LocalArg[T any](count Local[T]) LaunchArg {
	var element T
	return LaunchArg{kind: argInLocalMemory, size: unsafe.Sizeof(element), number: uintptr(count)}
}

// HandleArg passes a handle. Only a Mem may be 0.
func HandleArg[H Mem | Image | Sampler](handle H) LaunchArg {
	arg := LaunchArg{kind: argAsMem, number: uintptr(handle)}
	switch any(handle).(type) {
	case Image:
		arg.kind = argAsImage
	case Sampler:
		arg.kind = argAsSampler
	default:
		if handle == 0 {
			arg.kind = argAsNull
		}
	}
	return arg
}

// heldArg is what a kernel is known to hold for a parameter. The zero value matches no argument.
type heldArg struct {
	kind     argKind
	identity uint64 // a buffer's serial, or a size in local memory
	value    []byte
}

func (h *heldArg) isValue(arg *LaunchArg) bool {
	if len(h.value) == 4 && arg.size == 4 { // most values have this size, and it needs no call
		return h.kind == argByValue && [4]byte(h.value) == *(*[4]byte)(arg.data)
	}
	return h.kind == argByValue && bytes.Equal(h.value, bytesAt(arg.data, arg.size))
}

// setArgs sets the arguments that the kernel does not hold yet. It stops at the first that
// fails, and returns how many came before. The caller must leave the buffers among those.
func (l *Launcher) setArgs(k *kernelInstance, args []LaunchArg) (int, error) {
	k.argLocalBytes = 0
	held := k.args[:len(args)]
	for i := range args {
		switch arg := &args[i]; arg.kind {
		case argByValue:
			if held[i].isValue(arg) {
				continue
			}
		case argInBuffer:
			buffer := (*bufferCore)(arg.data)
			if !buffer.life.enter() {
				return i, refuseArg(_CL_INVALID_MEM_OBJECT, "the %s has been released", buffer.noun())
			}
			if held[i].kind == argInBuffer && held[i].identity == buffer.serial {
				continue
			}
		default:
		}
		if err := l.setArg(k, i, &args[i]); err != nil {
			leaveBuffers(args[i : i+1])
			return i, err
		}
	}
	return len(args), nil
}

func leaveBuffers(args []LaunchArg) {
	for i := range args {
		if args[i].kind == argInBuffer {
			(*bufferCore)(args[i].data).leave()
		}
	}
}

func (l *Launcher) setArg(k *kernelInstance, index int, arg *LaunchArg) error {
	switch held := &k.args[index]; {
	case arg.kind == argByValue:
		held.value = append(held.value[:0], bytesAt(arg.data, arg.size)...)
		return k.set(index, argByValue, 0, arg.size, held.value)
	case arg.kind == argInBuffer:
		buffer := (*bufferCore)(arg.data)
		if buffer.mem != 0 && buffer.context != l.build.context {
			return refuseArg(_CL_INVALID_MEM_OBJECT, "the %s belongs to another context than the program", buffer.noun())
		}
		if buffer.isImage {
			handle := HandleArg(Image(buffer.mem))
			if err := checkHandle(&handle, l.build.context, k.Images[k.Params[index]]); err != nil {
				return err
			}
		}
		return k.setHandle(index, argInBuffer, buffer.serial, uintptr(buffer.mem))
	case arg.kind == argInLocalMemory:
		return l.setLocal(k, index, arg)
	case arg.kind == argAsNull && held.kind == argAsNull:
		return nil
	case arg.kind == argAsNull:
		return k.setHandle(index, argAsNull, 0, 0)
	case arg.number == 0:
		return refuseArg(_CL_INVALID_ARG_VALUE, "the argument cannot be NULL")
	default: // always checked and set, because a new object may get the handle of a released one
		if err := checkHandle(arg, l.build.context, k.Images[k.Params[index]]); err != nil {
			return err
		}
		return k.setHandle(index, argUnset, 0, arg.number)
	}
}

func (l *Launcher) setLocal(k *kernelInstance, index int, arg *LaunchArg) error {
	size := byteCount(arg.size).times(uint(arg.number))
	k.argLocalBytes = k.argLocalBytes.plus(size)
	switch held := &k.args[index]; {
	case int(arg.number) <= 0:
		return refuseArg(_CL_INVALID_ARG_SIZE, "local memory needs at least one element, not %d", int(arg.number))
	case !l.local.fits(k.ownLocalBytes, k.argLocalBytes):
		return refuseArg(_CL_OUT_OF_RESOURCES, "with %d elements of %d bytes, the kernel needs more than the device's %d bytes of local memory",
			arg.number, arg.size, l.local.limit)
	case held.kind == argInLocalMemory && held.identity == uint64(size):
		return nil
	default:
		return k.set(index, argInLocalMemory, uint64(size), uintptr(size), nil)
	}
}

func (k *kernelInstance) setHandle(index int, kind argKind, identity uint64, handle uintptr) error {
	held := &k.args[index]
	held.value = append(held.value[:0], bytesAt(unsafe.Pointer(&handle), wordSize)...)
	return k.set(index, kind, identity, wordSize, held.value)
}

// set calls the driver, and notes what the kernel then holds.
func (k *kernelInstance) set(index int, kind argKind, identity uint64, size uintptr, value []byte) error {
	c := ownSetKernelArg.beginWith(uintptr(k.kernel))
	defer c.end()
	c.count(index)
	c.word(size)
	if len(value) <= scratchSize/2 { // a copy is quicker than a pin, but a large one would allocate
		passList(c, value)
	} else {
		c.bytes(value)
	}
	err := c.status()
	if err != nil {
		kind = argUnset
	}
	k.args[index].kind, k.args[index].identity = kind, identity
	return err
}

// refuseArg is the error that a driver would give if it could detect the mistake.
func refuseArg(code Error, format string, args ...any) error {
	return &CallError{Function: ownSetKernelArg.name, Err: fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), code)}
}

func blameParam(err error, kernel, param string) error {
	var failed *CallError
	if errors.As(err, &failed) {
		failed.Detail = fmt.Sprintf("parameter %q of kernel %q", param, kernel)
	}
	return err
}
