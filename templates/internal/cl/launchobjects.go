package cl

import "unsafe"

// AnyBuffer is the argument for a `global void*`: a *[Buffer] of any type, a [Mem], or nil for NULL.
type AnyBuffer interface{ bufferArg() LaunchArg }

// AnyImage2D is the argument for an image2d_t: an *[Image2D] of any type, or an [Image].
type AnyImage2D interface{ image2DArg() LaunchArg }

// AnyImage3D is the argument for an image3d_t: an *[Image3D] of any type, or an [Image].
type AnyImage3D interface{ image3DArg() LaunchArg }

// AnyBufferArg passes a buffer of any type, or NULL for an empty one.
func AnyBufferArg(buffer AnyBuffer) LaunchArg {
	if buffer == nil {
		return LaunchArg{kind: argAsNull}
	}
	return (*withoutEscape(&buffer)).bufferArg()
}

// Image2DArg passes a 2D image.
func Image2DArg(image AnyImage2D) LaunchArg {
	if image == nil {
		return HandleArg(Image(0))
	}
	return (*withoutEscape(&image)).image2DArg()
}

// Image3DArg passes a 3D image.
func Image3DArg(image AnyImage3D) LaunchArg {
	if image == nil {
		return HandleArg(Image(0))
	}
	return (*withoutEscape(&image)).image3DArg()
}

// withoutEscape hides a pointer from the compiler's escape analysis. That assumes that an interface's method keeps
// its receiver, and so would move each plain handle to the heap. The methods below are the only ones there
// can be. They return a pointer only into an object that the package has made, which is on the heap.
func withoutEscape[I any](p *I) *I {
	address := uintptr(unsafe.Pointer(p))
	return *(**I)(unsafe.Pointer(&address))
}

func (m Mem) bufferArg() LaunchArg    { return HandleArg(m) }
func (i Image) image2DArg() LaunchArg { return HandleArg(i) }
func (i Image) image3DArg() LaunchArg { return HandleArg(i) }

func (b *Buffer[T]) bufferArg() LaunchArg {
	if b == nil || b.core.serial == 0 { // a zero Buffer may be on the stack
		return LaunchArg{kind: argAsNull}
	}
	return BufferArg(b)
}

func (i *Image2D[T]) image2DArg() LaunchArg { return (*typedImage[T])(i).launchArg() }
func (i *Image3D[T]) image3DArg() LaunchArg { return (*typedImage[T])(i).launchArg() }

func (i *typedImage[T]) launchArg() LaunchArg {
	if i == nil || i.core.serial == 0 {
		return HandleArg(Image(0))
	}
	return LaunchArg{kind: argInBuffer, data: unsafe.Pointer(&i.core)}
}
