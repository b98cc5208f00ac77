package cl

import "cmp"

// ImageParam says which images a kernel's parameter takes. Like a [Launcher], it serves generated code.
// The zero value takes any image.
type ImageParam struct {
	Dims                 int  // 1, 2 or 3
	Array, Buffer, Depth bool // the type's name has this word, as in image2d_array_depth_t
	Read, Write          bool // what the kernel may do
}

// memShape is what a type of memory object must have in common with an ImageParam.
type memShape struct {
	dims          int
	array, buffer bool
}

// memTypes has the values of cl_mem_object_type, which start at firstMemType.
var memTypes = [...]struct {
	memShape
	phrase string
}{
	{memShape{}, "a buffer"},
	{memShape{dims: 2}, "a 2D image"},
	{memShape{dims: 3}, "a 3D image"},
	{memShape{dims: 2, array: true}, "an array of 2D images"},
	{memShape{dims: 1}, "a 1D image"},
	{memShape{dims: 1, array: true}, "an array of 1D images"},
	{memShape{dims: 1, buffer: true}, "a 1D image of a buffer"},
	{memShape{}, "a pipe"},
}

const firstMemType = 0x10F0

// checkHandle refuses a handle that does not suit its parameter. Drivers crash on one, or give wrong data.
func checkHandle(arg *LaunchArg, context Context, want ImageParam) error {
	if arg.kind == argAsSampler {
		return checkSampler(Sampler(arg.number), context)
	}
	mem := Mem(arg.number)
	owner, ownerErr := GetInfo(mem, Param[Mem, Context](MEM_CONTEXT))
	memType, typeErr := GetInfo(mem, Param[Mem, uint32](MEM_TYPE))
	if err := cmp.Or(ownerErr, typeErr); err != nil {
		return err
	}
	shape, phrase := memShape{}, "a memory object of an unknown type"
	if at := memType - firstMemType; at < uint32(len(memTypes)) {
		shape, phrase = memTypes[at].memShape, memTypes[at].phrase
	}
	switch {
	case owner != context:
		return refuseArg(invalidMemObject, "the handle is %s of another context than the program", phrase)
	case arg.kind == argAsMem && memType == firstMemType:
		return nil
	case arg.kind == argAsMem:
		return refuseArg(invalidMemObject, "the handle is %s, and the kernel takes a buffer", phrase)
	case shape.dims == 0 || want.Dims != 0 && shape != want.shape():
		return refuseArg(invalidMemObject, "the handle is %s, and the kernel takes %s", phrase, want.phrase())
	}
	return want.checkUse(Image(mem))
}

// checkSampler looks at the filter too, because PoCL and Oclgrind answer a sampler's queries for any handle.
func checkSampler(sampler Sampler, context Context) error {
	const filterMode, nearest, linear = Param[Sampler, uint32](0x1154), 0x1140, 0x1141
	const invalidSampler Error = -41
	owner, ownerErr := GetInfo(sampler, Param[Sampler, Context](SAMPLER_CONTEXT))
	filter, filterErr := GetInfo(sampler, filterMode)
	err := cmp.Or(ownerErr, filterErr)
	if err == nil && (owner != context || filter != nearest && filter != linear) {
		return refuseArg(invalidSampler, "the handle is no sampler of the program's context")
	}
	return err
}

func (p ImageParam) shape() memShape { return memShape{p.Dims, p.Array, p.Buffer} }

func (p ImageParam) phrase() string {
	for _, t := range memTypes {
		if t.dims != 0 && t.memShape == p.shape() {
			return t.phrase
		}
	}
	return "an image"
}

// checkUse refuses an image of the right shape that the kernel cannot use as it says.
func (p ImageParam) checkUse(image Image) error {
	const memFlags, writeOnly, readOnly = Param[Mem, uint64](0x1101), 1 << 1, 1 << 2
	const imageFormat, depth, depthStencil = Param[Image, [2]uint32](0x1110), 0x10BD, 0x10BE
	flags, err := GetInfo(Mem(image), memFlags)
	switch {
	case p.Read && flags&writeOnly != 0:
		return refuseArg(invalidArgValue, "the image is MEM_WRITE_ONLY, and the kernel reads it")
	case p.Write && flags&readOnly != 0:
		return refuseArg(invalidArgValue, "the image is MEM_READ_ONLY, and the kernel writes to it")
	case err != nil || !p.Depth:
		return err
	}
	format, err := GetInfo(image, imageFormat)
	if order := format[0]; err == nil && order != depth && order != depthStencil {
		return refuseArg(invalidMemObject, "the kernel takes an image whose channel order is DEPTH")
	}
	return err
}
