package cl

import "sync"

// fillPatternsEnd is how far into a buffer clEnqueueFillBuffer can be trusted. NVIDIA's driver counts
// patterns in 32 bits. Beyond that it fills the wrong place, or ends the context.
const fillPatternsEnd = 1 << 31

// driversSourceNames are what NVIDIA's compiler and Oclgrind call the source in a log, in spite of any #line.
var driversSourceNames = [...]string{"<kernel>", "input.cl"}

// driverTraits say where a driver needs other treatment than the specification suggests.
type driverTraits struct {
	// hasMarkers says that a marker can show when the commands before it have ended.
	hasMarkers bool
	// hidesAborts marks PoCL. When the last command of an in-order queue has been aborted, the next one
	// overtakes all others. Finish reports no aborted command, but a marker behind one fails.
	hidesAborts bool
	// isSerial marks Oclgrind, which has no locks and runs commands only inside calls that
	// wait. The reaper must not call it, so those calls end its loans.
	isSerial bool
	// finishesEarly marks rusticl, whose Finish does not wait for the commands that an earlier Flush has sent off.
	finishesEarly bool
	// dropsOperands marks Clover, whose commands hold no reference to their buffers and kernels.
	// It runs each command as it is enqueued, unless a user event holds it up.
	dropsOperands bool
	// has12 says that the driver has the functions of OpenCL 1.2. A loader would call past the end of an older one's table.
	has12 bool
	// hidesImages marks PoCL, which from version 7 declares the image functions only if
	// __opencl_c_images is defined, and does not define that for OpenCL C 1.2.
	hidesImages bool
	// cachesPrograms marks PoCL, which has a cache of its own. Asking it for a binary makes it
	// compile each kernel for any size of work-group, which can take several times as long as the build.
	cachesPrograms bool
	// overlooksFiles marks rusticl, whose own cache gives an old program after an included file has changed.
	overlooksFiles bool
	// gainsByStaging marks NVIDIA's driver, the one on which staging large transfers has been measured to pay.
	gainsByStaging bool
}

// traitsByPlatform maps each Platform to its driverTraits.
var traitsByPlatform sync.Map

func traitsOf(platform Platform) driverTraits {
	if traits, known := traitsByPlatform.Load(platform); known {
		return traits.(driverTraits)
	}
	name, _ := GetInfo(platform, _CL_PLATFORM_NAME)
	isPoCL, isOclgrind, has12 := name == "Portable Computing Language", name == "Oclgrind", platform.isAtLeast("1.2")
	traits := driverTraits{
		hasMarkers:  has12 && !isPoCL && !isOclgrind,
		hidesAborts: isPoCL,
		isSerial:    isOclgrind,
		has12:       has12,

		finishesEarly:  name == "rusticl",
		dropsOperands:  name == "Clover",
		hidesImages:    isPoCL,
		cachesPrograms: isPoCL,
		overlooksFiles: name == "rusticl",
		gainsByStaging: name == "NVIDIA CUDA" && has12,
	}
	traitsByPlatform.Store(platform, traits)
	return traits
}

// traitsOfQueue gives no traits for a queue that is not valid, and leaves it to the driver to refuse it.
func traitsOfQueue(queue CommandQueue) driverTraits {
	platform, err := queue.platform()
	if err != nil {
		return driverTraits{}
	}
	return traitsOf(platform)
}
