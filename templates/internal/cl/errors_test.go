package cl

import (
	"errors"
	"fmt"
	"testing"
)

func TestErrorMessages(t *testing.T) {
	replace(t, &errorNames, []named{{negative - 30, "CL_INVALID_VALUE"}})
	query := func(param uint32) *call {
		c := testCall(t)
		c.fn.queries = []named{{0x102B, "CL_DEVICE_NAME"}}
		c.name(param)
		return c
	}
	rejected := testCall(t)
	rejected.reject(INVALID_VALUE, "fault %d", 1)
	rejected.reject(INVALID_BINARY, "fault %d", 2)

	for want, err := range map[string]error{
		"CL_INVALID_VALUE (-30)":                             INVALID_VALUE,
		"OpenCL error -9999":                                 Error(-9999),
		"cl: clTest: CL_INVALID_VALUE (-30)":                 testCall(t).conclude(INVALID_VALUE),
		"cl: clTest: fault 1: CL_INVALID_VALUE (-30)":        rejected.status(),
		"cl: clTest(CL_DEVICE_NAME): CL_INVALID_VALUE (-30)": query(0x102B).conclude(INVALID_VALUE),
		"cl: clTest(0x4037): the driver's reply has 3 bytes, and must have exactly 4": query(0x4037).failure(
			&SizeError{Got: 3, Want: 4, Rule: SizeExactly}),
		"cl: cannot load OpenCL: a; b":    testCall(t).failure(&LoadError{Err: errors.Join(errors.New("a"), errors.New("b"))}),
		"OpenCL error -11\nfirst\nsecond": &BuildError{Err: BUILD_PROGRAM_FAILURE, Logs: []BuildLog{{Log: "\nfirst\n"}, {Log: "second"}}},
	} {
		if got := fmt.Sprint(err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := INVALID_VALUE.String() + " " + Error(-9999).String(); got != "CL_INVALID_VALUE -9999" {
		t.Errorf("got %q", got)
	}
}

func TestErrorsUnwrap(t *testing.T) {
	err := withBuildLogs(testCall(t).conclude(BUILD_PROGRAM_FAILURE), 0, nil)
	var (
		build  *BuildError
		failed *CallError
	)
	if !errors.As(err, &build) || !errors.As(err, &failed) || failed.Function != "clTest" || errors.Is(err, INVALID_VALUE) {
		t.Errorf("got %#v", err)
	}
	wantCode(t, err, BUILD_PROGRAM_FAILURE)

	if err := withBuildLogs(testCall(t).conclude(INVALID_VALUE), 0, nil); errors.As(err, &build) {
		t.Errorf("%v does not come from the compiler, and is a BuildError", err)
	}
	if err := testCall(t).failure(lacks("the driver")); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("%v does not match ErrUnsupported", err)
	}
}
