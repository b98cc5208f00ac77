package cl

import (
	"bytes"
	"errors"
	"fmt"
	"unsafe"
)

var ownSetKernelArg = function{name: "clSetKernelArg", slot: 38}

// Local is the argument for a parameter in local memory: the number of elements that each work-group gets.
type Local[T any] int

// Arg is an argument of [Launcher.Launch].
type Arg struct {
	kind   argKind
	data   unsafe.Pointer // the value, or the bufferCore
	size   uintptr        // of the value, or of an element in local memory
	number uintptr        // the handle, or the count of elements in local memory
}

type argKind uint8

const (
	argUnset argKind = iota
	argByValue
	argInBuffer
	argInLocalMemory
	argAsMem
	argAsObject // an image or a sampler, which cannot be NULL
)

// ValueArg passes the value that p points to. T must have the device's layout.
func ValueArg[T any](p *T) Arg {
	if p == nil {
		return Arg{}
	}
	return Arg{kind: argByValue, data: unsafe.Pointer(p), size: unsafe.Sizeof(*p)}
}

// BufferArg passes a buffer, or NULL for an empty one.
func BufferArg[T any](buffer *Buffer[T]) Arg {
	if buffer == nil {
		return Arg{kind: argInBuffer}
	}
	return Arg{kind: argInBuffer, data: unsafe.Pointer(&buffer.core)}
}

// LocalArg passes local memory.
func LocalArg[T any](count Local[T]) Arg {
	var element T
	return Arg{kind: argInLocalMemory, size: unsafe.Sizeof(element), number: uintptr(count)}
}

// HandleArg passes a handle. Only a Mem may be 0.
func HandleArg[H Mem | Image | Sampler](handle H) Arg {
	if _, isMem := any(handle).(Mem); isMem {
		return Arg{kind: argAsMem, number: uintptr(handle)}
	}
	return Arg{kind: argAsObject, number: uintptr(handle)}
}

// heldArg is what a kernel is known to hold for a parameter. The zero value matches no argument.
type heldArg struct {
	kind     argKind
	identity uint64 // a buffer's serial, or a size in local memory
	value    []byte
}

// setArgs sets the arguments that the kernel does not hold yet. It stops at the first that
// fails, and returns how many came before. The caller must leave the buffers among those.
func (l *Launcher) setArgs(k *kernelInstance, args []Arg) (int, error) {
	const outOfResources, invalidArgValue, invalidArgSize Error = -5, -50, -51
	var localBytes byteCount
	for i := range args {
		var err error
		switch arg, held := &args[i], &k.args[i]; arg.kind {
		case argByValue:
			if value := bytesAt(arg.data, arg.size); held.kind != argByValue || !bytes.Equal(value, held.value) {
				held.value = append(held.value[:0], value...)
				err = k.set(i, argByValue, 0, arg.size, held.value)
			}
		case argInBuffer:
			err = l.setBuffer(k, i, (*bufferCore)(arg.data))
		case argInLocalMemory:
			size := byteCount(arg.size).times(uint(arg.number))
			localBytes = localBytes.plus(size)
			switch {
			case int(arg.number) <= 0:
				err = refuseArg(invalidArgSize, "local memory needs at least one element, not %d", int(arg.number))
			case localBytes > l.localLimit: // PoCL would abort the process
				err = refuseArg(outOfResources, "with %d elements of %d bytes, the kernel needs more than the device's %d bytes of local memory", arg.number, arg.size, l.localLimit)
			case held.kind != argInLocalMemory || held.identity != uint64(size):
				err = k.set(i, argInLocalMemory, uint64(size), uintptr(size), nil)
			}
		default:
			if arg.number == 0 && arg.kind != argAsMem {
				err = refuseArg(invalidArgValue, "the argument cannot be NULL")
			} else { // it is always set, because a new object may have the handle of a released one
				err = k.setHandle(i, argUnset, 0, arg.number)
			}
		}
		if err != nil {
			return i, err
		}
	}
	return len(args), nil
}

// setBuffer begins a use of the buffer, unless it fails.
func (l *Launcher) setBuffer(k *kernelInstance, index int, buffer *bufferCore) (err error) {
	var mem Mem
	var serial uint64
	if buffer != nil {
		if !buffer.life.enter() {
			return refuseArg(invalidMemObject, "the buffer has been released")
		}
		mem, serial = buffer.mem, buffer.serial
	}
	if held := &k.args[index]; held.kind == argInBuffer && held.identity == serial {
		return nil
	}
	if mem != 0 && buffer.context != l.context {
		err = refuseArg(invalidMemObject, "the buffer belongs to another context than the program")
	} else {
		err = k.setHandle(index, argInBuffer, serial, uintptr(mem))
	}
	if err != nil {
		buffer.leave()
	}
	return err
}

func leaveBuffers(args []Arg) {
	for i := range args {
		if args[i].kind == argInBuffer {
			(*bufferCore)(args[i].data).leave()
		}
	}
}

func (k *kernelInstance) setHandle(index int, kind argKind, identity uint64, handle uintptr) error {
	held := &k.args[index]
	held.value = append(held.value[:0], bytesAt(unsafe.Pointer(&handle), wordSize)...)
	return k.set(index, kind, identity, wordSize, held.value)
}

// set calls the driver, and notes what the kernel then holds.
func (k *kernelInstance) set(index int, kind argKind, identity uint64, size uintptr, value []byte) error {
	c := ownSetKernelArg.begin()
	defer c.end()
	c.word(uintptr(k.kernel))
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
