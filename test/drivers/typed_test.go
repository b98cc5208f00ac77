//go:build linux

package drivers

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestTypedTransfersCountElements(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	buffer, middle := bufferOf(r, ramp[int64](6)...), make([]int64, 2)
	equal(t, "the size in bytes", must(buffer.Mem().Size()), 48)
	check(t, errors.Join(buffer.Write(r.queue, []int64{-1}), buffer.WriteAt(r.queue, 4, []int64{-4, -5}), buffer.ReadAt(r.queue, 3, middle)))
	equal(t, "the middle", middle, []int64{3, -4})
	equal(t, "the whole", contents(r, buffer), []int64{-1, 1, 2, 3, -4, -5})

	_, err := cl.NewBuffer[float32](r.context, cl.MEM_USE_HOST_PTR, 4)
	wantText(t, err, cl.INVALID_HOST_PTR, "4 elements of float32")
}

// wantFill fills a buffer with one value, and all but its ends with another.
func wantFill[T comparable](r *rig, length int, outer, inner T) {
	r.t.Helper()
	buffer := owned(r.t, must(cl.NewBuffer[T](r.context, cl.MEM_READ_WRITE, length)))
	check(r.t, errors.Join(buffer.Fill(r.queue, outer), buffer.FillAt(r.queue, 1, length-2, inner)))
	want := slices.Repeat([]T{inner}, length)
	want[0], want[length-1] = outer, outer
	equal(r.t, fmt.Sprintf("whether %d of %T are filled", length, outer), slices.Equal(contents(r, buffer), want), true)
}

func TestFillTakesElementsOfAnySize(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	wantFill[int8](r, 5, 1, 2)
	wantFill(r, 5, cl.Double16{15: 1}, cl.Double16{3})
	wantFill(r, 5, [3]byte{1, 2, 3}, [3]byte{4, 4, 4})
	wantFill(r, 5, [3]float32{}, [3]float32{1, 1, 2})
	wantFill(r, 5, [64]int32{}, [64]int32{63: 1})
	wantFill(r, 500, [3000]int32{1}, [3000]int32{2999: 1}) // more than one copy holds
}

func TestBuffersShareMemory(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	program, start := r.nbody(cl.BuildConfig{}), int(must(r.device.MemBaseAddrAlign()))/32
	host := cl.MakeAligned[int32](start + 3)
	whole := owned(t, must(cl.BufferOf(r.context, cl.MEM_USE_HOST_PTR, host)))
	part := owned(t, must(whole.Part(start, 2)))
	check(t, program.Add(r.queue, cl.Launch{Global: cl.Dim(part.Len())}, part, nil, 7))
	equal(t, "the end of the whole", contents(r, whole)[start-1:], []int32{0, 7, 7, 0})
	mapped := must(cl.EnqueueMapBuffer(r.queue, whole.Mem(), blocking, cl.MAP_READ, 0, uint(4*len(host)), nil, nil))
	equal(t, "the host's memory", host[start-1:], []int32{0, 7, 7, 0})
	check(t, errors.Join(cl.EnqueueUnmapMemObject(r.queue, whole.Mem(), mapped, nil, nil), cl.Finish(r.queue)))

	raw := must(cl.CreateBuffer(r.context, cl.MEM_COPY_HOST_PTR, 12, cl.Bytes([]int32{1, 2, 3})))
	adopted := owned(t, must(cl.BufferFromMem[int32](raw)))
	_, err := cl.BufferFromMem[int64](raw)
	wantText(t, err, cl.INVALID_BUFFER_SIZE, "12 bytes")
	check(t, raw.Release())
	check(t, program.Add(r.queue, cl.Launch{Global: cl.Dim(adopted.Len())}, adopted, nil, 1))
	equal(t, "the adopted buffer", contents(r, adopted), []int32{2, 3, 4})
	_, err = cl.BufferFromMem[byte](r.image(&cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE2D, ImageWidth: 2, ImageHeight: 2}))
	wantText(t, err, cl.INVALID_MEM_OBJECT, "not a buffer")
}

func TestAPartOfAPartIsAPartOfTheWhole(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	step := int(must(r.device.MemBaseAddrAlign())) / 32
	whole := must(cl.BufferOf(r.context, cl.MEM_READ_WRITE, ramp[int32](4*step)))
	raw := must(cl.CreateSubBuffer(whole.Mem(), cl.MEM_READ_ONLY, cl.BUFFER_CREATE_TYPE_REGION,
		cl.BufferRegion{Origin: uint(8 * step), Size: uint(8 * step)}))
	outer, adopted := must(whole.Part(step, 3*step)), owned(t, must(cl.BufferFromMem[int32](raw)))
	check(t, errors.Join(whole.Release(), raw.Release()))
	middle := owned(t, must(outer.Part(step, 2*step)))
	check(t, outer.Release())
	want := []int32{int32(3 * step), int32(3*step + 1)}
	equal(t, "the innermost part", contents(r, owned(t, must(middle.Part(step, 2)))), want)
	_, err := middle.Part(step, step+1)
	wantText(t, err, cl.INVALID_VALUE, "elements")

	narrow := owned(t, must(adopted.Part(step, 2)))
	equal(t, "a part of an adopted part", contents(r, narrow), want)
	equal(t, "whether it is read-only too", must(narrow.Mem().Flags()).Has(cl.MEM_READ_ONLY), true)
}

func TestBufferFromMemRefusesUnalignedHostMemory(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	mem := owned(t, must(cl.CreateBuffer(r.context, cl.MEM_USE_HOST_PTR, 64, cl.MakeAligned[byte](68)[4:])))
	_, err := cl.BufferFromMem[cl.Float4](mem)
	wantText(t, err, cl.INVALID_VALUE, "multiple of 16 bytes")
	owned(t, must(cl.BufferFromMem[float32](mem)))
}
