package mock_test

import (
	"math"
	"testing"
	"unsafe"

	"github.com/clbind/clbind/generated/cl"
)

// wantRefused checks that a call failed, and that the driver never saw it.
func (d driver) wantRefused(function string, code cl.Error, err error) {
	d.t.Helper()
	wantError(d.t, err, code, function)
	d.wantVariable(function, 0)
}

func TestHostMemoryMustBeLongEnough(t *testing.T) {
	var none cl.Extents
	rgba := &cl.ImageFormat{ImageChannelOrder: cl.RGBA, ImageChannelDataType: cl.FLOAT}
	createImage := func(desc cl.ImageDesc) func(driver, []byte) error {
		return func(d driver, host []byte) error {
			return errorOf(cl.CreateImage(d.context, cl.MEM_COPY_HOST_PTR, rgba, &desc, host))
		}
	}
	for _, test := range []struct {
		name, function string
		need           int
		call           func(driver, []byte) error
	}{
		{"copied buffer", "clCreateBuffer", 100, func(d driver, host []byte) error {
			return errorOf(cl.CreateBuffer(d.context, cl.MEM_COPY_HOST_PTR, 100, host))
		}},
		{"buffer on the host", "clCreateBuffer", 100, func(d driver, host []byte) error {
			return errorOf(cl.CreateBuffer(d.context, cl.MEM_USE_HOST_PTR|cl.MEM_READ_ONLY, 100, host))
		}},
		{"tight box", "clEnqueueReadBufferRect", 4 * 3 * 2, func(d driver, host []byte) error {
			return cl.EnqueueReadBufferRect(d.queue, 1, true, cl.Dim(9, 9, 9), none, cl.Dim(4, 3, 2), 99, 999, 0, 0, host, nil, nil)
		}},
		{"box with pitches", "clEnqueueReadBufferRect", 4*100 + 4*10 + 1 + 4, func(d driver, host []byte) error {
			return cl.EnqueueReadBufferRect(d.queue, 1, true, none, cl.Dim(1, 2, 3), cl.Dim(4, 3, 2), 0, 0, 10, 100, host, nil, nil)
		}},
		{"image region", "clEnqueueWriteImage", 2*64 + 5*8, func(d driver, host []byte) error {
			reply(d, cl.IMAGE_ELEMENT_SIZE, cl.Bytes([]uint{8}))
			return cl.EnqueueWriteImage(d.queue, 1, true, cl.Dim(7, 7), cl.Dim(5, 3), 64, 0, host, nil, nil)
		}},
		{"2D image", "clCreateImage", 5 * 3 * 16,
			createImage(cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE2D, ImageWidth: 5, ImageHeight: 3})},
		{"image array", "clCreateImage", 5 * 3 * 2 * 16,
			createImage(cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE2D_ARRAY, ImageWidth: 5, ImageHeight: 3, ImageArraySize: 2})},
	} {
		t.Run(test.name, func(t *testing.T) {
			d := newDriver(t)
			d.wantRefused(test.function, cl.INVALID_VALUE, test.call(d, make([]byte, test.need-1, test.need)))
			succeed(t, test.call(d, make([]byte, test.need)))
			d.wantVariable(test.function, 1)
		})
	}
}

func TestHugeRegionDoesNotWrapRound(t *testing.T) {
	d := newDriver(t)
	const half = math.MaxUint/2 + 1
	for _, region := range []cl.Extents{cl.Dim[uint](half, 2), cl.Dim[uint](2, half, 2), cl.Dim[uint](math.MaxUint)} {
		d.wantRefused("clEnqueueReadBufferRect", cl.INVALID_VALUE,
			cl.EnqueueReadBufferRect(d.queue, 1, true, cl.Extents{}, cl.Dim(1), region, 0, 0, 0, 0, make([]byte, 64), nil, nil))
	}
}

