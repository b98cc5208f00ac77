package cl

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"structs"
)

// Image2D is a 2D image whose pixels the host sees as values of type T, row by row.
// Its methods are safe to call from many goroutines. Like a [Buffer], it is released if it is forgotten.
type Image2D[T any] typedImage[T]

// Image3D is like [Image2D], with one plane of rows after another.
type Image3D[T any] typedImage[T]

type typedImage[T any] struct {
	_    [0]*T      // so that no conversion changes the type of the pixels
	core bufferCore // whose length counts pixels
	size Extents
}

// NewImage2D returns an image whose pixels are undefined. T must have the size of a pixel of the format.
func NewImage2D[T any](context Context, flags MemFlags, format ImageFormat, width, height int) (*Image2D[T], error) {
	image, err := newTypedImage[T](context, flags, format, width, height)
	return (*Image2D[T])(image), err
}

// NewImage3D is like [NewImage2D].
func NewImage3D[T any](context Context, flags MemFlags, format ImageFormat, width, height, depth int) (*Image3D[T], error) {
	image, err := newTypedImage[T](context, flags, format, width, height, depth)
	return (*Image3D[T])(image), err
}

// Write sets all the pixels. It follows all the commands that the queue has, and waits until it is done.
func (i *Image2D[T]) Write(queue CommandQueue, pixels []T) error {
	return (*typedImage[T])(i).transfer(&ownWriteImage, queue, pixels)
}

// Read gets all the pixels. It follows all the commands that the queue has, and waits until it is done.
func (i *Image2D[T]) Read(queue CommandQueue, pixels []T) error {
	return (*typedImage[T])(i).transfer(&ownReadImage, queue, pixels)
}

// Size returns the width and the height, which can serve as a launch's global size.
func (i *Image2D[T]) Size() Extents { return (*typedImage[T])(i).orEmpty().size }

// Mem is like [Buffer.Mem].
func (i *Image2D[T]) Mem() Mem { return (*typedImage[T])(i).orEmpty().core.takeHandle() }

// Release is like [Buffer.Release].
func (i *Image2D[T]) Release() error { return (*typedImage[T])(i).orEmpty().core.release() }

// Write is like [Image2D.Write].
func (i *Image3D[T]) Write(queue CommandQueue, pixels []T) error {
	return (*typedImage[T])(i).transfer(&ownWriteImage, queue, pixels)
}

// Read is like [Image2D.Read].
func (i *Image3D[T]) Read(queue CommandQueue, pixels []T) error {
	return (*typedImage[T])(i).transfer(&ownReadImage, queue, pixels)
}

// Size returns the width, the height and the depth, which can serve as a launch's global size.
func (i *Image3D[T]) Size() Extents { return (*typedImage[T])(i).orEmpty().size }

// Mem is like [Buffer.Mem].
func (i *Image3D[T]) Mem() Mem { return (*typedImage[T])(i).orEmpty().core.takeHandle() }

// Release is like [Buffer.Release].
func (i *Image3D[T]) Release() error { return (*typedImage[T])(i).orEmpty().core.release() }

func (i *typedImage[T]) orEmpty() *typedImage[T] {
	if i == nil {
		return new(typedImage[T])
	}
	return i
}

func newTypedImage[T any](context Context, flags MemFlags, format ImageFormat, sizes ...int) (*typedImage[T], error) {
	t := reflect.TypeFor[T]()
	if fault := checkLayout(t, onEveryTarget); fault != nil {
		return nil, fmt.Errorf("cl: an image cannot hold this type: %s: %w", fault.describe(t), INVALID_VALUE)
	}
	size, _ := ExtentsOf(sizes)
	pixels, _ := size.Linear() // 0 after either error
	bytes := byteCount(t.Size()).times(pixels)
	if pixels == 0 || bytes > math.MaxInt {
		return nil, fmt.Errorf("cl: an image cannot have the size %v: %w", sizes, _CL_INVALID_IMAGE_SIZE)
	}
	makeRoom(context, bytes)
	mem, err := createImage(context, flags, format, size)
	if err != nil {
		return nil, withSubject(err, fmt.Sprintf("%s pixels of the format %v", size.joined("×"), format))
	}
	actual, err := GetInfo(Image(mem), _CL_IMAGE_ELEMENT_SIZE) // only the driver knows every format
	if err == nil && uintptr(actual) != t.Size() {
		err = fmt.Errorf("cl: a pixel of the format %v has %d bytes, and %v has %d: %w",
			format, actual, t, t.Size(), INVALID_VALUE)
	}
	if err != nil {
		return nil, errors.Join(err, callOn(&ownReleaseMem, mem))
	}
	image := &typedImage[T]{core: bufferCore{mem: mem, length: int(pixels), context: context, isImage: true}, size: size}
	image.core.begin(bytes)
	return image, nil
}

// imageDescription is cl_image_desc, which a package for OpenCL 1.1 lacks.
type imageDescription struct {
	_       structs.HostLayout
	memType uint32
	sizes   [maxRank]uint
	_       [3]uint   // the size of an array, and the pitches
	_       [2]uint32 // the numbers of mip levels and of samples
	_       Mem
}

func createImage(context Context, flags MemFlags, format ImageFormat, size Extents) (Mem, error) {
	fn, memType := &ownCreateImage2D, uint32(_CL_MEM_OBJECT_IMAGE2D)
	if size.rank == 3 {
		fn, memType = &ownCreateImage3D, _CL_MEM_OBJECT_IMAGE3D
	}
	if platform, err := context.platform(); err == nil && traitsOf(platform).has12 {
		fn = &ownCreateImage
	}
	c := fn.beginWith(uintptr(context))
	defer c.end()
	c.uint64(uint64(flags))
	passList(c, []ImageFormat{format})
	switch width, height, depth := uintptr(size.sizes[0]), uintptr(size.sizes[1]), uintptr(size.sizes[2]); fn {
	case &ownCreateImage2D:
		c.words(width, height, 0) // no pitch
	case &ownCreateImage3D:
		c.words(width, height, depth, 0, 0)
	default:
		passList(c, []imageDescription{{memType: memType, sizes: size.padded(1)}})
	}
	c.word(0) // no host memory
	return createHandle[Mem](c)
}

func (i *typedImage[T]) transfer(fn *function, queue CommandQueue, pixels []T) error {
	switch {
	case i == nil || i.core.mem == 0:
		return fmt.Errorf("cl: the image has not been created: %w", _CL_INVALID_MEM_OBJECT)
	case len(pixels) != i.core.length:
		return fmt.Errorf("cl: the image has %s pixels, which is %d, and the slice has %d: %w",
			i.size.joined("×"), i.core.length, len(pixels), INVALID_VALUE)
	case !i.core.life.enter():
		return fmt.Errorf("cl: the image has been released: %w", _CL_INVALID_MEM_OBJECT)
	}
	defer i.core.leave()
	if err := i.core.checkQueue(queue); err != nil {
		return err
	}
	if err := awaitEarlierCommands(queue); err != nil {
		return err
	}
	c := fn.beginWith(uintptr(queue), uintptr(i.core.mem))
	defer c.end()
	c.bool(true)
	c.origin(Extents{})
	c.region(i.size)
	c.words(0, 0) // the rows and the planes have no gaps
	c.bytes(uncheckedBytes(pixels))
	return c.runBlocking(queue)
}
