package cl

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestFormatEnum(t *testing.T) {
	names := []named{{0, "ZERO"}, {0x10, "SIXTEEN"}, {negative - 2, "MINUS_TWO"}}
	for _, c := range [][2]string{
		{formatEnum(uint32(0), names), "ZERO"},
		{formatEnum(uint8(16), names), "SIXTEEN"},
		{formatEnum(int32(-2), names), "MINUS_TWO"},
		{formatEnum(int32(-31), names), "-0x1f"},
		{formatEnum(uint32(math.MaxUint32-1), names), "0xfffffffe"},
		{formatEnum(uint64(math.MaxUint64), names), "0xffffffffffffffff"},
		{formatEnum(0, nil), "0x0"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

var testBits = []named{{1, "A"}, {2, "B"}, {2, "B_AGAIN"}, {6, "BC"}, {8, "D"}, {0xFF, "ALL"}, {1 << 63, "TOP"}}

func TestFormatBits(t *testing.T) {
	for value, want := range map[uint64]string{
		0: "0", 2: "B", 3: "A|B", 4: "0x4", 6: "BC", 7: "A|B|0x4", 0xFF: "ALL", 0x130: "0x130", 1<<63 | 8: "D|TOP",
	} {
		if got := formatBits(value, testBits); got != want {
			t.Errorf("%#x: got %q, want %q", value, got, want)
		}
	}
	if got := formatBits(0, []named{{0, "NONE"}}); got != "NONE" {
		t.Errorf("got %q, want NONE", got)
	}
}

func TestFormatBitsShowsEachBitOnce(t *testing.T) {
	values := map[string]uint64{}
	for _, n := range testBits {
		values[n.name] = n.value
	}
	random := rand.New(rand.NewPCG(2, 2))
	for range 5000 {
		value := random.Uint64() >> random.IntN(64)
		text, sum := formatBits(value, testBits), uint64(0)
		for part := range strings.SplitSeq(text, "|") {
			number, _ := strconv.ParseUint(part, 0, 64)
			sum += number + values[part]
		}
		if sum != value {
			t.Fatalf("%#x prints as %s", value, text)
		}
	}
}

func TestScalarsPrint(t *testing.T) {
	got := fmt.Sprintln(Bool(0), Bool(1), Bool(1<<31), MakeVersion(3, 10, 4095), NewHalf(-1.5), NewHalf(1e9), Half(0x7E00), FloatingPoint, Category(9))
	if want := "false true true 3.10.4095 -1.5 +Inf NaN floating point 0x9\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
