package compiler_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestPrinting(t *testing.T) {
	named := cl.NameVersion{Version: cl.MakeVersion(1, 2, 3)}
	copy(named.Name[:], "cl_x\x00junk")
	for _, c := range []struct {
		value any
		want  string
	}{
		{cl.RGBA, "CL_RGBA"},
		{cl.ChannelOrder(0xABCD), "0xabcd"},
		{cl.BUILD_ERROR, "CL_BUILD_ERROR"},
		{cl.DEVICE_TYPE_ALL, "CL_DEVICE_TYPE_ALL"},
		{cl.DEVICE_TYPE_GPU | cl.DEVICE_TYPE_CPU | 1<<50, "CL_DEVICE_TYPE_CPU|CL_DEVICE_TYPE_GPU|0x4000000000000"},
		{cl.MemFlags(0), "0"},
		{cl.Error(-30), "CL_INVALID_VALUE (-30)"},
		{cl.Error(-1001), "CL_PLATFORM_NOT_FOUND_KHR (-1001)"},
		{cl.Error(-9999), "OpenCL error -9999"},
		{named, "{Version:1.2.3 Name:cl_x}"},
		{cl.NameVersion{}, "{Version:0.0.0 Name:}"},
		{&cl.BufferRegion{Origin: 1, Size: 2}, "{Origin:1 Size:2}"},
		{cl.ImageFormat{ImageChannelOrder: cl.R, ImageChannelDataType: cl.FLOAT}, "{ImageChannelOrder:CL_R ImageChannelDataType:CL_FLOAT}"},
		{
			cl.DeviceIntegerDotProductAccelerationPropertiesKHR{UnsignedAccelerated: 2},
			"{SignedAccelerated:false UnsignedAccelerated:true MixedSignednessAccelerated:false AccumulatingSaturatingSignedAccelerated:false " +
				"AccumulatingSaturatingUnsignedAccelerated:false AccumulatingSaturatingMixedSignednessAccelerated:false}",
		},
	} {
		if got := fmt.Sprint(c.value); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	if !errors.Is(&cl.CallError{Err: cl.Error(-30)}, cl.INVALID_VALUE) {
		t.Error("a code does not match its constant")
	}
}

func TestHasWantsEveryBit(t *testing.T) {
	flags := cl.MEM_READ_ONLY | cl.MEM_COPY_HOST_PTR
	if !flags.Has(cl.MEM_READ_ONLY) || !flags.Has(flags) || flags.Has(cl.MEM_READ_ONLY|cl.MEM_USE_HOST_PTR) {
		t.Errorf("Has is wrong for %v", flags)
	}
}

func TestStructsCopyAndCompare(t *testing.T) {
	var original cl.ImageDesc
	original.SetMemObject(7)
	copied := original
	if copied != original || copied.Buffer != 7 {
		t.Errorf("the copy of %v is %v", original, copied)
	}
	copied.Buffer = 8
	if copied == original || copied.MemObject() != 8 || original.MemObject() != 7 {
		t.Errorf("changing the copy gives %v and %v", original, copied)
	}
}

func TestNonFiniteConstants(t *testing.T) {
	for _, f := range []any{cl.INFINITY(), cl.HUGE_VAL(), cl.HUGE_VALF()} {
		if fmt.Sprint(f) != fmt.Sprint(math.Inf(1)) {
			t.Errorf("got %v, want infinity", f)
		}
	}
	if got := fmt.Sprint(cl.NAN()); got != "NaN" {
		t.Errorf("got %s, want NaN", got)
	}
}
