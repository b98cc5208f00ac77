package compiler_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

const halves = 1 << 16

// roundingInputs has every half, every tie between two, the doubles and floats
// next to both, the extremes, and seeded numbers.
func roundingInputs() []float64 {
	var inputs []float64
	around := func(d float64) {
		f := float32(d)
		inputs = append(inputs, d, math.Nextafter(d, 0), math.Nextafter(d, 2*d),
			float64(math.Nextafter32(f, 0)), float64(math.Nextafter32(f, 2*f)))
	}
	for h := range halves {
		d := cl.Half(h).Float64()
		if math.IsNaN(d) || math.IsInf(d, 0) {
			inputs = append(inputs, d)
			continue
		}
		exponent := max(h>>10&0x1F, 1)
		around(d)
		around(d + math.Copysign(math.Ldexp(1, exponent-26), d))
	}
	for _, d := range []float64{1 << 16, math.MaxFloat32, math.MaxFloat64, math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64} {
		around(d)
		around(-d)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		inputs = append(inputs, math.Float64frombits(random.Uint64()), float64(math.Float32frombits(random.Uint32())),
			math.Ldexp(random.Float64()*2-1, random.IntN(46)-28))
	}
	return inputs
}

func TestHalfAgreesWithC(t *testing.T) {
	t.Parallel()
	program := compile(t, "gcc", "c", readFile(t, filepath.Join("testdata", "half.c")), includeFlag(testenv.PinnedHeaders(t)))
	inputs := roundingInputs()
	out := []byte(filter(t, string(cl.Bytes(inputs)), program))

	for i := range halves {
		h, want := cl.Half(i), binary.NativeEndian.Uint32(out[4*i:])
		if got := math.Float32bits(h.Float32()); got != want {
			t.Fatalf("half %#04x is float %#08x, and in C %#08x", i, got, want)
		}
		if back := cl.NewHalf(h.Float64()); back != h && !math.IsNaN(h.Float64()) {
			t.Fatalf("half %#04x comes back as %#04x", i, uint16(back))
		}
	}
	out = out[4*halves:]
	for _, d := range inputs {
		for _, mode := range []cl.HalfRoundingMode{cl.HALF_RTE, cl.HALF_RTZ, cl.HALF_RTP, cl.HALF_RTN} {
			for _, input := range []float64{d, float64(float32(d))} {
				if got, want := uint16(cl.RoundHalf(input, mode)), binary.NativeEndian.Uint16(out); got != want {
					t.Fatalf("%x (from %x) in mode %d is half %#04x, and in C %#04x", input, d, mode, got, want)
				}
				out = out[2:]
			}
		}
		if cl.NewHalf(d) != cl.RoundHalf(d, cl.HALF_RTE) {
			t.Fatalf("NewHalf(%x) does not round to nearest", d)
		}
	}
	t.Logf("rounded %d numbers", len(inputs))
}
