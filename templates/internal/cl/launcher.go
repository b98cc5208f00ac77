package cl

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

// BuildConfig says how to build a program that `clbind kernels` has bound. The zero value is ready to use.
type BuildConfig struct {
	// Devices are those to build for. None means all of the context's.
	Devices []Device
	// Options go to the compiler, as in "-cl-fast-relaxed-math -D VERBOSE". A -D that changes
	// a kernel's parameters, or a macro that has a Go constant, fails the build.
	Options string
	// Prelude is OpenCL C that goes before the source, and before the macros that `clbind kernels` was given.
	// Like Options, it fails the build if it changes what the Go code expects.
	Prelude string
	// CacheDir, if it is set, is a folder in which binaries are kept for later builds. Processes
	// may share it. If it cannot be read or written, or if a binary might be out of date, the
	// program is built from its source. PoCL has a cache of its own, so it does not use this one.
	CacheDir string
}

// ProgramSource describes a program to [NewLauncher].
type ProgramSource struct {
	Name     string // for errors, such as "nbody.cl"
	Text     string
	Standard string // the value of -cl-std, unless the options have their own; empty leaves it to the driver
	Kernels  []KernelSignature
	Macros   []MacroValue // Text finds each value in the macro __clbind_param_NAME
	// HasMarkerKernels says that Text tells which branches the device took, by defining empty kernels.
	// __clbind_lacks_NAME is there if a condition leaves out NAME, which is one of Kernels.
	// __clbind_reads_files is there if the compiler has met an #include.
	HasMarkerKernels bool
}

// KernelSignature names a kernel and its parameters.
type KernelSignature struct {
	Name   string
	Params []string
	Images map[string]ImageParam // by the parameter's name
}

// Launcher is a built program whose kernels many goroutines can launch at once. It serves
// the code that `clbind kernels` generates, which makes sure that each argument has its
// parameter's type. A Launcher checks only what a handle stands for, which no Go type tells.
type Launcher struct {
	life      sharedLifetime
	name      string
	build     programBuilder
	program   Program
	isPartial bool // the context has other devices too
	local     localMemory
	kernels   []kernelPool
	macros    []MacroValue

	driverNames sync.Map // from a kernel's name in the source to the driver's name for it
}

// kernelPool holds the instances of one kernel. A driver's kernel holds its arguments,
// so each launch that is under way needs an instance of its own.
type kernelPool struct {
	KernelSignature
	mu   sync.Mutex
	idle []*kernelInstance
}

// kernelInstance is a driver's kernel that only the Launcher can reach, so its arguments are known.
type kernelInstance struct {
	*KernelSignature
	kernel   Kernel
	required [maxRank]uint // reqd_work_group_size, or zeros
	queue    CommandQueue  // of its last launch
	args     []heldArg

	ownLocalBytes byteCount // the local memory that the kernel declares itself, as the driver counts it
	argLocalBytes byteCount // the local memory of the arguments that the current launch has set so far
}

// NewLauncher builds a program. If the compiler refuses it, the error is a [*BuildError].
func NewLauncher(context Context, source ProgramSource, config BuildConfig) (*Launcher, error) {
	devices, isPartial, err := chooseDevices(context, config.Devices)
	if err != nil {
		return nil, withSubject(err, source.Name)
	}
	build, err := newProgramBuilder(context, devices, source, config)
	if err != nil {
		return nil, err
	}
	l := &Launcher{name: source.Name, build: build, isPartial: isPartial, kernels: make([]kernelPool, len(source.Kernels))}
	if l.program, err = build.throughCache(config.CacheDir); err != nil {
		return nil, withSubject(withUsersLines(err, build.text), source.Name)
	}
	l.local, l.macros = localMemoryOf(build), slices.Clone(source.Macros)
	for i, signature := range source.Kernels {
		l.kernels[i].KernelSignature = signature
	}
	return l, nil
}

// chooseDevices returns the chosen devices, or all of the context's, in the context's order.
// PoCL lists binaries in the order of the build, and other drivers in that of the context.
func chooseDevices(context Context, chosen []Device) (_ []Device, leavesSomeOut bool, _ error) {
	all, err := GetInfo(context, _CL_CONTEXT_DEVICES)
	switch {
	case err != nil:
		return nil, false, err
	case len(all) == 0:
		return nil, false, fmt.Errorf("cl: the context has no device: %w", DEVICE_NOT_FOUND)
	case len(chosen) == 0:
		return all, false, nil
	}
	if at := slices.IndexFunc(chosen, func(device Device) bool { return !isAmong(all, device) }); at >= 0 { // PoCL could crash
		return nil, false, fmt.Errorf("cl: BuildConfig.Devices[%d] is not a device of the context: %w", at, _CL_INVALID_DEVICE)
	}
	byPlace := func(a, b Device) int { return slices.Index(all, a) - slices.Index(all, b) }
	chosen = slices.Compact(slices.SortedStableFunc(slices.Values(chosen), byPlace))
	isLeftOut := func(device Device) bool { // the count misses this if several are sub-devices of one
		return !slices.ContainsFunc(chosen, func(each Device) bool { return isAmong([]Device{device}, each) })
	}
	return chosen, len(chosen) < len(all) || slices.ContainsFunc(all, isLeftOut), nil
}

