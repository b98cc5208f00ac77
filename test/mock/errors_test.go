package mock_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/clbind/clbind/generated/cl"
)

func TestErrorCodes(t *testing.T) {
	d := newDriver(t)
	for code, text := range map[cl.Error]string{
		-30:   "CL_INVALID_VALUE (-30)",
		-1001: "CL_PLATFORM_NOT_FOUND_KHR (-1001)",
		-9999: "OpenCL error -9999",
	} {
		d.fail("clFinish", code)
		wantError(t, cl.Finish(d.queue), code, "cl: clFinish: "+text)
		d.fail("clCreateBuffer", code)
		wantError(t, errorOf(cl.CreateBuffer(d.context, 0, 1, nil)), code, "cl: clCreateBuffer: "+text)
		d.fail("clGetDeviceInfo", code)
		wantError(t, errorOf(d.device.Name()), code, "cl: clGetDeviceInfo(CL_DEVICE_NAME): "+text)
		wantError(t, errorOf(d.device.VendorID()), code, "cl: clGetDeviceInfo(CL_DEVICE_VENDOR_ID): "+text)
		wantError(t, errorOf(cl.GetInfoRaw(d.device, 0x7777)), code, "cl: clGetDeviceInfo(0x7777): "+text)
	}
}

func TestBuildErrorCarriesTheLog(t *testing.T) {
	const log = "1:7: error: expected ')'\n"
	d := newDriver(t)
	reply(d, cl.PROGRAM_BUILD_LOG, log+"\x00")
	d.fail("clBuildProgram", cl.BUILD_PROGRAM_FAILURE)
	d.fail("clLinkProgram", cl.LINK_PROGRAM_FAILURE)
	check := func(err error, code cl.Error) {
		t.Helper()
		wantError(t, err, code, "expected ')'")
		var failure *cl.BuildError
		if !errors.As(err, &failure) || !slices.Equal(failure.Logs, []cl.BuildLog{{Device: d.device, Log: log}}) {
			t.Errorf("got %#v, want a BuildError with the device's log", err)
		}
	}
	check(cl.BuildProgram(d.program(), nil, "", nil), cl.BUILD_PROGRAM_FAILURE)
	check(cl.BuildProgram(d.program(), []cl.Device{d.device}, "", nil), cl.BUILD_PROGRAM_FAILURE)
	d.wantVariable("clReleaseProgram", 0)
	check(errorOf(cl.LinkProgram(d.context, nil, "", []cl.Program{d.program()}, nil)), cl.LINK_PROGRAM_FAILURE)
	d.wantVariable("clReleaseProgram", 1)

	// A log that cannot be read must not hide the failure.
	d.fail("clGetProgramBuildInfo", cl.OUT_OF_RESOURCES)
	wantError(t, cl.BuildProgram(d.program(), nil, "", nil), cl.BUILD_PROGRAM_FAILURE)
}

func TestFailedBinariesKeepTheirStatuses(t *testing.T) {
	d := newDriver(t)
	d.fail("clCreateProgramWithBinary", cl.INVALID_VALUE)
	_, statuses, err := cl.CreateProgramWithBinary(d.context, []cl.Device{d.device, d.device}, [][]byte{{1}, {}})
	wantError(t, err, cl.INVALID_VALUE)
	gives(t, []cl.Error{0, cl.INVALID_VALUE})(statuses, nil)
}

func TestKernelErrorsCostNothingOnSuccess(t *testing.T) {
	d := newDriver(t)
	kernel := d.kernel()
	launch := func() error {
		return cl.EnqueueNDRangeKernel(d.queue, kernel, cl.Extents{}, cl.Dim(8), cl.Dim(3), nil, nil)
	}
	succeed(t, errors.Join(cl.SetKernelArg(kernel, 0, int32(1)), launch()))
	for _, function := range []string{"clGetKernelInfo", "clGetKernelWorkGroupInfo", "clGetProgramInfo", "clGetDeviceInfo"} {
		d.wantVariable(function, 0)
	}

	// This driver answers none of the queries, so the errors have only what the caller passed.
	d.fail("clSetKernelArg", cl.INVALID_ARG_INDEX)
	wantError(t, cl.SetKernelArg(kernel, 7, int32(1)), cl.INVALID_ARG_INDEX, "argument 7 of the kernel")
	d.fail("clEnqueueNDRangeKernel", cl.INVALID_WORK_GROUP_SIZE)
	wantError(t, launch(), cl.INVALID_WORK_GROUP_SIZE, "the kernel got the global size (8) and the local size (3), which does not divide it")
	d.fail("clCreateKernel", cl.INVALID_KERNEL_NAME)
	wantError(t, errorOf(cl.CreateKernel(d.program(), "sum")), cl.INVALID_KERNEL_NAME, `no kernel "sum"`)
}

func TestDuration(t *testing.T) {
	d := newDriver(t)
	wantError(t, errorOf(cl.Profiling(1).Duration()), cl.INVALID_VALUE, "clGetEventProfilingInfo(CL_PROFILING_COMMAND_START)")
	reply(d, cl.PROFILING_COMMAND_START, cl.Bytes([]uint64{1 << 63}))
	reply(d, cl.PROFILING_COMMAND_END, cl.Bytes([]uint64{1<<63 + 1500}))
	gives(t, 1500*time.Nanosecond)(cl.Profiling(1).Duration())
	reply(d, cl.PROFILING_COMMAND_END, cl.Bytes([]uint64{1<<63 - 1}))
	wantError(t, errorOf(cl.Profiling(1).Duration()), nil, "started at")
}
