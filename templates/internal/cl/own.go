package cl

import "unsafe"

// The C functions that the runtime calls itself. It does not use the generated ones, because a
// subset may lack them, and a user's tables may change them. A test checks each slot against the manifest.
var (
	ownCreateQueue          = function{name: "clCreateCommandQueue", slot: 9}
	ownRetainQueue          = function{name: "clRetainCommandQueue", slot: 10}
	ownReleaseQueue         = function{name: "clReleaseCommandQueue", slot: 11}
	ownFlush                = function{name: "clFlush", slot: 46}
	ownFinish               = function{name: "clFinish", slot: 47}
	ownEnqueueMarker        = function{name: "clEnqueueMarkerWithWaitList", slot: 105}
	ownEnqueueOldMarker     = function{name: "clEnqueueMarker", slot: 62}
	ownEnqueueWait          = function{name: "clEnqueueWaitForEvents", slot: 63}
	ownWaitForEvents        = function{name: "clWaitForEvents", waits: true} // no slot, as it starts with no handle
	ownCreateUserEvent      = function{name: "clCreateUserEvent", slot: 84}
	ownSetUserEventStatus   = function{name: "clSetUserEventStatus", slot: 85}
	ownSetEventCallback     = function{name: "clSetEventCallback", slot: 81}
	ownSetContextDestructor = function{name: "clSetContextDestructorCallback", slot: 148}

	ownCreateBuffer     = function{name: "clCreateBuffer", slot: 14}
	ownCreateSubBuffer  = function{name: "clCreateSubBuffer", slot: 82}
	ownRetainMem        = function{name: "clRetainMemObject", slot: 17}
	ownReleaseMem       = function{name: "clReleaseMemObject", slot: 18}
	ownSetMemDestructor = function{name: "clSetMemObjectDestructorCallback", slot: 83}
	ownReadBuffer       = function{name: "clEnqueueReadBuffer", slot: 48, readsBack: true}
	ownWriteBuffer      = function{name: "clEnqueueWriteBuffer", slot: 49}
	ownCopyBuffer       = function{name: "clEnqueueCopyBuffer", slot: 50}
	ownFillBuffer       = function{name: "clEnqueueFillBuffer", slot: 102}
	ownMapBuffer        = function{name: "clEnqueueMapBuffer", slot: 56}
	ownUnmap            = function{name: "clEnqueueUnmapMemObject", slot: 58}

	ownCreateImage   = function{name: "clCreateImage", slot: 96}
	ownCreateImage2D = function{name: "clCreateImage2D", slot: 15}
	ownCreateImage3D = function{name: "clCreateImage3D", slot: 16}
	ownReadImage     = function{name: "clEnqueueReadImage", slot: 51, readsBack: true}
	ownWriteImage    = function{name: "clEnqueueWriteImage", slot: 52}

	ownCreateProgram    = function{name: "clCreateProgramWithSource", slot: 26, startsCompiler: true}
	ownCreateFromBinary = function{name: "clCreateProgramWithBinary", slot: 27, startsCompiler: true}
	ownBuildProgram     = function{name: "clBuildProgram", slot: 30, startsCompiler: true}
	ownCreateKernel     = function{name: "clCreateKernel", slot: 34, startsCompiler: true}
	ownReleaseKernel    = function{name: "clReleaseKernel", slot: 37}
	ownSetKernelArg     = function{name: "clSetKernelArg", slot: 38}
	ownEnqueueKernel    = function{name: "clEnqueueNDRangeKernel", slot: 59}
	ownGetWorkGroupInfo = function{name: "clGetKernelWorkGroupInfo", slot: 40}
	ownGetProfilingInfo = function{name: "clGetEventProfilingInfo", slot: 45, queries: []named{
		{uint64(_CL_PROFILING_COMMAND_START), "CL_PROFILING_COMMAND_START"},
		{uint64(_CL_PROFILING_COMMAND_END), "CL_PROFILING_COMMAND_END"},
	}}
)

// The slots that loader.go reads in a driver's dispatch table.
const (
	slotOfGetPlatformInfo             = 1
	slotOfGetExtensionFunctionAddress = 65
)

// beginWith starts a call whose first arguments are handles, pointers or sizes.
func (f *function) beginWith(words ...uintptr) *call {
	c := f.begin()
	c.words(words...)
	return c
}

// words passes handles, pointers or sizes.
func (c *call) words(words ...uintptr) {
	for _, word := range words {
		c.word(word)
	}
}

// callOn calls a function that takes one handle, and returns its status.
func callOn[H ~uintptr](fn *function, handle H) error {
	c := fn.beginWith(uintptr(handle))
	defer c.end()
	return c.status()
}

// createHandle passes errcode_ret, and runs a function that creates an object.
func createHandle[H ~uintptr](c *call) (H, error) {
	handle, err := c.create(passResult[Error](c))
	if err != nil {
		return 0, err
	}
	return H(handle), nil
}

// These two are the owners of the queries that go to the runtime's own info functions.
type (
	profiledEvent  Event
	kernelOnDevice struct {
		kernel Kernel
		device Device
	}
)

func (e profiledEvent) request(param uint32) *call {
	c := ownGetProfilingInfo.beginWith(uintptr(e))
	c.name(param)
	return c
}

func (k kernelOnDevice) request(param uint32) *call {
	c := ownGetWorkGroupInfo.beginWith(uintptr(k.kernel), uintptr(k.device))
	c.name(param)
	return c
}

// statusOfCommand is above CL_COMPLETE for a command that has yet to end, and below it for one that has failed.
func statusOfCommand(event Event) (int32, error) {
	return askQuickly(&clGetEventInfo, event, _CL_EVENT_COMMAND_EXECUTION_STATUS)
}

// isInOrder reports whether a queue is known to run its commands one after the other.
func isInOrder(queue CommandQueue) bool {
	properties, err := askQuickly(&clGetCommandQueueInfo, queue, _CL_QUEUE_PROPERTIES)
	return err == nil && properties&_CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0
}

// askQuickly is GetInfo for a number that each transfer needs. It takes no pooled call,
// unless fn, the owner's info function, has yet to be found or gives an unusual reply.
func askQuickly[O handleOwner, T int32 | uint64](fn *function, owner O, param Param[O, T]) (T, error) {
	if address := fn.address.Load(); address != 0 {
		if bits, ok := queryNumber(address, uintptr(owner), uint32(param), unsafe.Sizeof(T(0))); ok {
			return T(bits), nil
		}
	}
	return GetInfo(owner, param)
}

// contextOf is like askQuickly, for the context of a queue or an event. It returns 0 if the driver does not tell.
func contextOf[O handleOwner](fn *function, owner O, param Param[O, Context]) (context Context) {
	if address := fn.address.Load(); address == 0 {
		context, _ = GetInfo(owner, param)
	} else if bits, ok := queryNumber(address, uintptr(owner), uint32(param), wordSize); ok {
		context = Context(bits)
	}
	return context
}

type handleOwner interface {
	~uintptr
	Owner
}
