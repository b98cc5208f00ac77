package compiler_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

// runC runs a C program of testdata, built with the pinned headers.
func runC(t *testing.T, name, stdin string) string {
	t.Helper()
	program := compile(t, "gcc", "c", readFile(t, filepath.Join("testdata", name)), includeFlag(testenv.PinnedHeaders(t)))
	return filter(t, stdin, program)
}

func limits[T cl.Scalar]() string {
	traits := cl.TraitsOf[T]()
	return fmt.Sprintf("%s %d %x %x\n", traits.Name, traits.Size, cl.Bytes([]T{traits.Lowest}), cl.Bytes([]T{traits.Max}))
}

func TestTraitsAgreeWithC(t *testing.T) {
	got := limits[int8]() + limits[uint8]() + limits[int16]() + limits[uint16]() + limits[int32]() + limits[uint32]() +
		limits[int64]() + limits[uint64]() + limits[cl.Half]() + limits[float32]() + limits[float64]()
	if want := runC(t, "limits.c", ""); got != want {
		t.Errorf("Go has\n%s\nand C has\n%s", got, want)
	}
}

func TestVersionAgreesWithC(t *testing.T) {
	var input, got strings.Builder
	random := rand.New(rand.NewPCG(3, 4))
	number := func() uint32 { return random.Uint32() >> random.IntN(33) }
	for range 5000 {
		a, b, c := number(), number(), number()
		fmt.Fprintln(&input, a, b, c)
		fmt.Fprintln(&got, uint32(cl.MakeVersion(a, b, c)), cl.Version(a).Major(), cl.Version(a).Minor(), cl.Version(a).Patch())
	}
	inputs, wants := strings.Split(input.String(), "\n"), strings.Split(runC(t, "version.c", input.String()), "\n")
	for i, line := range strings.Split(got.String(), "\n") {
		if line != wants[i] {
			t.Fatalf("%s gives %s, and in C %s", inputs[i], line, wants[i])
		}
	}
}

func TestTwiddling(t *testing.T) {
	twiddles[int8, uint8](t, cl.Signed, cmp.Compare)
	twiddles[int16, uint16](t, cl.Signed, cmp.Compare)
	twiddles[int32, uint32](t, cl.Signed, cmp.Compare)
	twiddles[int64, uint64](t, cl.Signed, cmp.Compare)
	twiddles[uint8, uint8](t, cl.Unsigned, cmp.Compare)
	twiddles[uint16, uint16](t, cl.Unsigned, cmp.Compare)
	twiddles[uint32, uint32](t, cl.Unsigned, cmp.Compare)
	twiddles[uint64, uint64](t, cl.Unsigned, cmp.Compare)
	twiddles[cl.Half, uint16](t, cl.FloatingPoint, func(a, b cl.Half) int { return floatOrder(a.Float64(), b.Float64()) })
	twiddles[float32, uint32](t, cl.FloatingPoint, func(a, b float32) int { return floatOrder(float64(a), float64(b)) })
	twiddles[float64, uint64](t, cl.FloatingPoint, floatOrder)
	twiddles[cl.Error, uint32](t, cl.Signed, cmp.Compare)
}

// floatOrder puts -0 before +0, and NaNs at the end that their sign gives. Two
// NaNs of one sign have no order, and give 0.
func floatOrder(a, b float64) int {
	sign := func(f float64) float64 { return math.Copysign(1, f) }
	beyond := func(f float64) float64 {
		if math.IsNaN(f) {
			return sign(f)
		}
		return 0
	}
	return cmp.Or(cmp.Compare(beyond(a), beyond(b)), cmp.Compare(a, b), cmp.Compare(sign(a), sign(b)))
}

func twiddles[T cl.Scalar, Bits uint8 | uint16 | uint32 | uint64](t *testing.T, category cl.Category, order func(a, b T) int) {
	t.Run(cl.TypeOf[T]().String(), func(t *testing.T) {
		traits, allOnes := cl.TraitsOf[T](), ^Bits(0)
		if !traits.Primitive || traits.Category != category || traits.Bits != cl.TypeOf[Bits]() {
			t.Fatalf("got %+v", traits)
		}
		fromBits := func(bits Bits) T { return cl.View[T](cl.Bytes([]Bits{bits}))[0] }
		if low, high := traits.TwiddleIn(fromBits(Bits(traits.LowestKey))), traits.TwiddleIn(fromBits(Bits(traits.MaxKey))); low != 0 || high != uint64(allOnes) {
			t.Errorf("LowestKey and MaxKey twiddle to %#x and %#x", low, high)
		}
		if max(traits.LowestKey, traits.MaxKey) > uint64(allOnes) {
			t.Errorf("the keys %#x and %#x are wider than the type", traits.LowestKey, traits.MaxKey)
		}

		random := rand.New(rand.NewPCG(5, 6))
		edges := []T{0, 1, traits.Max, traits.Lowest, fromBits(1), fromBits(allOnes), fromBits(allOnes >> 1), fromBits(allOnes>>1 + 1)}
		for i := range 1 << 16 {
			bits := Bits(random.Uint64()<<16) | Bits(i) // every value, for the narrow types
			a := fromBits(bits)
			if back := traits.TwiddleOut(traits.TwiddleIn(a)); cl.View[Bits](cl.Bytes([]T{back}))[0] != bits {
				t.Fatalf("the bits %#x come back as %v", bits, back)
			}
			for _, pair := range [][2]T{{a, fromBits(bits + 1)}, {a, fromBits(Bits(random.Uint64()))}, {a, edges[i%8]}, {edges[i/8%8], edges[i%8]}} {
				x, y := traits.TwiddleIn(pair[0]), traits.TwiddleIn(pair[1])
				if want := order(pair[0], pair[1]); want != 0 && cmp.Compare(x, y) != want || x > uint64(allOnes) {
					t.Fatalf("%v have the keys %#x and %#x", pair, x, y)
				}
			}
		}
	})
}
