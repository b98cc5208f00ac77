package cl

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// walk visits every byte of a box, and returns the offset after the furthest.
func walk(element uint, origin, region [3]uint, rowPitch, slicePitch uint) (end byteCount) {
	rowPitch = cmp.Or(rowPitch, element*region[0])
	slicePitch = cmp.Or(slicePitch, rowPitch*region[1])
	for z := range region[2] {
		for y := range region[1] {
			for x := range element * region[0] {
				end = max(end, byteCount((origin[2]+z)*slicePitch+(origin[1]+y)*rowPitch+origin[0]+x+1))
			}
		}
	}
	return end
}

func TestRectBytesAgainstAWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 20_000 {
		origin, region := [3]uint{}, [3]uint{1, 1, 1}
		originRank, regionRank := random.IntN(4), 1+random.IntN(3)
		for i := range originRank {
			origin[i] = random.UintN(5)
		}
		for i := range regionRank {
			region[i] = random.UintN(6)
		}
		rowPitch, slicePitch := random.UintN(2)*random.UintN(12), random.UintN(2)*random.UintN(80)
		got := rectBytes(Dim(origin[:originRank]...), Dim(region[:regionRank]...), rowPitch, slicePitch)
		if want := walk(1, origin, region, rowPitch, slicePitch); got != want {
			t.Fatalf("origin %v, region %v, pitches %d and %d: got %d, want %d", origin, region, rowPitch, slicePitch, got, want)
		}
	}
}

// A new image takes the padding after its last row and its last slice too.
func TestDescribedImageBytesAgainstAWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	rgba16 := &ImageFormat{0x10B5, 0x10D3}
	for range 2000 {
		width, height, depth, layers := 1+random.UintN(5), 1+random.UintN(5), 1+random.UintN(5), 1+random.UintN(5)
		rowPitch, slicePitch := random.UintN(2)*48, random.UintN(2)*300
		for kind, region := range map[uint32][3]uint{
			0x10F1: {width, height, 1},      // 2D
			0x10F2: {width, height, depth},  // 3D
			0x10F3: {width, height, layers}, // 2D array
			0x10F4: {width, 1, 1},           // 1D
			0x10F5: {width, 1, layers},      // 1D array
			0x10F6: {width, 1, 1},           // 1D buffer
		} {
			got := describedImageBytes(rgba16, kind, width, height, depth, layers, rowPitch, slicePitch)
			padded := [3]uint{cmp.Or(rowPitch, 8*width), region[1], region[2]}
			if hasSlices := kind == 0x10F2 || kind == 0x10F3 || kind == 0x10F5; hasSlices && slicePitch != 0 {
				padded[0], padded[1] = slicePitch, 1
			}
			if want := walk(1, [3]uint{}, padded, 0, 0); got != want {
				t.Fatalf("kind %#x, region %v, pitches %d and %d: got %d, want %d", kind, region, rowPitch, slicePitch, got, want)
			}
		}
	}
	if got := image2DBytes(nil, 1, 1, 0); got != 0 {
		t.Errorf("no format needs %d bytes", got)
	}
}

func TestHugeRectsSaturate(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	number := func() uint { return max(1, random.Uint()>>random.IntN(8*wordSize)) }
	exact := func(n uint) *big.Int { return new(big.Int).SetUint64(uint64(n)) }
	for range 20_000 {
		origin, region, steps := Dim(number(), number(), number()), Dim(number(), number(), number()), [3]uint{1, number(), number()}
		want := big.NewInt(1)
		for i, step := range steps {
			last := new(big.Int).Add(exact(origin.At(i)), exact(region.At(i)-1))
			want.Add(want, last.Mul(last, exact(step)))
		}
		if !want.IsUint64() {
			want.SetUint64(math.MaxUint64)
		}
		if got := rectBytes(origin, region, steps[1], steps[2]); uint64(got) != want.Uint64() {
			t.Fatalf("origin %v, region %v, steps %v: got %d, want %v", origin, region, steps, got, want)
		}
	}
}

func TestPixelSize(t *testing.T) {
	const r, rg, rgb, rgba, depth, sRGBA, abgr = 0x10B0, 0x10B2, 0x10B4, 0x10B5, 0x10BD, 0x10C1, 0x10C3
	const snorm8, unorm8, short565, int101010, sint16, half, float, int1010102 = 0x10D0, 0x10D2, 0x10D4, 0x10D6, 0x10D8, 0x10DD, 0x10DE, 0x10E0
	for format, want := range map[ImageFormat]uint{
		{r, snorm8}: 1, {rg, sint16}: 4, {rgba, half}: 8, {rgba, float}: 16, {depth, float}: 4, {sRGBA, unorm8}: 4, {abgr, snorm8}: 4,
		{rgb, short565}: 2, {rgb, int101010}: 4, {rgba, int1010102}: 4,
		{abgr + 1, float}: 4, {rgba, int1010102 + 1}: 1, {}: 1, // lower bounds
	} {
		if got := pixelSize(format); got != want {
			t.Errorf("%#x: got %d, want %d", format, got, want)
		}
	}
}

func TestHostMemoryMustBeLongEnough(t *testing.T) {
	for _, c := range []struct {
		length  int
		flags   MemFlags
		refused bool
	}{
		{8, MEM_USE_HOST_PTR, false},
		{7, MEM_USE_HOST_PTR, true},
		{7, MEM_COPY_HOST_PTR, true},
		{0, MEM_COPY_HOST_PTR, false}, // the driver refuses NULL
		{7, 0, false},
	} {
		made := testCall(t)
		if made.needHost(make([]byte, c.length), 1, c.flags, 8); isCode(made.err, INVALID_VALUE) != c.refused {
			t.Errorf("%+v: got %v", c, made.err)
		}
	}
}
