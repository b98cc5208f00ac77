//go:build linux

package drivers

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

// C asks the very objects that Go made, so each test also checks that they are
// the objects that were asked for.

func TestMemoryQueriesAgreeWithC(t *testing.T) {
	library := buildOracle(t)
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	c := loadOracle(t, library)

	c.compare(r.context)
	equal(t, "the context's devices", must(r.context.Devices()), []cl.Device{r.device})
	equal(t, "the context's platform", cl.Platform(must(r.context.Properties())[1]), r.platform)
	c.compare(r.queue)
	equal(t, "the queue's properties", must(r.queue.Properties()), cl.QUEUE_PROFILING_ENABLE)

	buffer := owned(t, must(cl.CreateBuffer(r.context, cl.MEM_READ_ONLY|cl.MEM_USE_HOST_PTR, 4096, make([]byte, 4096))))
	c.compare(buffer)
	equal(t, "the buffer's flags", must(buffer.Flags()), cl.MEM_READ_ONLY|cl.MEM_USE_HOST_PTR)
	equal(t, "the buffer's size", must(buffer.Size()), 4096)

	image := r.image(&cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE3D, ImageWidth: 8, ImageHeight: 4, ImageDepth: 2})
	c.compare(image)
	c.compare(cl.Image(image))
	equal(t, "the image's format", must(cl.Image(image).Format()), rgba8)
	equal(t, "the image's height", must(cl.Image(image).Height()), 4)

	sampler := owned(t, must(cl.CreateSampler(r.context, true, cl.ADDRESS_REPEAT, cl.FILTER_LINEAR)))
	c.compare(sampler)
	equal(t, "the sampler's coordinates", must(sampler.NormalizedCoords()), true)
	equal(t, "the sampler's addressing", must(sampler.AddressingMode()), cl.ADDRESS_REPEAT)
	c.wantAtLeast(40, 55)
}

func TestProgramQueriesAgreeWithC(t *testing.T) {
	library := buildOracle(t)
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	c := loadOracle(t, library)
	const source = `kernel __attribute__((reqd_work_group_size(4, 2, 1)))
		void k(global const float *restrict in, local int *scratch, uint count) { scratch[0] = in[0] + count; }`
	program := r.build(source, "-cl-kernel-arg-info")
	c.compare(program)
	equal(t, "the source", must(program.Source()), source)
	build := cl.ProgramBuild{Program: program, Device: r.device}
	c.compare(build)
	equal(t, "the build's options", strings.TrimSpace(must(cl.GetInfo(build, cl.PROGRAM_BUILD_OPTIONS))), "-cl-kernel-arg-info")

	kernel := r.kernel(program)
	c.compare(kernel)
	for i, name := range []string{"in", "scratch", "count"} {
		arg := cl.KernelArg{Kernel: kernel, Index: uint32(i)}
		c.compare(arg)
		equal(t, "an argument's name", must(cl.GetInfo(arg, cl.KERNEL_ARG_NAME)), name)
	}
	group := cl.KernelWorkGroup{Kernel: kernel, Device: r.device}
	c.compare(group)
	equal(t, "the required size", must(cl.GetInfo(group, cl.KERNEL_COMPILE_WORK_GROUP_SIZE)), cl.Dim(4, 2, 1))
	c.wantAtLeast(35, 45)
}

func TestEventQueriesAgreeWithC(t *testing.T) {
	library := buildOracle(t)
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	c := loadOracle(t, library)
	var event cl.Event
	check(t, cl.EnqueueCopyBuffer(r.queue, upload(r, ramp[byte](64)), upload(r, ramp[byte](64)), 0, 0, 64, nil, &event))
	check(t, cl.Finish(r.queue))
	// A driver's thread may still be letting go of a finished event.
	c.compare(owned(t, event), "CL_EVENT_REFERENCE_COUNT")
	c.compare(cl.Profiling(event))
	equal(t, "the command", must(event.CommandType()), cl.COMMAND_COPY_BUFFER)

	user := owned(t, must(cl.CreateUserEvent(r.context)))
	c.compare(user)
	check(t, cl.SetUserEventStatus(user, -5))
	equal(t, "a failed event's status", must(user.CommandExecutionStatus()), -5)
	c.wantAtLeast(13, 15)
}

func TestSubGroupAndPipeQueriesAgreeWithC(t *testing.T) {
	library := buildOracle(t)
	if !inChild(t, onlyIntel) {
		return
	}
	r := newRig(t)
	c := loadOracle(t, library)
	kernel := r.kernel(r.build(`kernel __attribute__((intel_reqd_sub_group_size(8)))
		void k(global uint *v) { v[get_global_id(0)] = get_sub_group_size(); }`, "-cl-std=CL2.0"))
	for _, input := range []cl.Extents{cl.Dim(2), cl.Dim(16, 2), cl.Dim(32, 2, 2)} {
		c.compare(cl.KernelSubGroup{Kernel: kernel, Device: r.device, Input: input})
	}
	groups := cl.KernelSubGroup{Kernel: kernel, Device: r.device, Input: cl.Dim(16, 2)}
	equal(t, "sub-groups of 8 in 16 by 2", must(cl.GetInfo(groups, cl.KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE)), 4)
	groups.Input, groups.Rank = cl.Dim(4), 2
	equal(t, "the size for 4 sub-groups", must(cl.GetInfo(groups, cl.KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT)), []uint{32, 1})

	pipe := cl.Pipe(owned(t, must(cl.CreatePipe(r.context, 0, 16, 32, nil))))
	c.compare(pipe)
	equal(t, "the packet's size", must(pipe.PacketSize()), 16)
	c.wantAtLeast(20, 27)
}
