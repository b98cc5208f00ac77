package clc

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

// unchanged are options with which the Go code of changeable.cl stays right.
var unchanged = [][2]string{
	{"-Werror", ""},
	{"-Werror -cl-fast-relaxed-math -cl-single-precision-constant", ""},
	{"-Werror -DSCALE=(4.0f/2) -DTENTH=1e-1f -DWIDTH=0x4 -DALIKE", ""},
}

// changed gives options with which it would be wrong, and what the log must then say.
var changed = [][2]string{
	{"-DFRACTIONS", "level to be the enum that has LOW"},
	{"-DFRACTIONS", "untagged to be the enum that has OFF"},
	{"-DFRACTIONS", "side of pair to be the enum that has LEFT"},
	{"-DOTHER_ENUM", "level to be the enum that has LOW"},
	{"-DSCALE=3.0f", "SCALE to be 2"},
	{"-DSCALE=3.0f", "STEPS to be 20"},
	{"-DTENTH=0.10000001f", "TENTH to be 0.1"},
	{"-DPLAIN=0.75", "PLAIN to be 0.5"},
	{"-DBINS=5", "PER_BIN to be 0.25"},
	{"-DFULL", "NONE to be -1"},
	{"-DFULL", "NO_INDEX to be -1"},
	{"-DFULL", "EVERY to be -1"},
	{"-DWIDTH=4L", "WIDTH to be 4"},
	{"-DLATER", "second of pair to be 4 bytes"},
	{"-DFURTHER", "tail to have no further member"},
	{"-DFURTHER", "gap to have no further member"},
	{"-DFURTHER", "inset to have no further member"},
	{"-DFURTHER", "variant to have no further member"},
	{"-DSWAPPED", "another order of the parameters of the kernel twice"},
	{"-DSWAPPED", "another order of the parameters of the kernel split"},
	{"-DSWAPPED", "another order of the parameters of the kernel listed"},
	{"-DFIRST=b -DSECOND=a", "another order of the parameters of the kernel named"},
}

func changeableSource(t *testing.T) string {
	t.Helper()
	source, err := os.ReadFile(testenv.Root("test", "kernels", "testdata", "cases", "changeable.cl"))
	if err != nil {
		t.Fatal(err)
	}
	p := tree{"a.cl": string(source)}.program(t, Options{})
	if len(p.Findings) > 0 {
		t.Fatal(p.Findings)
	}
	return p.Source + p.Checks
}

func TestChangesOnClang(t *testing.T) {
	source := changeableSource(t)
	const noDouble = "-Xclang -cl-ext=-cl_khr_fp64,-__opencl_c_fp64,-cl_khr_fp16 "
	for _, build := range slices.Concat(unchanged, changed, [][2]string{
		{"-cl-std=CL1.1 -Werror", ""},
		{"-cl-std=CL2.0 -Wall -Wextra -Wno-unused-parameter -Werror", ""},
		{"-cl-std=CL3.0 -target spir -Werror", ""},
		{"-target nvptx64-nvidia-nvcl -Werror", ""},
		{noDouble + "-Werror", ""},
		{noDouble + "-cl-std=CL3.0 -Werror", ""},
		{noDouble + "-DPLAIN=0.75", "PLAIN to be 0.5"},
		{"-w -cl-single-precision-constant -DPLAIN=0.75", "PLAIN to be 0.5"},
	}) {
		o := clang(t, Options{}, "", source, append(strings.Fields(build[0]), "-fsyntax-only")...)
		checkBuild(t, build, o.Code == 0, o.Stderr)
	}
}

func TestChangesOnDrivers(t *testing.T) {
	drivers := []testenv.Driver{testenv.PoCL, testenv.PoCL7, testenv.Intel, testenv.Oclgrind, testenv.Rusticl, testenv.Clover}
	onDrivers(t, drivers, func(build func(string, string) (*cl.Launcher, error)) {
		source := changeableSource(t)
		for _, b := range unchanged {
			_, err := build(source, b[0])
			checkBuild(t, b, err == nil, fmt.Sprint(err))
		}
		// A build is slow, so each has as many changes as a compiler reports before it gives up.
		for changes := range slices.Chunk(changed, 8) {
			var options []string
			for _, b := range changes {
				options = append(options, b[0])
			}
			_, err := build(source, strings.Join(options, " "))
			for _, b := range changes {
				checkBuild(t, b, err == nil, fmt.Sprint(err))
			}
		}
	})
}

// A macro that uses an enumerator is compared with its Go constant, so clbind must round each step as a compiler does.
func TestRandomFloatMacros(t *testing.T) {
	r := randomTypes{Rand: rand.New(rand.NewPCG(3, 4))}
	var expression func(depth int) string
	expression = func(depth int) string {
		if depth == 0 {
			return r.pick("SEVEN", "3", "16777217", "0.1f", "0.7f", "1e-3f", "1.1f", "M_PI_F", "0.3", "M_LN2")
		}
		return r.rarely(r.pick("(float)", "(double)", "-")) + "(" + expression(r.IntN(depth)) + r.pick(" + ", " - ", " * ", " / ") + expression(depth-1) + ")"
	}
	source := "enum { SEVEN = 7 };\n"
	for i := range 500 {
		source += fmt.Sprintf("#define M%d (SEVEN * 1.0f * %s)\n", i, expression(3))
	}
	p := tree{"a.cl": source}.program(t, Options{})
	if len(p.Macros) < 400 {
		t.Errorf("only %d macros have a constant", len(p.Macros))
	}
	clang(t, Options{}, "", p.Source+p.Checks, "-fsyntax-only", "-Werror").Exits(0)
	clang(t, Options{}, "", p.Source+p.Checks, "-fsyntax-only", "-Werror", "-cl-single-precision-constant").Exits(0)
}
