package cl

import (
	"cmp"
	"math"
	"math/bits"
)

// byteCount is a size whose arithmetic saturates, so that a huge argument
// cannot wrap round and pass a check.
type byteCount uint64

func (a byteCount) plus(b byteCount) byteCount {
	if a+b < a {
		return math.MaxUint64
	}
	return a + b
}

func (a byteCount) times(b uint) byteCount {
	high, low := bits.Mul64(uint64(a), uint64(b))
	if high != 0 {
		return math.MaxUint64
	}
	return byteCount(low)
}

// need stops a call in which the driver would run past the end of a Go slice.
func (c *call) need(data []byte, size byteCount) {
	if byteCount(len(data)) < size {
		c.reject(INVALID_VALUE, "the host memory has %d bytes, and the call needs %d", len(data), size)
	}
}

// needHost is like need, for the optional host memory of a new memory object.
func (c *call) needHost(data []byte, context Context, flags MemFlags, size byteCount) {
	if len(data) == 0 || flags&(MEM_USE_HOST_PTR|MEM_COPY_HOST_PTR) == 0 {
		return
	}
	// With CL_MEM_EXT_HOST_PTR_QCOM, data only describes the memory. Other drivers may ignore the bit.
	const leastDescriptor = 8 + wordSize
	if flags&_CL_MEM_EXT_HOST_PTR_QCOM != 0 {
		if devices, _ := GetInfo(context, _CL_CONTEXT_DEVICES); len(devices) > 0 {
			if has, _ := devices[0].HasExtension("cl_qcom_ext_host_ptr"); has {
				size = leastDescriptor
			}
		}
	}
	c.need(data, size)
}

// The rows of the generator's functions.tsv refer to the functions below by name.

func bufferBytes(size uint) byteCount { return byteCount(size) }

// rectBytes is the offset just past a rectangle whose first dimension is in bytes.
func rectBytes(origin, region Extents, rowPitch, slicePitch uint) byteCount {
	return boxEnd(1, origin.padded(0), region.padded(1), rowPitch, slicePitch)
}

func boxEnd(elementSize uint, origin, region [maxRank]uint, rowPitch, slicePitch uint) byteCount {
	if region[0] == 0 || region[1] == 0 || region[2] == 0 {
		return 0
	}
	width := byteCount(elementSize).times(region[0])
	row, slice := byteCount(rowPitch), byteCount(slicePitch)
	if row == 0 {
		row = width
	}
	if slice == 0 {
		slice = row.times(region[1])
	}
	start := byteCount(origin[0]).plus(row.times(origin[1])).plus(slice.times(origin[2]))
	return start.plus(slice.times(region[2] - 1)).plus(row.times(region[1] - 1)).plus(width)
}

// imageBytes is how much host memory a transfer of an image's region may touch. Some
// drivers step through a 1D array by the row pitch and others by the slice pitch, so
// the larger one counts.
func imageBytes(image Mem, region Extents, rowPitch, slicePitch uint) byteCount {
	return regionBytes(image, region, rowPitch, slicePitch, max(rowPitch, slicePitch))
}

// mappedImageBytes is how much memory any driver is sure to have behind a mapped region.
func mappedImageBytes(image Mem, region Extents, rowPitch, slicePitch uint) byteCount {
	return regionBytes(image, region, rowPitch, slicePitch, cmp.Or(slicePitch, rowPitch))
}

// regionBytes is the size of an image's region in host memory. It is 0 for an image
// that answers no queries, since the driver will refuse that image anyway.
func regionBytes(image Mem, region Extents, rowPitch, slicePitch, arrayPitch uint) byteCount {
	elementSize, err := GetInfo(Image(image), _CL_IMAGE_ELEMENT_SIZE)
	if err != nil {
		return 0
	}
	sizes := region.padded(1)
	if arrayPitch != rowPitch && sizes[1] > 1 {
		if kind, _ := GetInfo(image, _CL_MEM_TYPE); kind == _CL_MEM_OBJECT_IMAGE1D_ARRAY {
			rowPitch = arrayPitch
		}
	}
	// A driver may treat a pitch that is too small as if it were 0, so the largest reading counts.
	end := func(row, slice uint) byteCount { return boxEnd(elementSize, [maxRank]uint{}, sizes, row, slice) }
	return max(end(rowPitch, slicePitch), end(rowPitch, 0), end(0, 0))
}

