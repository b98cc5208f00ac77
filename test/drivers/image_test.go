//go:build linux

package drivers

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

var rgba8 = cl.ImageFormat{ImageChannelOrder: cl.RGBA, ImageChannelDataType: cl.UNSIGNED_INT8}

func (r *rig) image(desc *cl.ImageDesc) cl.Mem {
	return owned(r.t, must(cl.CreateImage(r.context, cl.MEM_READ_WRITE, &rgba8, desc, nil)))
}

// wantHostSize checks that an image takes so many bytes of host memory, and no fewer.
func (r *rig) wantHostSize(format cl.ImageFormat, desc cl.ImageDesc, size uint) {
	r.t.Helper()
	what, host := fmt.Sprint(format, " ", desc.ImageType), make([]byte, size)
	image, err := cl.CreateImage(r.context, cl.MEM_READ_ONLY|cl.MEM_COPY_HOST_PTR, &format, &desc, host)
	if err != nil {
		r.t.Errorf("%s with %d bytes: %v", what, size, err)
		return
	}
	check(r.t, image.Release())
	_, err = cl.CreateImage(r.context, cl.MEM_READ_ONLY|cl.MEM_COPY_HOST_PTR, &format, &desc, host[:size-1])
	wantError(r.t, what+" with a byte too few", err, cl.INVALID_VALUE)
}

func TestEveryImageFormatNeedsExactlyItsPixels(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	const pixels = 24
	checked := 0
	for _, desc := range []cl.ImageDesc{
		{ImageType: cl.MEM_OBJECT_IMAGE1D, ImageWidth: 24},
		{ImageType: cl.MEM_OBJECT_IMAGE1D_ARRAY, ImageWidth: 8, ImageArraySize: 3},
		{ImageType: cl.MEM_OBJECT_IMAGE2D, ImageWidth: 8, ImageHeight: 3},
		{ImageType: cl.MEM_OBJECT_IMAGE2D_ARRAY, ImageWidth: 4, ImageHeight: 3, ImageArraySize: 2},
		{ImageType: cl.MEM_OBJECT_IMAGE3D, ImageWidth: 4, ImageHeight: 3, ImageDepth: 2},
	} {
		for _, format := range must(cl.GetSupportedImageFormats(r.context, cl.MEM_READ_ONLY, desc.ImageType)) {
			empty := must(cl.CreateImage(r.context, cl.MEM_READ_ONLY, &format, &desc, nil))
			r.wantHostSize(format, desc, pixels*must(cl.Image(empty).ElementSize()))
			check(t, empty.Release())
			checked++
		}
	}
	t.Logf("checked %d pairs of format and image type", checked)
	if checked < 100 {
		t.Error("want at least 100")
	}
}

// A driver may copy the padding after the last row too.
func TestImageWithPitchNeedsWholeRows(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	r := newRig(t)
	r.wantHostSize(rgba8, cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE2D, ImageWidth: 4, ImageHeight: 3, ImageRowPitch: 64}, 3*64)
	r.wantHostSize(rgba8, cl.ImageDesc{
		ImageType: cl.MEM_OBJECT_IMAGE3D, ImageWidth: 4, ImageHeight: 3, ImageDepth: 2, ImageRowPitch: 64, ImageSlicePitch: 256,
	}, 2*256)
}

// Drivers step through a 1D array by the row pitch, where the specification says the slice pitch.
func TestArrayReadIsBoundedByEitherPitch(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	image := r.image(&cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE1D_ARRAY, ImageWidth: 8, ImageArraySize: 4})
	for _, c := range []struct{ rowPitch, slicePitch, need uint }{{0, 1, 128}, {64, 32, 224}, {32, 64, 224}} {
		read := func(size uint) error {
			return cl.EnqueueReadImage(r.queue, image, blocking, none, cl.Dim(8, 4), c.rowPitch, c.slicePitch, make([]byte, size), nil, nil)
		}
		wantError(t, "a read past the slice", read(c.need-1), cl.INVALID_VALUE)
		check(t, read(c.need))
	}
}

func TestImageTransfers(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	image := r.image(&cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE2D, ImageWidth: 4, ImageHeight: 3})
	check(t, cl.EnqueueWriteImage(r.queue, image, nonBlocking, none, cl.Dim(4, 3), 0, 0, cl.Bytes(ramp[uint32](12)), nil, nil))
	check(t, cl.EnqueueFillImage(r.queue, image, cl.Uint4{99, 0, 0, 0}, cl.Dim(2, 1), cl.Dim(1, 2), nil, nil))

	pixels := make([]uint32, 5)
	read := func(host []byte) error {
		return cl.EnqueueReadImage(r.queue, image, blocking, cl.Dim(1, 1), cl.Dim(2, 2), 12, 0, host, nil, nil)
	}
	check(t, read(cl.Bytes(pixels)))
	equal(t, "what was read", pixels, []uint32{5, 99, 0, 9, 99})
	wantError(t, "a read past the slice", read(cl.Bytes(pixels)[:19]), cl.INVALID_VALUE)

	mapped, pitch, _, err := cl.EnqueueMapImage(r.queue, image, blocking, cl.MAP_READ, cl.Dim(1, 1), cl.Dim(2, 2), nil, nil)
	check(t, err)
	equal(t, "the mapped rows", cl.View[uint32](slices.Concat(mapped[:8], mapped[pitch:])), []uint32{5, 99, 9, 99})
	check(t, cl.EnqueueUnmapMemObject(r.queue, image, mapped, nil, nil))

	kernel := r.kernel(r.build(`kernel void k(read_only image2d_t image, sampler_t sampler, global uint *out) {
		*out = read_imageui(image, sampler, (int2)(7, 1)).x;
	}`, ""))
	sampler := owned(t, must(cl.CreateSampler(r.context, false, cl.ADDRESS_CLAMP_TO_EDGE, cl.FILTER_NEAREST)))
	out := upload(r, []uint32{0})
	check(t, errors.Join(cl.SetKernelArg(kernel, 0, image), cl.SetKernelArg(kernel, 1, sampler), cl.SetKernelArg(kernel, 2, out)))
	r.launch(kernel, cl.Dim(1), none)
	equal(t, "the pixel at the edge", download[uint32](r, out), []uint32{7})
}