func TestStringsWithNUL(t *testing.T) {
	d := newDriver(t)
	d.wantRefused("clCreateProgramWithSource", cl.INVALID_VALUE, errorOf(cl.CreateProgramWithSource(d.context, []string{"a", "b\x00c"})))
	d.wantRefused("clCreateKernel", cl.INVALID_VALUE, errorOf(cl.CreateKernel(d.program(), "k\x00")))
	d.wantRefused("clBuildProgram", cl.INVALID_VALUE, cl.BuildProgram(d.program(), nil, "\x00-w", nil))
}

func TestRanks(t *testing.T) {
	d := newDriver(t)
	var none cl.Extents
	for _, test := range [][3]cl.Extents{
		{cl.Dim(1), cl.Dim(8, 8), none},
		{cl.Dim(1, 1, 1), cl.Dim(8, 8), none},
		{none, cl.Dim(8, 8), cl.Dim(2)},
		{none, cl.Dim(8), cl.Dim(2, 2)},
	} {
		d.wantRefused("clEnqueueNDRangeKernel", cl.INVALID_WORK_DIMENSION, cl.EnqueueNDRangeKernel(d.queue, 1, test[0], test[1], test[2], nil, nil))
	}

	read := func(region cl.Extents) error {
		return cl.EnqueueReadBufferRect(d.queue, 1, true, cl.Dim(5), none, region, 0, 0, 0, 0, make([]byte, 4), nil, nil)
	}
	d.wantRefused("clEnqueueReadBufferRect", cl.INVALID_VALUE, read(none))
	d.set("lastOrigin", 9)
	succeed(t, read(cl.Dim(4)))
	d.wantVariable("lastOrigin", 0)
	d.wantVariable("lastRegion", 1)
}

func TestMalformedLists(t *testing.T) {
	d := newDriver(t)
	_, _, err := cl.CreateProgramWithBinary(d.context, []cl.Device{d.device, d.device}, [][]byte{{1}})
	d.wantRefused("clCreateProgramWithBinary", cl.INVALID_VALUE, err)
	_, _, err = cl.CreateProgramWithBinary(d.context, []cl.Device{d.device}, nil)
	d.wantRefused("clCreateProgramWithBinary", cl.INVALID_VALUE, err)
	const describesMemory = 1 << 29 // on a driver without that extension
	d.wantRefused("clCreateBuffer", cl.INVALID_VALUE, errorOf(cl.CreateBuffer(d.context, cl.MEM_COPY_HOST_PTR|describesMemory, 1<<20, make([]byte, 64))))
	d.wantRefused("clCreateCommandQueueWithProperties", cl.INVALID_VALUE,
		errorOf(cl.CreateCommandQueueWithProperties(d.context, d.device, []cl.Property{{}})))
}

func TestKernelArgumentsThatCCannotRead(t *testing.T) {
	d := newDriver(t)
	for name, err := range map[string]error{
		"int":          cl.SetKernelArg(1, 0, 7),
		"uint":         cl.SetKernelArg(1, 0, uint(7)),
		"slice of int": cl.SetKernelArg(1, 0, []int{7}),
		"string":       cl.SetKernelArg(1, 0, "seven"),
		"pointer":      cl.SetKernelArg(1, 0, new(int32)),
		"int in any":   cl.SetKernelArg[any](1, 0, 7),
		"slice":        cl.SetKernelArg(1, 0, []float32{1, 2}),
		"vector unpadded": cl.SetKernelArg(1, 0, struct {
			A float32
			B cl.Float4
		}{}),
		"vector, no tail": cl.SetKernelArg(1, 0, struct {
			B [2]cl.Float4
			A float32
		}{}),
		"map":            cl.SetKernelArg(1, 0, map[int32]int32{}),
		"func":           cl.SetKernelArg(1, 0, func() {}),
		"nested slice":   cl.SetKernelArg(1, 0, struct{ values []float32 }{}),
		"nested pointer": cl.SetKernelArg(1, 0, [2]*int32{}),
		"empty struct":   cl.SetKernelArg(1, 0, struct{}{}),
		"extents":        cl.SetKernelArg(1, 0, cl.Dim(7)),
	} {
		t.Run(name, func(t *testing.T) { wantError(t, err, cl.INVALID_VALUE, "clSetKernelArg") })
	}
	d.wantVariable("clSetKernelArg", 0)
}

