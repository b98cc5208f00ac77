//go:build linux

package drivers

import (
	"testing"
	"unsafe"
	"weak"

	"github.com/clbind/clbind/generated/cl"
)

func TestHostMemoryLivesAsLongAsItsBuffer(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	const length = 1 << 14
	r := newRig(t)
	host := ramp[int32](length)
	watched := weak.Make(&host[0])
	buffer := must(cl.CreateBuffer(r.context, cl.MEM_USE_HOST_PTR, 4*length, cl.Bytes(host)))
	churn(length)
	if watched.Value() == nil {
		t.Fatal("memory was freed while the driver held it")
	}
	equal(t, "the buffer", download[int32](r, buffer), ramp[int32](length))
	check(t, buffer.Release())
	eventually(t, "the memory is let go", func() bool { return watched.Value() == nil })
}

func TestMapAndUnmap(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	buffer := upload(r, ramp[int32](6))
	mapped := must(cl.EnqueueMapBuffer(r.queue, buffer, blocking, cl.MAP_READ|cl.MAP_WRITE, 8, 12, nil, nil))
	equal(t, "the mapped part", cl.View[int32](mapped), []int32{2, 3, 4})
	cl.View[int32](mapped)[1] = -7
	check(t, cl.EnqueueUnmapMemObject(r.queue, buffer, mapped, nil, nil))
	equal(t, "the buffer", download[int32](r, buffer), []int32{0, 1, 2, -7, 4, 5})
}

func TestRectangles(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	grid, square := upload(r, ramp[byte](16)), cl.Dim(2, 2) // the grid is 4 by 4

	host := make([]byte, 6)
	read := func(host []byte) error {
		return cl.EnqueueReadBufferRect(r.queue, grid, blocking, cl.Dim(1, 2), cl.Dim(1), square, 4, 0, 3, 0, host, nil, nil)
	}
	check(t, read(host))
	equal(t, "what was read", host, []byte{0, 9, 10, 0, 13, 14})
	wantError(t, "a read past the slice", read(host[:5]), cl.INVALID_VALUE)

	target := upload(r, make([]byte, 12)) // 3 by 4
	check(t, cl.EnqueueCopyBufferRect(r.queue, grid, target, cl.Dim(2, 1), cl.Dim(1, 0), square, 4, 0, 3, 0, nil, nil))
	check(t, cl.EnqueueWriteBufferRect(r.queue, target, nonBlocking, cl.Dim(0, 2), none, square, 3, 0, 0, 0, []byte{21, 22, 23, 24}, nil, nil))
	equal(t, "what was copied and written", download[byte](r, target), []byte{0, 6, 7, 0, 10, 11, 21, 22, 0, 23, 24, 0})
}

func TestFillsAndSubBuffers(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	origin := max(uint(must(r.device.MemBaseAddrAlign()))/8, 16)
	whole := upload(r, make([]int32, origin/4+6))
	check(t, cl.EnqueueFillBuffer(r.queue, whole, int32(9), 0, origin+24, nil, nil))
	part := owned(t, must(cl.CreateSubBuffer(whole, cl.MEM_READ_WRITE, cl.BUFFER_CREATE_TYPE_REGION, cl.BufferRegion{Origin: origin, Size: 16})))
	equal(t, "the offset", must(part.Offset()), origin)
	check(t, cl.EnqueueFillBuffer(r.queue, part, cl.Int2{1, 2}, 0, 16, nil, nil))
	equal(t, "the buffer's end", download[int32](r, whole)[origin/4-1:], []int32{9, 1, 2, 1, 2, 9, 9})
}

func TestSharedVirtualMemory(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	r := newRig(t)
	memory := must(cl.SVMAlloc(r.context, cl.MEM_READ_WRITE, 16, 0))
	check(t, cl.EnqueueSVMMemFill(r.queue, memory, int32(5), 16, nil, nil))
	check(t, cl.EnqueueSVMMemcpy(r.queue, nonBlocking, memory, unsafe.Pointer(&[2]int32{1, 2}), 8, nil, nil))
	kernel := r.kernel(r.build(doubling, ""))
	check(t, cl.SetKernelArgSVMPointer(kernel, 0, memory))
	r.launch(kernel, cl.Dim(4), none)
	check(t, cl.EnqueueSVMMap(r.queue, blocking, cl.MAP_READ, memory, 16, nil, nil))
	equal(t, "the memory", *(*[4]int32)(memory), [4]int32{2, 4, 10, 10})
	check(t, cl.EnqueueSVMUnmap(r.queue, memory, nil, nil))

	freed := make(chan []unsafe.Pointer, 1)
	check(t, cl.EnqueueSVMFree(r.queue, []unsafe.Pointer{memory}, func(_ cl.CommandQueue, pointers []unsafe.Pointer) { freed <- pointers }, nil, nil))
	check(t, cl.Finish(r.queue))
	equal(t, "the pointers to free", <-freed, []unsafe.Pointer{memory})
	check(t, cl.SVMFree(r.context, memory))
}

func TestNativeKernel(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	source, target := upload(r, []int32{3, 4}), upload(r, []int32{0, 0})
	check(t, cl.EnqueueNativeKernel(r.queue, func(memory []unsafe.Pointer) {
		in, out := (*[2]int32)(memory[0]), (*[2]int32)(memory[1])
		*out = [2]int32{in[0] + in[1], in[0] * in[1]}
	}, []cl.Mem{source, target}, nil, nil))
	equal(t, "sum and product", download[int32](r, target), []int32{7, 12})
}
