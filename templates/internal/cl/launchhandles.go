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

// memTypes has the values of cl_mem_object_type, in order.
var memTypes = [...]struct {
	memShape
	phrase string
}{
	{memShape{}, "a buffer"},                                    // CL_MEM_OBJECT_BUFFER
	{memShape{dims: 2}, "a 2D image"},                           // CL_MEM_OBJECT_IMAGE2D
	{memShape{dims: 3}, "a 3D image"},                           // CL_MEM_OBJECT_IMAGE3D
	{memShape{dims: 2, array: true}, "an array of 2D images"},   // CL_MEM_OBJECT_IMAGE2D_ARRAY
	{memShape{dims: 1}, "a 1D image"},                           // CL_MEM_OBJECT_IMAGE1D
	{memShape{dims: 1, array: true}, "an array of 1D images"},   // CL_MEM_OBJECT_IMAGE1D_ARRAY
	{memShape{dims: 1, buffer: true}, "a 1D image of a buffer"}, // CL_MEM_OBJECT_IMAGE1D_BUFFER
	{memShape{}, "a pipe"},                                      // CL_MEM_OBJECT_PIPE
}

// checkHandle refuses a handle that does not suit its parameter. Drivers crash on one, or give wrong data.
func checkHandle(arg *LaunchArg, context Context, want ImageParam) error {
	if arg.kind == argAsSampler {
		return checkSampler(Sampler(arg.number), context)
	}
	mem := Mem(arg.number)
	owner, ownerErr := GetInfo(mem, _CL_MEM_CONTEXT)
	memType, typeErr := GetInfo(mem, _CL_MEM_TYPE)
	if err := cmp.Or(ownerErr, typeErr); err != nil {
		return err
	}
	shape, phrase := memShape{}, "a memory object of an unknown type"
	if at := memType - _CL_MEM_OBJECT_BUFFER; at < uint32(len(memTypes)) {
		shape, phrase = memTypes[at].memShape, memTypes[at].phrase
	}
	switch {
	case owner != context:
		return refuseArg(_CL_INVALID_MEM_OBJECT, "the handle is %s of another context than the program", phrase)
	case arg.kind == argAsMem && memType == _CL_MEM_OBJECT_BUFFER:
		return nil
	case arg.kind == argAsMem:
		return refuseArg(_CL_INVALID_MEM_OBJECT, "the handle is %s, and the kernel takes a buffer", phrase)
	case shape.dims == 0 || want.Dims != 0 && shape != want.shape():
		return refuseArg(_CL_INVALID_MEM_OBJECT, "the handle is %s, and the kernel takes %s", phrase, want.phrase())
	}
	return want.checkUse(Image(mem))
}

// checkSampler looks at the filter too, because PoCL and Oclgrind answer a sampler's queries for any handle.
func checkSampler(sampler Sampler, context Context) error {
	owner, ownerErr := GetInfo(sampler, _CL_SAMPLER_CONTEXT)
	filter, filterErr := GetInfo(sampler, _CL_SAMPLER_FILTER_MODE)
	err := cmp.Or(ownerErr, filterErr)
	if err == nil && (owner != context || filter != _CL_FILTER_NEAREST && filter != _CL_FILTER_LINEAR) {
		return refuseArg(_CL_INVALID_SAMPLER, "the handle is no sampler of the program's context")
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
	flags, err := GetInfo(Mem(image), _CL_MEM_FLAGS)
	switch {
	case p.Read && flags&_CL_MEM_WRITE_ONLY != 0:
		return refuseArg(_CL_INVALID_ARG_VALUE, "the image is MEM_WRITE_ONLY, and the kernel reads it")
	case p.Write && flags&_CL_MEM_READ_ONLY != 0:
		return refuseArg(_CL_INVALID_ARG_VALUE, "the image is MEM_READ_ONLY, and the kernel writes to it")
	case err != nil || !p.Depth:
		return err
	}
	format, err := GetInfo(image, _CL_IMAGE_FORMAT)
	if order := format[0]; err == nil && order != _CL_DEPTH && order != _CL_DEPTH_STENCIL {
		return refuseArg(_CL_INVALID_MEM_OBJECT, "the kernel takes an image whose channel order is DEPTH")
	}
	return err
}
