package mock_test

import (
	"errors"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestSupports(t *testing.T) {
	d := newDriver(t)
	reply(d, cl.DEVICE_VERSION, "OpenCL 2.1 Mock 3.0\x00")
	reply(d, cl.DEVICE_EXTENSIONS, "cl_khr_fp16  cl_khr_fp64 \x00")
	reply(d, cl.PLATFORM_EXTENSIONS, "cl_khr_icd\x00")
	for origin, want := range map[string][2]bool{ // on the device, and on the platform
		"1.2": {true, true}, "2.1": {true, true}, "2.2": {false, true}, "10.0": {false, false},
		"cl_khr_fp16": {true, false}, "cl_khr_fp": {false, false}, "cl_khr_icd": {false, true},
	} {
		if got := [2]bool{must(d.device.Supports(origin)), must(d.platform.Supports(origin))}; got != want {
			t.Errorf("%s: got %v, want %v", origin, got, want)
		}
	}
	for _, origin := range []string{"2", "2.", "2.1.0", "OpenCL 2.1", "-1.0"} {
		wantError(t, errorOf(d.device.Supports(origin)), nil, origin, `such as "2.1"`)
	}
	reply(d, cl.DEVICE_VERSION, "Mock\x00")
	wantError(t, errorOf(d.device.Supports("1.0")), nil, `"Mock"`)
}

func TestParamQuery(t *testing.T) {
	for want, row := range map[string]func() (cl.Query, bool){
		"CL_DEVICE_NAME":                 cl.DEVICE_NAME.Query,
		"CL_DEVICE_HALF_FP_CONFIG":       cl.DEVICE_HALF_FP_CONFIG.Query,
		"CL_DEVICE_IL_VERSION":           cl.DEVICE_IL_VERSION_KHR.Query,
		"CL_DEVICE_QUEUE_PROPERTIES":     cl.DEVICE_QUEUE_ON_HOST_PROPERTIES.Query,
		"CL_DEVICE_ILS_WITH_VERSION_KHR": cl.DEVICE_ILS_WITH_VERSION_KHR.Query,
		"CL_DEVICE_VENDOR_ID":            cl.Param[cl.Device, [4]byte](0x1001).Query,
		"":                               cl.Param[cl.Platform, string](cl.DEVICE_NAME).Query,
	} {
		if got, ok := row(); got.Name != want || ok != (want != "") {
			t.Errorf("got %+v, %v; want %q", got, ok, want)
		}
	}
}

func TestQueryErrorsNameWhatIsNeeded(t *testing.T) {
	d := newDriver(t)
	check := func(err error, detail string) {
		t.Helper()
		var call *cl.CallError
		if !errors.As(err, &call) || call.Err != error(cl.INVALID_VALUE) || call.Detail != detail || errors.Is(err, errors.ErrUnsupported) != (detail != "") { //nolint:errorlint // the code must be bare
			t.Errorf("got %#v, want the bare code and the detail %q", err, detail)
		}
		wantError(t, err, cl.INVALID_VALUE, detail)
	}
	check(errorOf(d.device.ILVersion()), "") // the device does not tell what it has
	reply(d, cl.DEVICE_VERSION, "OpenCL 1.2\x00")
	reply(d, cl.PLATFORM_VERSION, "OpenCL 1.2\x00")
	reply(d, cl.DEVICE_EXTENSIONS, "cl_khr_extended_versioning\x00")
	check(errorOf(d.device.HalfFPConfig()), "needs cl_khr_fp16, which the device lacks")
	check(errorOf(d.device.ILVersion()), "needs OpenCL 2.1 or cl_khr_il_program, which the device lacks")
	check(errorOf(cl.GetInfoRaw(d.device, cl.DEVICE_SVM_CAPABILITIES)), "needs OpenCL 2.0, which the device lacks")
	check(errorOf(d.platform.HostTimerResolution()), "needs OpenCL 2.1, which the platform lacks")
	check(errorOf(d.device.NumericVersion()), "")        // its extension is there
	check(errorOf(d.device.QueueOnHostProperties()), "") // OpenCL 1.0 has it under another name
	check(errorOf(d.device.PrintfBufferSize()), "")
	check(errorOf(cl.GetInfoRaw(d.device, 0x7777)), "")
}
