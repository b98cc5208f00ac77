package clc

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

var tunable = tree{
	"types.h": `#pragma once
		#ifndef REAL
		#define REAL float
		#endif
		#ifndef MEMBER
		#define MEMBER float
		#endif
		#ifndef LENGTH
		#define LENGTH 3
		#endif
		#ifndef FAST
		#define FAST 5
		#endif
		#ifndef GROUP
		#define GROUP 4
		#endif
		typedef REAL real;
		typedef enum { slow, fast = FAST } pace;
		typedef struct { float3 position; struct { MEMBER x; } inner[2]; char name[LENGTH]; pace p; bool b; } body;
		#ifdef FAULT
		#error the user's own
		#endif
		#ifdef HALF
		#define half HALF
		#elif defined(PAIR)
		#define float2 PAIR
		#elif defined(COUNT)
		#define uint COUNT
		#endif`,
	"fast.h": "", "slow.h": "",
	"a.cl": `#include "types.h"
		#ifdef QUICK
		#define METHOD "fast.h"
		#else
		#define METHOD "slow.h"
		#endif
		#include METHOD
		#ifndef SPACE
		#define SPACE global
		#endif
		#define AREA (TILE * TILE)
		__attribute__((reqd_work_group_size(GROUP, 1, 1)))
		kernel void advance(SPACE body *bodies, real dt, local uchar (*rows)[4], read_only image2d_t image, global const half *h) {}
		kernel void count(global long *n, float2 f, uint u, char3 c, ushort8 s, global ulong16 *l) {}
		#ifndef SMALL
		typedef struct { double a; union { int i; float f; }; } wide;
		typedef struct { wide w; } wider;
		kernel void precise(global wider *w) {}
		#endif
		#if defined(SAME)
		kernel void either(int n) {}
		#elif defined(OTHER)
		kernel void either(float n) {}
		#elif defined(HIDDEN)
		#define EITHER either
		kernel void EITHER(float n) {}
		#else
		kernel void either(int n) {}
		#endif
		#ifndef NULL
		#define NULL 0
		#endif
		#ifndef CLK_LOCAL_MEM_FENCE
		#define CLK_LOCAL_MEM_FENCE 99
		#endif
		#ifdef cl_khr_fp16
		typedef half small;
		#else
		typedef float small;
		#endif
		#define SMALL_BYTES sizeof(small)
		#define ALL_ONES ((1 << 32) - 1)`,
}

// builds gives, for the options of a build, what its log must say, or "" where it must succeed.
var builds = [][2]string{
	{"-Werror", ""},
	{"-DSMALL -DSAME -DTILE=8 -DREAL=float", ""},
	{"-DREAL=int", "expects other parameters for the kernel advance; give clbind kernels the same -D as the build: a.cl:13"},
	{"-DSPACE=constant", "other parameters for the kernel advance"},
	{"-DOTHER", "other parameters for the kernel either"},
	{"-DHIDDEN", "the kernel either to come from another branch"},
	{"-DMEMBER=int", "inner[0].x of body to be float at offset 16"},
	{"-DLENGTH=4", "name of body to be char [3] at offset 24"},
	{"-DLENGTH=40", "body to have 48 bytes; give clbind kernels the same -D as the build: types.h:19"},
	{"-DFAST=6", "fast to be 5"},
	{"-DGROUP=8", ""}, // a launch asks the driver for that size
	{"-DHALF=float", "half to be OpenCL's own type"},
	{"-DHALF=short", "half to be OpenCL's own type"},
	{"-DPAIR=int2", "float2 to be OpenCL's own type"},
	{"-DPAIR=float4", "float2 to be OpenCL's own type"},
	{"-DCOUNT=int", "uint to be OpenCL's own type"},
	{"-DTILE=16", "TILE to be 8"},
	{"-DQUICK", "a macro that names this file has changed"},
	{"-DFAULT", "types.h:21"},
}

func tunableSource(t *testing.T) string {
	t.Helper()
	p := tunable.program(t, Options{Define: []string{"TILE=8"}})
	return p.Source + p.Checks
}

func checkBuild(t *testing.T, build [2]string, succeeded bool, log string) {
	t.Helper()
	if succeeded != (build[1] == "") || !strings.Contains(log, build[1]) {
		t.Errorf("with %s, want %q; the build's success is %v, and its log:\n%s", build[0], build[1], succeeded, log)
	}
}

func TestChecksOnClang(t *testing.T) {
	source := tunableSource(t)
	for _, build := range slices.Concat(builds, [][2]string{
		{"-cl-std=CL2.0 -Wall -Wextra -Wno-unused-parameter -Werror", ""},
		{"-cl-std=CL3.0 -target spir", ""},
		{"-target nvptx64-nvidia-nvcl", ""},
		{"-DSMALL -Xclang -cl-ext=-cl_khr_fp64,-cl_khr_fp16", ""},
	}) {
		o := clang(t, Options{}, "", source, append(strings.Fields(build[0]), "-fsyntax-only")...)
		checkBuild(t, build, o.Code == 0, o.Stderr)
	}
	p := tree{"a.cl": "kernel void k(float x) {}"}.program(t, Options{})
	clang(t, Options{}, "", p.Source+p.Checks, "-fsyntax-only", "-Dfloat=double").Exits(1).Says("other parameters for the kernel k")
}

// The loader reads its environment once, so each driver gets a process of its own.
// There, onDrivers calls test with a function that builds a source.
func onDrivers(t *testing.T, drivers []testenv.Driver, test func(build func(source, options string) (*cl.Launcher, error))) {
	t.Helper()
	const inChild = "CLBIND_TEST_CHILD"
	driver, name := testenv.Driver(os.Getenv(inChild)), t.Name()
	if driver == "" {
		for _, driver := range drivers {
			t.Run(string(driver), func(t *testing.T) {
				cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+name+"$")
				cmd.Env = slices.Concat(os.Environ(), driver.Environ(t), []string{inChild + "=" + string(driver), "POCL_CACHE_DIR=" + t.TempDir()})
				testenv.Run(t, cmd).Prints("--- PASS: " + name)
			})
		}
		return
	}
	device, err := cl.DefaultDevice()
	if err != nil {
		t.Fatal(err)
	}
	context, err := cl.CreateContext(nil, []cl.Device{device}, nil)
	if err != nil {
		t.Fatal(err)
	}
	standard := "CL1.2"
	if driver == testenv.Clover {
		standard = "CL1.1"
	}
	test(func(source, options string) (*cl.Launcher, error) {
		return cl.NewLauncher(context, cl.ProgramSource{Text: source, Standard: standard}, cl.BuildConfig{Options: options})
	})
}

func TestChecksOnDrivers(t *testing.T) {
	onDrivers(t, []testenv.Driver{testenv.PoCL, testenv.Intel, testenv.Oclgrind}, func(build func(string, string) (*cl.Launcher, error)) {
		source := tunableSource(t)
		for _, b := range builds {
			program, err := build(source, b[0])
			checkBuild(t, b, err == nil, fmt.Sprint(err))
			if err == nil {
				_, err = program.NewKernel("precise")
				equal(t, "the optional kernel exists with "+b[0], err == nil, !strings.Contains(b[0], "SMALL"))
			}
		}
	})
}
