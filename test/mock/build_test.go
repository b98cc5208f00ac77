package mock_test

import (
	"errors"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestWholeLogOnAnyFailure(t *testing.T) {
	const log = "compiled\nout of registers\n"
	d := newDriver(t)
	program := d.program()
	reply(d, cl.PROGRAM_BUILD_LOG, "compiled\n\x00out of registers\n\x00\x00")
	gives(t, log)(cl.ProgramBuild{Program: program, Device: d.device}.Log())

	var failure *cl.BuildError
	for _, code := range []cl.Error{cl.OUT_OF_RESOURCES, cl.OUT_OF_HOST_MEMORY, -9999} {
		d.fail("clBuildProgram", code)
		d.fail("clLinkProgram", code)
		for _, err := range []error{
			cl.BuildProgram(program, nil, "", nil),
			errorOf(cl.LinkProgram(d.context, nil, "", []cl.Program{program}, nil)),
		} {
			if !errors.Is(err, code) || !errors.As(err, &failure) {
				t.Fatalf("got %v, want a BuildError for %v", err, code)
			}
			gives(t, []cl.BuildLog{{Device: d.device, Log: log}})(failure.Logs, nil)
		}
	}

	if err := cl.BuildProgram(program, nil, "\x00-w", nil); err == nil || errors.As(err, &failure) {
		t.Errorf("got %v, want no log for a call that never reached the driver", err)
	}
	reply(d, cl.PROGRAM_BUILD_LOG, "\n\x00")
	if err := cl.BuildProgram(program, nil, "", nil); err == nil || errors.As(err, &failure) {
		t.Errorf("got %#v, want a plain CallError when there is no log", err)
	}
}

func TestStatusesThatTheDriverDoesNotWrite(t *testing.T) {
	d := newDriver(t)
	devices := []cl.Device{d.device, d.device}
	statuses := func(binaries ...[]byte) []cl.Error {
		_, got, _ := cl.CreateProgramWithBinary(d.context, devices, binaries)
		return got
	}
	gives(t, []cl.Error{cl.INVALID_VALUE, cl.INVALID_VALUE})(statuses([]byte{1}), nil) // refused before the driver sees it
	d.set("unwritten", 1)
	gives(t, []cl.Error{cl.SUCCESS, cl.SUCCESS})(statuses([]byte{1}, []byte{2}), nil)
	d.fail("clCreateProgramWithBinary", cl.OUT_OF_HOST_MEMORY)
	gives(t, []cl.Error{cl.SUCCESS, cl.OUT_OF_HOST_MEMORY})(statuses([]byte{1}, []byte{2}), nil)
}