// isAmong reports whether a device is one of some devices, or a sub-device of one.
func isAmong(devices []Device, device Device) bool {
	for device != 0 && !slices.Contains(devices, device) {
		device, _ = GetInfo(device, _CL_DEVICE_PARENT_DEVICE) // before OpenCL 1.2, no device has a parent
	}
	return device != 0
}

// Program returns the program's handle. It is borrowed, so do not release it. It is 0 after Release.
func (l *Launcher) Program() Program {
	if l == nil || l.life.hasEnded() {
		return 0
	}
	return l.program
}

// NewKernel creates a kernel by its name in the source. It is the caller's to use and to
// release, and its arguments have no effect on Launch.
func (l *Launcher) NewKernel(name string) (Kernel, error) {
	if err := l.enter(); err != nil {
		return 0, err
	}
	defer l.leave()
	return l.findKernel(name)
}

// Release gives up the program. Launches that are under way or have been enqueued still
// finish. Any later use is an error, and a second Release does nothing.
func (l *Launcher) Release() error {
	if l == nil || l.program == 0 || !l.life.end() {
		return nil
	}
	return l.destroy()
}

func (l *Launcher) enter() error {
	switch {
	case l == nil || l.program == 0:
		return fmt.Errorf("cl: the program has not been built: %w", _CL_INVALID_PROGRAM)
	case !l.life.enter():
		return fmt.Errorf("cl: the program %s has been released: %w", l.name, _CL_INVALID_PROGRAM)
	}
	return nil
}

func (l *Launcher) leave() {
	if l.life.leave() {
		_ = l.destroy() // Release has returned, so there is nobody to tell
	}
}

func (l *Launcher) destroy() (err error) {
	for i := range l.kernels {
		for _, instance := range l.kernels[i].idle { // with no users left, all are idle
			err = errors.Join(err, callOn(&ownReleaseKernel, instance.kernel))
		}
	}
	return errors.Join(err, ReleaseProgram(l.program))
}

// take returns an instance that the caller must put back. It prefers the one that served
// the queue before, which is likely to have most of the arguments already.
func (l *Launcher) take(pool *kernelPool, queue CommandQueue) (*kernelInstance, error) {
	pool.mu.Lock()
	if last := len(pool.idle) - 1; last >= 0 {
		at := slices.IndexFunc(pool.idle, func(k *kernelInstance) bool { return k.queue == queue })
		if at < 0 {
			at = last
		}
		instance := pool.idle[at]
		pool.idle[at], pool.idle = pool.idle[last], pool.idle[:last]
		pool.mu.Unlock()
		return instance, nil
	}
	pool.mu.Unlock()
	return l.newInstance(&pool.KernelSignature)
}

func (l *Launcher) newInstance(signature *KernelSignature) (*kernelInstance, error) {
	kernel, err := l.findKernel(signature.Name)
	if err != nil {
		return nil, err
	}
	// Only the driver knows these sizes, as the build's options may have changed them. If it
	// does not tell, it is left to refuse a launch that does not fit them.
	required, _ := GetInfo(kernelOnDevice{kernel, l.build.devices[0]}, _CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
	local := localBytesOf(kernel, l.build.devices[0])
	if !l.local.fits(local, 0) {
		_ = callOn(&ownReleaseKernel, kernel)
		return nil, fmt.Errorf("cl: kernel %q declares %d bytes of local memory, and the device has %d: %w",
			signature.Name, local/l.local.overcount(), l.local.limit, _CL_OUT_OF_RESOURCES)
	}
	args := make([]heldArg, len(signature.Params))
	return &kernelInstance{KernelSignature: signature, kernel: kernel, required: required, ownLocalBytes: local, args: args}, nil
}

func (p *kernelPool) put(instance *kernelInstance, queue CommandQueue) {
	instance.queue = queue
	p.mu.Lock()
	p.idle = append(p.idle, instance)
	p.mu.Unlock()
}
