package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/clbind/clbind/examples/internal/exampletest"
	"github.com/clbind/clbind/internal/testenv"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

func TestSum(t *testing.T) {
	want := regexp.MustCompile(`^\S.* added 16384 pairs in [\d.]+.?s; the last sum is 49150\n$`)
	for _, driver := range []testenv.Driver{testenv.PoCL, testenv.Oclgrind, testenv.Intel} {
		t.Run(string(driver), func(t *testing.T) {
			if output, err := exampletest.Run(t, driver.Env(t)); err != nil || !want.MatchString(output) {
				t.Errorf("got %q, %v; want %v", output, err, want)
			}
		})
	}
}

func TestNoDevice(t *testing.T) {
	testenv.PoCL.Env(t) // called only to make sure that a loader is installed
	output, err := exampletest.Run(t, exampletest.NoDrivers(t))
	if want := "there is no OpenCL device"; err == nil || !strings.Contains(output, want) {
		t.Errorf("got %q, %v; want a failure with %q", output, err, want)
	}
}
