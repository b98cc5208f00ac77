package cl

import (
	"fmt"
	"slices"
)

// Launch says over which work-items a kernel runs, and when.
type Launch struct {
	// Global is the number of work-items. If a size is 0, the kernel does not run.
	Global Extents
	// Local is the size of a work-group. The default is the kernel's reqd_work_group_size,
	// or else the driver's choice.
	Local Extents
	// Offset is added to the global IDs.
	Offset Extents
	// Wait lists the commands that must complete first.
	Wait []Event
	// Done, if it is not nil, gets the launch's event, which the caller must release.
	Done *Event
}

// Launch enqueues the kernel with the given index in [ProgramSource.Kernels]. It does not
// wait for the kernel to run. If the build lacks the kernel, the error matches [errors.ErrUnsupported].
func (l *Launcher) Launch(kernel int, queue CommandQueue, launch Launch, args ...LaunchArg) error {
	if err := l.enter(); err != nil {
		return err
	}
	defer l.leave()
	if kernel < 0 || kernel >= len(l.kernels) || len(args) != len(l.kernels[kernel].Params) {
		return fmt.Errorf("cl: %s has no kernel number %d that takes %d arguments: %w", l.name, kernel, len(args), INVALID_VALUE)
	}
	return l.launch(&l.kernels[kernel], queue, &launch, args)
}

// launch is separate from Launch because Go makes defers cheap only in a function with few of them.
func (l *Launcher) launch(pool *kernelPool, queue CommandQueue, launch *Launch, args []LaunchArg) error {
	if l.isPartial && !l.isBuiltFor(queue) { // PoCL would abort the process
		return fmt.Errorf("cl: kernel %q has not been built for the queue's device: %w", pool.Name, _CL_INVALID_PROGRAM_EXECUTABLE)
	}
	instance, err := l.take(pool, queue)
	if err != nil {
		return err
	}
	defer pool.put(instance)
	if instance.queue != queue {
		if err := checkQueue(queue, l.build.context, "program"); err != nil {
			return err
		}
		instance.queue = queue
	}
	entered, err := l.setArgs(instance, args)
	defer leaveBuffers(args[:entered])
	if err != nil {
		return blameParam(err, pool.Name, pool.Params[entered])
	}
	if err := instance.enqueue(queue, launch); err != nil {
		return withSubject(err, fmt.Sprintf("kernel %q", pool.Name))
	}
	return nil
}

// isBuiltFor leaves it to the driver to refuse a queue that is not valid.
func (l *Launcher) isBuiltFor(queue CommandQueue) bool {
	device, err := GetInfo(queue, _CL_QUEUE_DEVICE)
	return err != nil || isAmong(l.build.devices, device)
}

func (k *kernelInstance) enqueue(queue CommandQueue, launch *Launch) error {
	if err := checkWaitList(&ownEnqueueKernel, queue, "Launch.Wait", launch.Wait); err != nil {
		return err
	}
	rank, order := launch.Global.rank, Order{launch.Wait, launch.Done}
	if slices.Contains(launch.Global.sizes[:rank], 0) { // drivers before OpenCL 2.1 refuse an empty launch
		return enqueueNothing(queue, order)
	}
	c := ownEnqueueKernel.beginWith(uintptr(queue), uintptr(k.kernel))
	defer c.end()
	if rank == 0 {
		c.reject(INVALID_WORK_DIMENSION, "Launch.Global is not set")
	}
	local := launch.Local
	if slices.Contains(local.sizes[:local.rank], 0) { // Oclgrind would divide by it
		c.reject(_CL_INVALID_WORK_GROUP_SIZE, "Launch.Local is %v, and a work-group cannot be empty", local)
	}
	if local.rank == 0 && k.required[0] != 0 {
		local = Extents{rank, k.required}
		if slices.ContainsFunc(k.required[rank:], func(size uint) bool { return size > 1 }) {
			c.reject(INVALID_WORK_DIMENSION, "Launch.Global is %v, which has too few dimensions for the required local size %v",
				launch.Global, Extents{maxRank, k.required})
		}
	}
	c.count(rank)
	c.optionalSizes("Launch.Offset", launch.Offset, rank)
	c.sizes(launch.Global, rank, 0)
	c.optionalSizes("Launch.Local", local, rank)
	return c.submit(order)
}