func image2DBytes(format *ImageFormat, width, height, rowPitch uint) byteCount {
	return image3DBytes(format, width, height, 1, rowPitch, 0)
}

// image3DBytes counts whole rows and slices, because creating an image reads the
// padding after the last ones too.
func image3DBytes(format *ImageFormat, width, height, depth, rowPitch, slicePitch uint) byteCount {
	if format == nil {
		return 0
	}
	row := max(byteCount(rowPitch), byteCount(pixelSize(*format)).times(width))
	return max(byteCount(slicePitch), row.times(height)).times(depth)
}

// describedImageBytes takes the members of a cl_image_desc, which came with OpenCL 1.2.
func describedImageBytes[K ~uint32](format *ImageFormat, kind K, width, height, depth, arraySize, rowPitch, slicePitch uint) byteCount {
	switch kind {
	case _CL_MEM_OBJECT_IMAGE2D:
		depth, slicePitch = 1, 0
	case _CL_MEM_OBJECT_IMAGE3D:
	case _CL_MEM_OBJECT_IMAGE2D_ARRAY:
		depth = arraySize
	case _CL_MEM_OBJECT_IMAGE1D_ARRAY:
		height, depth = 1, arraySize
	default:
		height, depth, slicePitch = 1, 1, 0
	}
	return image3DBytes(format, width, height, depth, rowPitch, slicePitch)
}

// orZero lets a bound be computed from a struct that the caller left out.
func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// The two tables below are arrays, because a map would be built when the program starts.

// channelCounts gives the number of channels of each core channel order, from CL_R on.
var channelCounts = [...]uint{
	1, // CL_R
	1, // CL_A
	2, // CL_RG
	2, // CL_RA
	3, // CL_RGB
	4, // CL_RGBA
	4, // CL_BGRA
	4, // CL_ARGB
	1, // CL_INTENSITY
	1, // CL_LUMINANCE
	1, // CL_Rx
	2, // CL_RGx
	3, // CL_RGBx
	1, // CL_DEPTH
	1, // CL_DEPTH_STENCIL
	3, // CL_sRGB
	4, // CL_sRGBx
	4, // CL_sRGBA
	4, // CL_sBGRA
	4, // CL_ABGR
}

// channelTypes gives the size of a value of each core channel type. A packed value holds all the channels.
var channelTypes = [...]struct {
	size   uint
	packed bool
}{
	{size: 1},               // CL_SNORM_INT8
	{size: 2},               // CL_SNORM_INT16
	{size: 1},               // CL_UNORM_INT8
	{size: 2},               // CL_UNORM_INT16
	{size: 2, packed: true}, // CL_UNORM_SHORT_565
	{size: 2, packed: true}, // CL_UNORM_SHORT_555
	{size: 4, packed: true}, // CL_UNORM_INT_101010
	{size: 1},               // CL_SIGNED_INT8
	{size: 2},               // CL_SIGNED_INT16
	{size: 4},               // CL_SIGNED_INT32
	{size: 1},               // CL_UNSIGNED_INT8
	{size: 2},               // CL_UNSIGNED_INT16
	{size: 4},               // CL_UNSIGNED_INT32
	{size: 2},               // CL_HALF_FLOAT
	{size: 4},               // CL_FLOAT
	{size: 4, packed: true}, // CL_UNORM_INT24
	{size: 4, packed: true}, // CL_UNORM_INT_101010_2
}

// pixelSize is the size of an element of a core format. For an extension's format it is a lower bound.
func pixelSize(format ImageFormat) uint {
	order, kind := uint32(format.ImageChannelOrder)-_CL_R, uint32(format.ImageChannelDataType)-_CL_SNORM_INT8
	if kind >= uint32(len(channelTypes)) {
		return 1
	}
	value := channelTypes[kind]
	if value.packed || order >= uint32(len(channelCounts)) {
		return value.size
	}
	return value.size * channelCounts[order]
}
