package main

import (
	"regexp"
	"testing"

	"github.com/clbind/clbind/internal/exampletest"
	"github.com/clbind/clbind/internal/testenv"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

func TestListsPoCL(t *testing.T) {
	want := regexp.MustCompile(`^Portable Computing Language
  \S.*
    type: +.*CL_DEVICE_TYPE_CPU.*
    compute units: [1-9]\d*
    memory: +[1-9]\d* MiB
    extensions: +.*cl_khr_byte_addressable_store.*
$`)
	if output := exampletest.Output(t, testenv.PoCL.Env(t)); !want.MatchString(output) {
		t.Errorf("got\n%s\nwant\n%v", output, want)
	}
}

func TestNoDriver(t *testing.T) {
	testenv.PoCL.Env(t) // called only to make sure that a loader is installed
	output := exampletest.Output(t, exampletest.NoDrivers(t))
	if want := "No OpenCL driver is installed.\n"; output != want {
		t.Errorf("got %q, want %q", output, want)
	}
}
