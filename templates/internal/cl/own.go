package cl

// The runtime calls these functions itself. It declares them here because a
// package that was generated for an old version, or from a small manifest, lacks them.
var (
	setEventCallback     = function{name: "clSetEventCallback", slot: 81}
	setMemDestructor     = function{name: "clSetMemObjectDestructorCallback", slot: 83}
	setContextDestructor = function{name: "clSetContextDestructorCallback", slot: 148}
	retainQueue          = function{name: "clRetainCommandQueue", slot: 10}
	releaseQueue         = function{name: "clReleaseCommandQueue", slot: 11}
	flushQueue           = function{name: "clFlush", slot: 46}
	finishQueue          = function{name: "clFinish", slot: 47}
	enqueueMarker        = function{name: "clEnqueueMarkerWithWaitList", slot: 105}
)

// callOn calls a function that takes one handle, and returns its status.
func callOn[H ~uintptr](fn *function, handle H) error {
	c := fn.begin()
	defer c.end()
	c.word(uintptr(handle))
	return c.status()
}

// newMarker enqueues a command that completes when all earlier ones on the queue have.
// It returns 0 if the driver refuses.
func newMarker(queue CommandQueue) Event {
	c := enqueueMarker.begin()
	defer c.end()
	c.word(uintptr(queue))
	c.uint32(0)
	c.word(0)
	event := passResult[Event](c)
	if c.status() != nil {
		return 0
	}
	return *event
}

// complete is CL_COMPLETE. A command that is not there yet has a higher status, and one that failed a lower.
const complete = 0

func statusOfCommand(event Event) (int32, error) {
	const executionStatus = 0x11D3
	if bits, ok := clGetEventInfo.askQuickly(uintptr(event), executionStatus, 4); ok {
		return int32(bits), nil
	}
	return GetInfo(event, Param[Event, int32](executionStatus))
}

// isInOrder reports whether a queue is known to run its commands one after the other.
func isInOrder(queue CommandQueue) bool {
	const properties, outOfOrder = 0x1093, 1
	bits, ok := clGetCommandQueueInfo.askQuickly(uintptr(queue), properties, 8)
	if !ok {
		var err error
		bits, err = GetInfo(queue, Param[CommandQueue, uint64](properties))
		ok = err == nil
	}
	return ok && bits&outOfOrder == 0
}

// askQuickly asks an info function for a number, with no pooled call. It fails until the general
// path has found the function, and for any unusual reply.
func (f *function) askQuickly(handle uintptr, param uint32, size uintptr) (uint64, bool) {
	if address := f.address.Load(); address != 0 {
		return queryNumber(address, handle, param, size)
	}
	return 0, false
}
