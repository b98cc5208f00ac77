package gpu

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestProgramsShareAType(t *testing.T) {
	bodies, halves := bufferOf(Body{Position: cl.Float3{1, 2, 3}}), bufferOf[cl.Half](0)
	check(must(BuildNames(context, cl.BuildConfig{})).ReleaseKernel(queue, once, bodies, 1, 1, 1, 1, 1, 1, 1, 1, 3, 8, 1))
	check(must(BuildBodyProgram(context, cl.BuildConfig{})).Move(queue, once, bodies, BodyProgramHalfStep, halves))
	equal(t, contents(bodies)[0].Position[0], 3)
	equal(t, contents(halves)[0].Float32(), 5)
}

func TestMacros(t *testing.T) {
	equal(t, fmt.Sprint(BodyProgramTile, BodyProgramHalfStep, 1/BodyProgramWhole, BodyProgramBelow), "4 0.5 0.5 -3")
	equal(t, uint64(BodyProgramAllBits), math.MaxUint64)
}

func TestOddNames(t *testing.T) {
	names, out := must(BuildNames(context, cl.BuildConfig{})), bufferOf(make([]int32, 6)...)
	check(names.NewKernelKernel(queue, once))
	check(names.ReadByteKernel(queue, once))
	odd := Odd{Inner: [2]OddInner{1: {X1: 7, String: 1}}, Amount: Some, Last: 9}
	odd.SetAll(8<<32 | 0x0300) // the low bytes lie in padding
	var overlay Overlay
	overlay.SetBytes([8]byte{2: 10})
	check(names.ProgramKernel(queue, once, Sphere{}, Plane, odd, overlay, out, cl.Local[byte](1)))
	equal(t, [6]int32(contents(out)), [6]int32{-2, 7, 1, 8, 9, 10})
	equal(t, odd.All(), 8<<32|0x0300)
	equal(t, overlay == Overlay{}, false)
	equal(t, ShapeSphere, 0)
}

func TestBuildErrors(t *testing.T) {
	cache := t.TempDir() // it holds a good binary, which no other options may get
	check(must(BuildBodyProgram(context, cl.BuildConfig{CacheDir: cache})).Release())
	wantBinaries(t, cache, 1)
	for options, want := range map[string]string{
		"-D BROKEN": "body.cl:13:", "-D BROKEN_HEADER": "shapes.h:17:", "-D REAL=int": "move", "-D SWAPPED": "body",
	} {
		program, err := BuildBodyProgram(context, cl.BuildConfig{Options: options, CacheDir: cache})
		if !errors.As(err, new(*cl.BuildError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a build error with %q", options, err, want)
		}
		equal(t, program.Move(queue, once, nil, 0, nil) != nil, true)
		check(program.Release())
	}
}
