package gpu

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"

	"github.com/clbind/clbind/generated/cl"
)

func failsWith(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want an error with %q", err, phrase)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestVariant(t *testing.T) {
	equal(t, DefaultTunedParams(), TunedParams{Group: 64, Unroll: 4})
	program, values := must(BuildTunedFloat(context, cl.BuildConfig{})), bufferOf[float32](1, 2, 3)
	equal(t, program.Params(), DefaultTunedParams())
	check(program.Scale(queue, cl.Launch{Global: cl.Dim(64)}, values, 2, 2))
	equal(t, [3]float32(contents(values)), [3]float32{2, 4, 3})
}

func testGeneric[T float32 | float64](t *testing.T) {
	// Two work-items are a whole group only if GROUP has changed, and reach the tenth value only if UNROLL has.
	params, launch := TunedParams{Group: 2, Unroll: 5}, cl.Launch{Global: cl.Dim(2)}
	program := must(BuildTunedWith[T](context, params, cl.BuildConfig{Options: "-Werror"}))
	equal(t, program.Params(), params)
	values := bufferOf[T](1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)
	check(program.Scale(queue, launch, values, 0.1, 11))
	equal(t, [2]T(contents(values)[9:]), [2]T{0.1, 1})

	by := T(1)
	equal(t, testing.AllocsPerRun(20, func() { by++; check(program.Scale(queue, launch, values, by, 0)) }), 0)
	check(cl.Finish(queue))
	check(program.Release())
}

func TestGeneric(t *testing.T) {
	testGeneric[float32](t)
	testGeneric[float64](t)
	equal(t, must(BuildTuned[float32](context, cl.BuildConfig{})).Params(), DefaultTunedParams())
}

func TestCacheKeepsEachSetOfValues(t *testing.T) {
	config := cl.BuildConfig{CacheDir: t.TempDir()}
	for _, unroll := range []int{1, 2, 1, 2} {
		program, values := must(BuildTunedFloatWith(context, TunedParams{Group: 1, Unroll: unroll}, config)), bufferOf[float32](1, 1)
		check(program.Scale(queue, once, values, 2, 2))
		equal(t, contents(values)[1], float32(unroll))
	}
	wantBinaries(t, config.CacheDir, 2)
}

func TestValuesKeepTheirTypes(t *testing.T) {
	run := func(params NumbersParams) string {
		floats, ints := bufferOf[float64](0, 0), bufferOf(make([]int64, 7)...)
		check(must(BuildNumbersWith(context, params, cl.BuildConfig{})).ParamsKernel(queue, once, floats, ints, nil))
		return fmt.Sprint(contents(floats), contents(ints))
	}
	equal(t, run(DefaultNumbersParams()), "[0.10000000149011612 0.1] [1 4294967295 4 4 0 8 4848]")
	equal(t, run(NumbersParams{PSingle: -3, PDouble: math.Pi, PInt: math.MinInt32 + 1, PLong: -7, PWidth: 4, PCells: 3}),
		"[-3 3.141592653589793] [2147483647 4294967294 -7 8 1 16 4848]")
}

func TestValuesThatCannotBe(t *testing.T) {
	with := func(change func(*NumbersParams)) error {
		params := DefaultNumbersParams()
		change(&params)
		return errorOf(BuildNumbersWith(context, params, cl.BuildConfig{}))
	}
	failsWith(t, with(func(p *NumbersParams) { p.PCells = 4 }), "expects row to have 12 bytes", "--param")
	failsWith(t, with(func(p *NumbersParams) { p.PUint = -1 }), "P_UINT has the type uint, which cannot hold -1")
	failsWith(t, with(func(p *NumbersParams) { p.PSingle = 1e39 }), "P_SINGLE has the type float, which cannot hold 1e+39")
	equal(t, errors.Is(with(func(p *NumbersParams) { p.PDouble = math.NaN() }), cl.INVALID_VALUE), true)
	failsWith(t, errorOf(BuildTunedFloat(context, cl.BuildConfig{Options: "-D GROUP=32"})), "GROUP is a parameter")
}

func sumWith(config cl.BuildConfig) int32 {
	out := bufferOf[int32](0)
	check(must(BuildJoined(context, config)).Sum(queue, once, out))
	return contents(out)[0]
}

func TestJoinedFilesAndPreludes(t *testing.T) {
	equal(t, sumWith(cl.BuildConfig{}), 10)
	equal(t, sumWith(cl.BuildConfig{Prelude: "\uFEFF#define EXTRA() 5\r\n// it ends in \\"}), 15)
	equal(t, [3]int{JoinedBase, JoinedFirst, int(Fast)}, [3]int{10, 3, 1})
	equal(t, unsafe.Offsetof(Header{}.Length), 4)

	with := func(prelude string) error { return errorOf(BuildJoined(context, cl.BuildConfig{Prelude: prelude})) }
	failsWith(t, with("\n\n#define EXTRA() unknown"), "first.cl:4:")
	failsWith(t, with("\nwrong x;"), "BuildConfig.Prelude:2:")
	failsWith(t, with("#define COUNT short"), "expects struct header to have 8 bytes")
}

func TestPreludeThatIncludesIsNotCached(t *testing.T) {
	header := filepath.Join(t.TempDir(), "extra.h")
	config := cl.BuildConfig{Prelude: `#include "extra.h"`, Options: "-I " + filepath.Dir(header), CacheDir: t.TempDir()}
	for _, extra := range []int32{1, 2} {
		check(os.WriteFile(header, fmt.Appendf(nil, "#define EXTRA() %d\n", extra), 0o600))
		equal(t, sumWith(config), 10+extra)
	}
	wantBinaries(t, config.CacheDir, 0)
}
