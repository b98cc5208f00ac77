package cl

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestExtentsForms(t *testing.T) {
	listed, err := ExtentsOf([]int64{4, 5, 6})
	if err != nil {
		t.Fatal(err)
	}
	cases := []struct {
		extents Extents
		data    []uint
		linear  uint
		text    string
	}{
		{Extents{}, nil, 0, "()"},
		{Dim(0), []uint{0}, 0, "(0)"},
		{Dim(7), []uint{7}, 7, "(7)"},
		{Dim(7, 0), []uint{7, 0}, 0, "(7, 0)"},
		{Dim(7, 1), []uint{7, 1}, 7, "(7, 1)"},
		{Dim[uint16](1024, 768), []uint{1024, 768}, 1024 * 768, "(1024, 768)"},
		{listed, []uint{4, 5, 6}, 120, "(4, 5, 6)"},
		{FillExtents(2, 9), []uint{9, 9}, 81, "(9, 9)"},
		{FillExtents(3, 2), []uint{2, 2, 2}, 8, "(2, 2, 2)"},
	}
	for i, c := range cases {
		e := c.extents
		linear, err := e.Linear()
		if e.Size() != len(c.data) || !slices.Equal(e.Data(), c.data) || linear != c.linear || err != nil || fmt.Sprint(e) != c.text {
			t.Errorf("%s: got %v, size %d, data %v, linear %d, %v", c.text, e, e.Size(), e.Data(), linear, err)
		}
		for dimension, want := range c.data {
			if got := e.At(dimension); got != want {
				t.Errorf("%v.At(%d) = %d", e, dimension, got)
			}
		}
		for j, other := range cases {
			if equal := e == Dim(other.data...); equal != (i == j) {
				t.Errorf("%v == %v is %t", e, other.data, equal)
			}
		}
	}
}

func TestExtentsAreValues(t *testing.T) {
	list := []uint{1, 2}
	e := Dim(list...)
	list[0], e.Data()[1] = 8, 8
	if changed := e.With(1, 5); changed != Dim(1, 5) || e != Dim(1, 2) {
		t.Errorf("got %v from %v", changed, e)
	}
}

func TestExtentsRefuseBadInput(t *testing.T) {
	bad := [][]int64{{1, 2, 3, 4}, {-1}, {1, 2, math.MinInt64}}
	if wordSize == 4 {
		bad = append(bad, []int64{1 << 32})
	}
	for _, sizes := range bad {
		if e, err := ExtentsOf(sizes); err == nil || e != (Extents{}) || !panics(func() { Dim(sizes...) }) {
			t.Errorf("%v: got %v, %v, or no panic from Dim", sizes, e, err)
		}
	}
	for name, misuse := range map[string]func(){
		"At past the rank":   func() { Dim(1, 2).At(2) },
		"At below 0":         func() { Dim(1).At(-1) },
		"With past the rank": func() { Dim(1).With(1, 1) },
		"fill of 4":          func() { FillExtents(4, 1) },
		"fill of -1":         func() { FillExtents(-1, 1) },
	} {
		if !panics(misuse) {
			t.Errorf("%s does not panic", name)
		}
	}
}

func TestLinearIsExactOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	lists := [][]uint{{math.MaxUint, 1}, {math.MaxUint, 2}, {math.MaxUint, math.MaxUint, 0}, {math.MaxUint/2 + 1, 2, 1}}
	for range 10_000 {
		sizes := make([]uint, 1+random.IntN(3))
		for i := range sizes {
			sizes[i] = random.Uint() >> random.IntN(8*wordSize)
		}
		lists = append(lists, sizes)
	}
	for _, sizes := range lists {
		want := big.NewInt(1)
		for _, size := range sizes {
			want.Mul(want, new(big.Int).SetUint64(uint64(size)))
		}
		got, err := Dim(sizes...).Linear()
		if fits := want.BitLen() <= 8*wordSize; fits != (err == nil) || fits && uint64(got) != want.Uint64() {
			t.Fatalf("%v: got %d, %v; the product is %v", sizes, got, err, want)
		}
	}
}

func TestExtentsAsArguments(t *testing.T) {
	for name, c := range map[string]struct {
		pass func(*call)
		want []uint // nil for NULL
		code Error
	}{
		"no origin":      {pass: func(c *call) { c.origin(Extents{}) }, want: []uint{0, 0, 0}},
		"short origin":   {pass: func(c *call) { c.origin(Dim(4)) }, want: []uint{4, 0, 0}},
		"short region":   {pass: func(c *call) { c.region(Dim(4, 5)) }, want: []uint{4, 5, 1}},
		"no region":      {pass: func(c *call) { c.region(Extents{}) }, code: INVALID_VALUE},
		"no local size":  {pass: func(c *call) { c.optionalSizes("local", Extents{}, 2) }},
		"local size":     {pass: func(c *call) { c.optionalSizes("local", Dim(4, 5), 2) }, want: []uint{4, 5}},
		"different rank": {pass: func(c *call) { c.optionalSizes("local", Dim(4), 2) }, code: INVALID_WORK_DIMENSION},
	} {
		t.Run(name, func(t *testing.T) {
			made := testCall(t)
			if c.pass(made); c.code != 0 {
				wantCode(t, made.err, c.code)
			} else if got := lastList[uint](made, max(len(c.want), 1)); made.err != nil || !slices.Equal(got, c.want) {
				t.Errorf("got %v, %v; want %v", got, made.err, c.want)
			}
		})
	}
}

func TestRoundUp(t *testing.T) {
	for _, c := range [][3]Extents{
		{Dim(1000, 64, 1), Dim(64, 64, 4), Dim(1024, 64, 4)},
		{Dim(0, 5), Dim(8, 0), Dim(0, 5)},
		{Dim(5, 5), Dim(4), Dim(8, 5)},
		{Dim(5), Dim(4, 4), Dim(8)},
		{Dim(5), {}, Dim(5)},
		{{}, Dim(4), {}},
		{Dim[uint](math.MaxUint - 1), Dim(3), Dim[uint](math.MaxUint)},
	} {
		if got := c[0].RoundUp(c[1]); got != c[2] {
			t.Errorf("%v rounded up to %v is %v, want %v", c[0], c[1], got, c[2])
		}
	}
	if !panics(func() { Dim[uint](math.MaxUint).RoundUp(Dim(2)) }) {
		t.Error("an overflow gives a size")
	}
}

func TestExtentsJSON(t *testing.T) {
	all := []Extents{{}, Dim(0), Dim(1024, 768), Dim[uint](1, 2, math.MaxUint)}
	text, err := json.Marshal(all)
	if want := fmt.Sprintf("[[],[0],[1024,768],[1,2,%d]]", uint(math.MaxUint)); err != nil || string(text) != want {
		t.Errorf("got %s, %v; want %s", text, err, want)
	}
	for text, want := range map[string][]Extents{string(text): all, "[null, { }, [ 1 ,\r\n\t2 ]]": {{}, {}, Dim(1, 2)}} {
		var got []Extents
		if err := json.Unmarshal([]byte(text), &got); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"[1,2,3,4]", "[-1]", "[1.5]", `["1"]`, "[[1]]", "[null]", "[18446744073709551616]", "7", `"[1]"`, `{"x":1}`} {
		got := Dim(9)
		if err := json.Unmarshal([]byte(text), &got); err == nil || got != Dim(9) {
			t.Errorf("%s: got %v, %v; want an error and no change", text, got, err)
		}
	}
}
