//go:build linux

package drivers

import (
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestEmptyTransfers(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	buffer := upload(r, []int32{7})
	for _, empty := range [][]byte{nil, {}, make([]byte, 4)[4:], cl.Bytes([]float32(nil))} {
		for _, blocks := range []bool{blocking, nonBlocking} {
			var event cl.Event
			check(t, cl.EnqueueWriteBuffer(r.queue, buffer, blocks, 0, empty, nil, nil))
			check(t, cl.EnqueueReadBuffer(r.queue, buffer, blocks, 0, empty, nil, &event))
			check(t, cl.WaitForEvents([]cl.Event{owned(t, event)}))
		}
		owned(t, must(cl.CreateBuffer(r.context, cl.MEM_READ_WRITE, 4, empty))) // here it still means no host memory
	}
	equal(t, "the buffer", download[int32](r, buffer), []int32{7})

	mapped := must(cl.EnqueueMapBuffer(r.queue, buffer, blocking, cl.MAP_READ, 0, 4, nil, nil))
	check(t, cl.EnqueueUnmapMemObject(r.queue, buffer, mapped[:0], nil, nil))
	check(t, cl.Finish(r.queue))

	// These calls do not allow a size of 0.
	wantError(t, "an empty pattern", cl.EnqueueFillBuffer(r.queue, buffer, []byte{}, 0, 4, nil, nil), cl.INVALID_VALUE)
	if _, err := cl.CreateProgramWithIL(r.context, nil); err == nil {
		t.Error("a program was made from no IL")
	}
}

func TestSourceThatEndsInNUL(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	sources := []string{doubling[:9] + "\x00", "\x00", doubling[9:] + "\x00\x00"}
	program := owned(t, must(cl.CreateProgramWithSource(r.context, sources)))
	check(t, cl.BuildProgram(program, nil, "", nil))
	r.wantDoubling(program)
	equal(t, "the caller's source", sources[1], "\x00")
}

func TestBadBinaryHasNoSuccessStatus(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	_, statuses, err := cl.CreateProgramWithBinary(r.context, []cl.Device{r.device}, [][]byte{{}})
	if err == nil || len(statuses) != 1 || statuses[0] == cl.SUCCESS {
		t.Errorf("got %v, %v", statuses, err)
	}
}

func TestFillColors(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	image := r.image(&cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE2D, ImageWidth: 1, ImageHeight: 1})
	fill := func(color any) error { return cl.EnqueueFillImage(r.queue, image, color, none, cl.Dim(1, 1), nil, nil) }
	for _, test := range []struct {
		color any
		want  []byte
	}{
		{cl.Uint4{1, 2, 3, 4}, []byte{1, 2, 3, 4}},
		{[]int32{2, 3, 4, 5}, []byte{2, 3, 4, 5}},
		{struct{ R, G, B, A uint32 }{3, 4, 5, 6}, []byte{3, 4, 5, 6}},
		{cl.Bytes([]uint32{4, 5, 6, 7}), []byte{4, 5, 6, 7}},
		{uint32(9), []byte{9, 0, 0, 0}},
		{[4]float64{}, []byte{0, 0, 0, 0}},
	} {
		pixel := make([]byte, 4)
		check(t, fill(test.color))
		check(t, cl.EnqueueReadImage(r.queue, image, blocking, none, cl.Dim(1, 1), 0, 0, pixel, nil, nil))
		equal(t, "the pixel", pixel, test.want)
	}
	for _, color := range []any{
		[4]float64{1, 0, 0, 1}, cl.Double2{1, 1}, 0.5, []int64{1, 2, 3, 4}, cl.Uchar4{1, 2, 3, 4}, cl.Short8{1, 2, 3, 4},
		struct{ R, G, B, A float64 }{A: 1}, cl.Bytes([]float64{1, 0, 0, 1}), []float32{},
	} {
		wantError(t, "a color of the wrong type", fill(color), cl.INVALID_VALUE)
	}
}

func TestVectorsInAlignedHostMemory(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	host := cl.MakeAligned[cl.Float4](3)
	host[2] = cl.Float4{1, 2, 3, 4}
	buffer := owned(t, must(cl.CreateBuffer(r.context, cl.MEM_USE_HOST_PTR, 3*16, cl.Bytes(host))))
	kernel := r.kernel(r.build(`kernel void k(global float4 *v) { v[get_global_id(0)] *= 2; }`, ""))
	check(t, cl.SetKernelArg(kernel, 0, buffer))
	r.launch(kernel, cl.Dim(3), none)
	equal(t, "the doubled vectors", download[cl.Float4](r, buffer), []cl.Float4{2: {2, 4, 6, 8}})
}
