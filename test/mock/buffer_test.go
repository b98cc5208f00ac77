package mock_test

import (
	"errors"
	"math"
	"structs"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func refusalOf[T any](d driver) error { return errorOf(cl.NewBuffer[T](d.context, 0, 1)) }

func TestBufferRefusesTypesWhoseLayoutVaries(t *testing.T) {
	type counted struct{ Count int }
	type unpadded struct {
		Flag int32
		Sum  float64
	}
	type short struct {
		Position cl.Float3
		Mass     float32
	}
	type padded struct {
		_     structs.HostLayout
		Flag  int32
		_     [4]byte
		Sum   float64
		Inner [2]struct{ Union [16]byte }
		Color cl.Float4
	}
	d := newDriver(t)
	wantError(t, refusalOf[int](d), cl.INVALID_VALUE, "the size of int depends on the machine")
	wantError(t, refusalOf[[2]counted](d), cl.INVALID_VALUE, "the field Count of")
	wantError(t, refusalOf[unpadded](d), cl.INVALID_VALUE, "the field Sum of", "4 bytes of padding")
	wantError(t, errorOf(cl.BufferOf(d.context, 0, []short{{}})), cl.INVALID_VALUE, "12 bytes of padding")
	wantError(t, errorOf(cl.BufferFromMem[cl.Mem](d.buffer())), cl.INVALID_VALUE, "depends on the machine")
	for _, err := range []error{refusalOf[string](d), refusalOf[*int32](d), refusalOf[struct{}](d), refusalOf[[0]int32](d), refusalOf[any](d)} {
		wantError(t, err, cl.INVALID_VALUE, "is not a number")
	}
	d.wantVariable("clCreateBuffer", 1)
	succeed(t, errors.Join(refusalOf[padded](d), refusalOf[[3]cl.Half](d), refusalOf[cl.Double16](d)))
}

func TestBufferRefusesSizesBeforeTheDriverSeesThem(t *testing.T) {
	d := newDriver(t)
	buffer, two := d.floats(), make([]float32, 2)
	d.set("calls", 0)
	for _, n := range []int{-1, math.MinInt, math.MaxInt, math.MaxInt/4 + 2} {
		wantError(t, errorOf(cl.NewBuffer[int64](d.context, 0, n)), cl.INVALID_BUFFER_SIZE, "elements of int64")
	}
	wantError(t, errorOf(cl.NewBuffer[byte](d.context, 0, -2)), cl.INVALID_BUFFER_SIZE)
	for _, start := range []int{-1, 15, 17, math.MaxInt, math.MinInt} {
		for _, err := range []error{
			buffer.WriteAt(d.queue, start, two), buffer.ReadAt(d.queue, start, two), buffer.FillAt(d.queue, start, 2, 0),
			errorOf(buffer.Part(start, 2)), buffer.FillAt(d.queue, 2, start, 0),
		} {
			wantError(t, err, cl.INVALID_VALUE, "has 16 elements")
		}
	}
	misaligned := cl.View[cl.Float4](cl.MakeAligned[byte](20)[4:])
	wantError(t, errorOf(cl.BufferOf(d.context, cl.MEM_USE_HOST_PTR, misaligned)), cl.INVALID_VALUE, "multiple of 16 bytes", "MakeAligned")
	d.wantVariable("calls", 0)
}

func TestEmptyBuffersNeverReachTheDriver(t *testing.T) {
	d := newDriver(t)
	for _, empty := range []*cl.Buffer[float32]{nil, {}, must(cl.NewBuffer[float32](d.context, 0, 0)), must(cl.BufferOf[float32](d.context, 0, nil))} {
		succeed(t, errors.Join(empty.Write(d.queue, nil), empty.Read(d.queue, nil), empty.Fill(d.queue, 1), errorOf(empty.Part(0, 0))))
		wantError(t, empty.Write(d.queue, []float32{1}), cl.INVALID_VALUE, "has 0 elements")
		gives(t, 0)(empty.Len(), nil)
		gives(t, cl.Mem(0))(empty.Mem(), empty.Release())
	}
	d.wantVariable("calls", 0)
}

func TestReleasedBufferNeverReachesTheDriver(t *testing.T) {
	d := newDriver(t)
	buffer, one := d.floats(), make([]float32, 1)
	succeed(t, buffer.Release())
	d.set("calls", 0)
	gives(t, cl.Mem(0))(buffer.Mem(), buffer.Release())
	for _, err := range []error{buffer.Write(d.queue, one), buffer.Read(d.queue, one), buffer.Read(d.queue, nil), buffer.Fill(d.queue, 1), errorOf(buffer.Part(0, 1))} {
		wantError(t, err, cl.INVALID_MEM_OBJECT, "released")
	}
	d.wantVariable("calls", 0)
}

func TestBufferKeepsOnlyMemoryThatItUsesInPlace(t *testing.T) {
	d := newDriver(t)
	var buffer *cl.Buffer[byte]
	wantFreed(t, lend(func(host []byte) { buffer = must(cl.BufferOf(d.context, 0, host)) }))
	host := lend(func(host []byte) { buffer = must(cl.BufferOf(d.context, cl.MEM_USE_HOST_PTR, host)) })
	wantAlive(t, host)
	succeed(t, buffer.Release())
	wantFreed(t, host)
}

func TestFillOnADriverThatCannotFill(t *testing.T) {
	inChild(t, func() { // because the package remembers a platform's version
		d := newDriver(t)
		reply(d, cl.PLATFORM_VERSION, "OpenCL 1.1 Mock\x00")
		succeed(t, must(cl.NewBuffer[uint16](d.context, 0, 100)).Fill(d.queue, 0x0102))
		d.wantVariable("clEnqueueFillBuffer", 0)
		d.wantVariable("copied", 200)
	})
}

// NVIDIA's driver ends the context, or fills the wrong place, if a fill reaches beyond 2 GiB.
func TestFillBeyondTwoGiBCopies(t *testing.T) {
	d := newDriver(t)
	buffer := must(cl.NewBuffer[int16](d.context, 0, 1<<30+1))
	succeed(t, errors.Join(buffer.Fill(d.queue, 7), buffer.FillAt(d.queue, 1<<30, 1, 7)))
	gives(t, uint32(2<<30+2))(uint32(d.get("copied")), nil)
	d.wantVariable("clEnqueueFillBuffer", 0)
	succeed(t, buffer.FillAt(d.queue, 0, 1<<30, 7))
	d.wantVariable("clEnqueueFillBuffer", 1)
}

func TestNamedCopyOfAVectorNeedsItsPadding(t *testing.T) {
	type Position cl.Float4
	type Shade cl.Half2
	type Triple [3]float32
	type body struct {
		Mass     float32
		Position Position
	}
	type unfinished struct {
		Path [2]Position
		Mass float32
	}
	type mixed struct {
		Position Position
		Speed    cl.Float4
		Mass     float32
	}
	type tinted struct {
		Flag  int16
		Shade Shade
	}
	type sound struct {
		Mass     float32
		Plain    [4]float32
		Triple   Triple
		Position Position
	}
	d := newDriver(t)
	const plain = "or use a plain [4]float32 if mock_test.Position is not meant as a vector"
	wantError(t, refusalOf[body](d), cl.INVALID_VALUE, "the field Position of", "add _ [12]byte, "+plain)
	wantError(t, refusalOf[unfinished](d), cl.INVALID_VALUE, "after its last field", plain)
	wantError(t, refusalOf[mixed](d), cl.INVALID_VALUE, "add _ [12]byte: ")
	wantError(t, refusalOf[tinted](d), cl.INVALID_VALUE, "add _ [2]byte, or use a plain [2]cl.Half")
	succeed(t, refusalOf[sound](d))
}
