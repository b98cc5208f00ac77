package cl

import (
	"math"
	"slices"
	"testing"
)

func wantFlat[T Integral](t *testing.T, list []Property, want ...T) {
	t.Helper()
	// What an earlier call left in the scratch memory must not pass for the terminator.
	c := testCall(t)
	for i := range c.scratch {
		c.scratch[i] = math.MaxUint64
	}
	passProperties[T](c, list)
	if got := lastList[T](c, max(len(want), 1)); c.err != nil || c.args.count != 1 || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, c.err, want)
	}
}

func TestPropertiesAreFlattenedAndTerminated(t *testing.T) {
	const query Param[CommandQueue, MemFlags] = 0x1093
	wantFlat[uint64](t, nil)
	wantFlat[uint64](t, []Property{Prop(query, MemFlags(1<<40)), Prop(2, Device(0))}, 0x1093, 1<<40, 2, 0, 0)
	wantFlat[int](t, []Property{PropList(7, []int{2, 6}, 0), PropList(8, []Device{}, -1)}, 7, 2, 6, 0, 8, -1, 0)
	// On a 32-bit target a handle may have its top bit set, and the list is signed.
	wantFlat[int32](t, []Property{Prop(1, uint32(1<<31)), Prop(2, -1)}, 1, math.MinInt32, 2, -1, 0)

	long := slices.Repeat([]uint64{5}, scratchSize)
	wantFlat(t, []Property{PropList(5, long, 5)}, append(long, 5, 5, 0)...)
}

func TestPropertiesThatCWouldMisreadAreRefused(t *testing.T) {
	for name, property := range map[string]Property{
		"zero value":     {},
		"key 0":          Prop(0, 1),
		"wide value":     Prop(1, uint64(1<<32)),
		"wide negative":  Prop(1, int64(math.MinInt32-1)),
		"wide list item": PropList(1, []uint64{1, 1 << 40}, 0),
	} {
		t.Run(name, func(t *testing.T) {
			c := testCall(t)
			passProperties[int32](c, []Property{Prop(1, 1), property})
			wantCode(t, c.err, INVALID_VALUE)
		})
	}
}
