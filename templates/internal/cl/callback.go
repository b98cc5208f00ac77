package cl

import (
	"sync"
	"unsafe"
)

// maxCallbackArgs is how many arguments a callback can have before its user_data.
const maxCallbackArgs = 3

// callbackArgs are a callback's arguments. The upper half of a 32-bit one is undefined.
type callbackArgs = [maxCallbackArgs]uintptr

type registration struct {
	run     func(callbackArgs)
	repeats bool
}

// callbacks lets a few C entry points serve any number of Go functions. The
// driver gets an ID as user_data, never a Go pointer.
var callbacks struct {
	sync.Mutex
	lastID uintptr
	byID   map[uintptr]registration
}

func registerCallback(r registration) uintptr {
	callbacks.Lock()
	defer callbacks.Unlock()
	if callbacks.byID == nil {
		callbacks.byID = map[uintptr]registration{}
	}
	for { // IDs can wrap round on a 32-bit target
		callbacks.lastID++
		if _, taken := callbacks.byID[callbacks.lastID]; !taken && callbacks.lastID != 0 {
			callbacks.byID[callbacks.lastID] = r
			return callbacks.lastID
		}
	}
}

func forgetCallback(id uintptr) {
	callbacks.Lock()
	defer callbacks.Unlock()
	delete(callbacks.byID, id)
}

// dispatch runs the Go function for an ID. Every C entry point calls it. It ignores a
// call for a callback that has already been forgotten.
func dispatch(id uintptr, args callbackArgs) {
	callbacks.Lock()
	if id == 0 && args[2] == 0 && callbacks.byID[args[1]].repeats {
		id, args[1] = args[1], 0 // Oclgrind passes a context's user_data in the place of private_info
	}
	r, ok := callbacks.byID[id]
	if !r.repeats {
		delete(callbacks.byID, id)
	}
	callbacks.Unlock()
	if ok {
		r.run(args)
	}
}

// callback passes a function that the driver calls once, and its user_data.
func (c *call) callback(given bool, arity int, run func(callbackArgs)) {
	c.register(given, arity, registration{run: run})
}

// contextCallback passes a function that the driver calls for as long as a
// context lives, and returns its ID for forgetWithContext.
func (c *call) contextCallback(given bool, arity int, run func(callbackArgs)) uintptr {
	c.register(given, arity, registration{run: run, repeats: true})
	return c.callbackID
}

func (c *call) register(given bool, arity int, r registration) {
	if !given || c.err != nil {
		c.words(0, 0)
		return
	}
	c.callbackID = registerCallback(r)
	c.words(entryPoint(arity), c.callbackID)
}

// forgetWithContext forgets a callback when its context is destroyed. Before OpenCL
// 3.0 a driver cannot report that moment, so the callback is kept for good.
func forgetWithContext(id uintptr, context Context) {
	if id == 0 {
		return
	}
	// A loader would call past the end of an older driver's dispatch table.
	if platform, err := context.platform(); err != nil || !platform.isAtLeast("3.0") {
		return
	}
	c := ownSetContextDestructor.beginWith(uintptr(context))
	defer c.end()
	c.callback(true, 1, func(callbackArgs) { forgetCallback(id) })
	_ = c.status()
}

// nativeKernel passes the five arguments of a native kernel. Its C function has
// no user_data, so the ID travels at the head of the argument block, before the
// memory objects that the driver replaces with their addresses.
func (c *call) nativeKernel(kernel func(memory []unsafe.Pointer), memList []Mem) {
	if kernel == nil {
		c.reject(INVALID_VALUE, "the function is nil")
	}
	count := len(memList)
	block, places := zeroed[uintptr](c, 1+count), zeroed[uintptr](c, count)
	for i, mem := range memList {
		block[1+i], places[i] = uintptr(mem), uintptr(unsafe.Pointer(&block[1+i]))
	}
	if c.err == nil {
		c.callbackID = registerCallback(registration{run: func(args callbackArgs) {
			kernel(foreignList[unsafe.Pointer](args[0]+wordSize, uintptr(count)))
		}})
		block[0] = c.callbackID
		c.word(entryPoint(0))
	}
	passReserved(c, block)
	c.word(uintptr(len(block)) * wordSize)
	c.count(count)
	passList(c, memList)
	passReserved(c, places)
}
