package clc

import (
	"testing"

	"github.com/clbind/clbind/gen/internal/kernel"
)

func TestImagesKeepTheirKindAndAccess(t *testing.T) {
	p := tree{"a.cl": `typedef write_only image3d_t target;
		kernel void k(image1d_buffer_t a, target b, __read_write image2d_array_depth_t c) {}`}.program(t, Options{Std: "CL2.0"})
	for i, want := range []kernel.Image{
		{Dims: 1, Buffer: true, Read: true},
		{Dims: 3, Write: true},
		{Dims: 2, Array: true, Depth: true, Read: true, Write: true},
	} {
		equal(t, p.Kernels[0].Params[i].Name, p.Kernels[0].Params[i].Image, want)
	}
}