func wantArgument[T any](d driver, value T, size, lastByte int) {
	d.t.Helper()
	succeed(d.t, cl.SetKernelArg(1, 0, value))
	d.wantVariable("argSize", size)
	d.wantVariable("argLastByte", lastByte)
}

func TestKernelArguments(t *testing.T) {
	const null, wordSize = 256, 4 << (math.MaxUint >> 63)
	d := newDriver(t)
	wantArgument(d, int8(-2), 1, 0xFE)
	wantArgument(d, float32(-2), 4, 0xC0)
	wantArgument(d, uint64(0xAB<<56), 8, 0xAB)
	wantArgument(d, cl.Mem(0), wordSize, 0)
	wantArgument(d, cl.SemaphoreKHR{Pointer: math.MaxUint, Platform: 1}, wordSize, 0xFF)
	wantArgument(d, cl.LocalMem(1000), 1000, null)
	wantArgument(d, struct{ a, b uint16 }{1, 0x0900}, 4, 9)
	wantArgument(d, append(make([]byte, 20_000), 3), 20_001, 3)
}

func TestFlagsInAPropertyList(t *testing.T) {
	format := &cl.ImageFormat{ImageChannelOrder: cl.RGBA, ImageChannelDataType: cl.UNORM_INT8}
	desc := &cl.ImageDesc{ImageType: cl.MEM_OBJECT_IMAGE1D, ImageWidth: hostSize / 4}
	for function, create := range map[string]func(driver, []cl.Property, []byte) (cl.Mem, error){
		"clCreateBufferWithProperties": func(d driver, list []cl.Property, host []byte) (cl.Mem, error) {
			return cl.CreateBufferWithProperties(d.context, list, cl.MEM_READ_ONLY, hostSize, host)
		},
		"clCreateImageWithProperties": func(d driver, list []cl.Property, host []byte) (cl.Mem, error) {
			return cl.CreateImageWithProperties(d.context, list, cl.MEM_READ_ONLY, format, desc, host)
		},
	} {
		t.Run(function, func(t *testing.T) {
			d := newDriver(t)
			listing := func(flags cl.MemFlags) []cl.Property {
				return []cl.Property{cl.Prop(cl.MEM_CHANNEL_INTEL, 1), cl.Prop(cl.MEM_FLAGS, flags), cl.Prop(cl.MEM_FLAGS, 0)}
			}
			for _, flags := range []cl.MemFlags{cl.MEM_COPY_HOST_PTR, cl.MEM_USE_HOST_PTR} {
				d.wantRefused(function, cl.INVALID_VALUE, errorOf(create(d, listing(flags), make([]byte, hostSize-1))))
			}
			wantFreed(t, lend(func(host []byte) { must(create(d, listing(cl.MEM_COPY_HOST_PTR), host)) }))

			var mem cl.Mem
			host := lend(func(host []byte) { mem = must(create(d, listing(cl.MEM_USE_HOST_PTR), host)) })
			wantAlive(t, host)
			succeed(t, mem.Release())
			wantFreed(t, host)
		})
	}
}

func TestEmptyListAsAValue(t *testing.T) {
	d := newDriver(t)
	d.set("argSize", 9)
	succeed(t, cl.SetKernelExecInfo(d.kernel(), cl.KERNEL_EXEC_INFO_SVM_PTRS, []unsafe.Pointer(nil)))
	d.wantVariable("argSize", 0)
}

func TestPaddingErrorNamesTheField(t *testing.T) {
	type body struct {
		Mass     float32
		Position cl.Float4
	}
	newDriver(t)
	wantError(t, cl.SetKernelArg(1, 0, struct{ First body }{}), cl.INVALID_VALUE, "First.Position", "_ [12]byte")
}
