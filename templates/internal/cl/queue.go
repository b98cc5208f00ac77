package cl

import "fmt"

// NewQueue creates a queue for a device of the context, on any version of OpenCL. It has all the given
// properties, such as QUEUE_PROFILING_ENABLE. With none, it runs its commands one after the other.
func NewQueue(context Context, device Device, properties ...CommandQueueProperties) (CommandQueue, error) {
	var all CommandQueueProperties
	for _, each := range properties {
		all |= each
	}
	c := ownCreateQueue.beginWith(uintptr(context), uintptr(device)) // deprecated, but the only one that all drivers have
	defer c.end()
	if devices, err := GetInfo(context, _CL_CONTEXT_DEVICES); err == nil && !isAmong(devices, device) {
		c.reject(_CL_INVALID_DEVICE, "the device is not one of the context's")
	}
	c.uint64(uint64(all))
	return createHandle[CommandQueue](c)
}

// checkQueue refuses a queue of another context, on which some drivers crash or use the wrong memory.
// It leaves it to the driver to refuse a queue that is not valid.
func checkQueue(queue CommandQueue, context Context, object string) error {
	if actual := contextOf(&clGetCommandQueueInfo, queue, _CL_QUEUE_CONTEXT); actual != 0 && actual != context {
		return fmt.Errorf("cl: the queue belongs to another context than the %s: %w", object, _CL_INVALID_CONTEXT)
	}
	return nil
}

// Order says when a command runs. With the zero value, only the queue decides.
type Order struct {
	// Wait lists the commands that must complete first.
	Wait []Event
	// Done, if it is not nil, gets the command's event, which the caller must release.
	Done *Event
}

// checkWaitList refuses events that a command of fn on the queue cannot wait for. The list's name is for the error.
func checkWaitList(fn *function, queue CommandQueue, name string, wait []Event) error {
	if len(wait) == 0 {
		return nil
	}
	refuse := func(at int, fault string, code Error) error {
		return &CallError{Function: fn.name, Err: fmt.Errorf("%s[%d] %s: %w", name, at, fault, code)}
	}
	context := contextOf(&clGetCommandQueueInfo, queue, _CL_QUEUE_CONTEXT)
	for i, event := range wait {
		if event == 0 { // PoCL would ignore it, and Oclgrind would crash
			return refuse(i, "is 0, which is no event", _CL_INVALID_EVENT_WAIT_LIST)
		}
		actual := contextOf(&clGetEventInfo, event, _CL_EVENT_CONTEXT) // OpenCL 1.0 does not tell
		if context != 0 && actual != 0 && actual != context {
			return refuse(i, "belongs to another context than the queue", _CL_INVALID_CONTEXT)
		}
	}
	return nil
}

func (c *call) passWaitList(wait []Event) {
	c.count(len(wait))
	passList(c, wait)
}

// submit adds the events to a call that enqueues a command with no host memory, and runs it.
func (c *call) submit(order Order) error {
	c.passWaitList(order.Wait)
	return c.runForEvent(passOptional[Event](c, order.Done != nil), order.Done)
}

// runForEvent runs a call, and copies the event that it has made to done, unless that is nil.
func (c *call) runForEvent(event, done *Event) error {
	err := c.status()
	if err == nil && done != nil {
		*done = *event
	}
	return err
}

// enqueueMarker enqueues a command that completes after those in wait, or else after all earlier ones on the queue.
// It needs OpenCL 1.2.
func enqueueMarker(queue CommandQueue, wait []Event, done *Event) error {
	c := ownEnqueueMarker.beginWith(uintptr(queue))
	defer c.end()
	return c.submit(Order{wait, done})
}

// enqueueNothing stands in for a command with no work, which drivers refuse, so that its order still holds.
func enqueueNothing(queue CommandQueue, order Order) error {
	if len(order.Wait) == 0 && order.Done == nil {
		return nil
	}
	if traitsOfQueue(queue).has12 {
		return enqueueMarker(queue, order.Wait, order.Done)
	}
	if len(order.Wait) > 0 {
		c := ownEnqueueWait.beginWith(uintptr(queue))
		defer c.end()
		c.passWaitList(order.Wait)
		if err := c.status(); err != nil {
			return err
		}
	}
	if order.Done == nil {
		return nil
	}
	c := ownEnqueueOldMarker.beginWith(uintptr(queue))
	defer c.end()
	return c.runForEvent(passResult[Event](c), order.Done)
}

// finish runs clFinish. If the driver may have returned too early, it then waits for a marker.
func (c *call) finish() uintptr {
	status, queue := invoke(c.address, &c.args), CommandQueue(c.args.words[0])
	var marker Event
	if int32(status) == 0 && traitsOfQueue(queue).finishesEarly && enqueueMarker(queue, nil, &marker) == nil {
		_ = marker.block(c.fn) // Finish does not report a command that has failed
		_ = ReleaseEvent(marker)
	}
	return status
}
