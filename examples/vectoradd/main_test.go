package main

import (
	"regexp"
	"testing"

	"github.com/clbind/clbind/internal/exampletest"
	"github.com/clbind/clbind/internal/testenv"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

func TestSum(t *testing.T) {
	want := regexp.MustCompile(`^\S.* added 16384 pairs in [\d.]+.?s; the last sum is 49150\n$`)
	for _, driver := range []testenv.Driver{testenv.PoCL, testenv.Oclgrind, testenv.Intel} {
		t.Run(string(driver), func(t *testing.T) {
			if output := exampletest.Output(t, driver.Env(t)); !want.MatchString(output) {
				t.Errorf("got %q, want %v", output, want)
			}
		})
	}
}

func TestNoDevice(t *testing.T) {
	testenv.PoCL.Env(t) // called only to make sure that a loader is installed
	exampletest.Try(t, exampletest.NoDrivers(t)).Exits(1).Says("there is no OpenCL device")
}
