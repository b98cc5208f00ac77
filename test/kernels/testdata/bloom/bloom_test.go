package gpu

import (
	"errors"
	"math"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

// One bright pixel glows on those around it. No helper is needed, and no raw function but CreateContext.
func TestBloom(t *testing.T) {
	const width, height, radius = 21, 13, 2
	device, err := cl.DefaultDevice()
	if err != nil {
		t.Fatal(err)
	}
	context, err := cl.CreateContext(nil, []cl.Device{device}, nil)
	if err != nil {
		t.Fatal(err)
	}
	queue, queueErr := cl.NewQueue(context, device)
	program, buildErr := BuildBloom(context, cl.BuildConfig{})
	lab := cl.ImageFormat{ImageChannelOrder: cl.RGBA, ImageChannelDataType: cl.FLOAT}
	grey := cl.ImageFormat{ImageChannelOrder: cl.R, ImageChannelDataType: cl.FLOAT}
	in, inErr := cl.NewImage2D[cl.Float4](context, cl.MEM_READ_ONLY, lab, width, height)
	out, outErr := cl.NewImage2D[cl.Float4](context, cl.MEM_WRITE_ONLY, lab, width, height)
	lights, lightsErr := cl.NewImage2D[float32](context, cl.MEM_READ_WRITE, grey, width, height)
	spare, spareErr := cl.NewImage2D[float32](context, cl.MEM_READ_WRITE, grey, width, height)
	if err := errors.Join(queueErr, buildErr, inErr, outErr, lightsErr, spareErr); err != nil {
		t.Fatal(err)
	}
	limits, err := cl.LimitsOf(program.Program(), "bloom_hblur", device)
	if err != nil {
		t.Fatal(err)
	}

	pixels := make([]cl.Float4, width*height)
	for i := range pixels {
		pixels[i] = cl.Float4{20, 1, 2, 3}
	}
	pixels[6*width+8][0] = 100
	block := min(limits.MaxGroupSize, 8)
	row, column, cache := cl.Dim(block, 1), cl.Dim(1, block), cl.Local[float32](block+2*radius)
	each := cl.Launch{Global: in.Size()}
	across, down := cl.Launch{Global: in.Size().RoundUp(row), Local: row}, cl.Launch{Global: in.Size().RoundUp(column), Local: column}
	if err := errors.Join(
		in.Write(queue, pixels),
		program.BloomThreshold(queue, each, in, lights, width, height, 1, 50),
		program.BloomHblur(queue, across, lights, spare, radius, width, height, int32(block), cache),
		program.BloomVblur(queue, down, spare, lights, radius, width, height, int32(block), cache),
		program.BloomMix(queue, each, in, lights, out, width, height),
		out.Read(queue, pixels),
	); err != nil {
		t.Fatal(err)
	}

	for i, pixel := range pixels {
		want := 20.0
		switch dx, dy := i%width-8, i/width-6; {
		case dx == 0 && dy == 0:
			want = 100
		case max(dx, -dx, dy, -dy) <= radius:
			want = 23.2 // a 25th of the light, screened onto 20
		}
		if math.Abs(float64(pixel[0])-want) > 0.001 || [3]float32(pixel[1:]) != [3]float32{1, 2, 3} {
			t.Fatalf("pixel %d is %v, and its lightness should be %v", i, pixel, want)
		}
	}
}
