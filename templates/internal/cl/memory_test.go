package cl

import (
	"math"
	"slices"
	"testing"
	"unsafe"
)

func TestBytesAndViewShareMemory(t *testing.T) {
	numbers := []uint32{1, 0x02020202, 3, 4}
	data := Bytes(numbers[1:3])
	if len(data) != 8 || cap(data) != 8 || data[0] != 2 {
		t.Fatalf("got %v with room for %d", data, cap(data))
	}
	View[ImageFormat](data)[0].ImageChannelDataType = 9
	if want := []uint32{1, 0x02020202, 9, 4}; !slices.Equal(numbers, want) {
		t.Errorf("got %v, want %v", numbers, want)
	}
	if view := View[uint32](data[:4]); len(view) != 1 || cap(view) != 1 {
		t.Errorf("got %v with room for %d", view, cap(view))
	}
	if len(Bytes[float32](nil)) != 0 || len(View[float64](nil)) != 0 || len(View[uint32](data[1:1])) != 0 {
		t.Error("nothing became something")
	}
}

func TestBytesAndViewRefuse(t *testing.T) {
	data := Bytes(make([]uint64, 4))
	for name, misuse := range map[string]func(){
		"strings":         func() { Bytes([]string{""}) },
		"slices":          func() { Bytes([][]byte{}) },
		"nested pointers": func() { Bytes([]struct{ A [2]struct{ P *int } }{}) },
		"interfaces":      func() { View[any](data) },
		"empty elements":  func() { View[struct{}](data) },
		"part of one":     func() { View[uint32](data[:6]) },
		"misaligned":      func() { View[uint32](data[1:5]) },
	} {
		if !panics(misuse) {
			t.Errorf("%s: no panic", name)
		}
	}
}

func wantCopied[T any](t *testing.T, value T, want []byte) {
	t.Helper()
	c := testCall(t)
	copied := copyValue(c, value, anyValue)
	if got := foreignList[byte](copied.address, copied.size); c.err != nil || !slices.Equal(got, want) {
		t.Errorf("%T: got %v, %v; want %v", value, got, c.err, want)
	}
}

func wantRefused[T any](t *testing.T, value T) {
	t.Helper()
	c := testCall(t)
	copyValue(c, value, anyValue)
	wantCode(t, c.err, INVALID_VALUE)
}

func TestValuesAreCopiedAsCHasThem(t *testing.T) {
	wantCopied(t, float32(1.5), Bytes([]float32{1.5}))
	wantCopied(t, Mem(7), Bytes([]uintptr{7}))
	wantCopied(t, [2]int16{1, -1}, Bytes([]int16{1, -1}))
	wantCopied(t, []ImageFormat{{1, 2}, {3, 4}}, Bytes([]uint32{1, 2, 3, 4}))
	wantCopied(t, testHandle{Pointer: 7, Platform: 8}, Bytes([]uintptr{7}))
	if got := copyValue(testCall(t), LocalMem(64), anyValue); got != (cValue{size: 64}) {
		t.Errorf("local memory is %+v", got)
	}
	wantCopied(t, true, Bytes([]uint32{1}))
	wantCopied[any](t, int16(-2), Bytes([]int16{-2}))
	if got := copyValue(testCall(t), true, specializationConstant); got.size != 1 {
		t.Errorf("a bool constant has %d bytes", got.size)
	}
	wantRefused[any](t, nil)
	wantRefused(t, [2]int{})
	wantRefused(t, struct{ hidden unsafe.Pointer }{})
	wantRefused(t, 1)
	wantRefused(t, []uint{1})
	wantRefused(t, "text")
	wantRefused(t, new(int32))
	wantRefused(t, Dim(1))
}

func TestHandlesInASliceArePassedWithoutTheirPlatforms(t *testing.T) {
	c := testCall(t)
	copied := copyValue(c, []testHandle{{7, 8}, {9, 8}}, anyValue)
	if got := foreignList[uintptr](copied.address, copied.size/wordSize); c.err == nil && !slices.Equal(got, []uintptr{7, 9}) {
		t.Errorf("C gets %v; want [7 9], or an error", got)
	}
}

func TestViewAt(t *testing.T) {
	memory := []int32{1, 2, 3}
	ViewAt[int32](unsafe.Pointer(&memory[1]), 2)[1] = 9
	if !slices.Equal(memory, []int32{1, 2, 9}) {
		t.Errorf("got %v", memory)
	}
	if !panics(func() { ViewAt[string](unsafe.Pointer(&memory[0]), 0) }) {
		t.Error("strings were allowed")
	}
}

func TestMakeAligned(t *testing.T) {
	for _, n := range []int{1, 3, 100, 5000} {
		made := MakeAligned[[3]uint16](n)
		if len(made) != n || cap(made) != n || uintptr(unsafe.Pointer(&made[0]))%4096 != 0 || made[n-1] != [3]uint16{} {
			t.Errorf("got %d elements with room for %d at %p, want %d", len(made), cap(made), made, n)
		}
	}
	if made := MakeAligned[int64](0); len(made) != 0 {
		t.Errorf("got %v", made)
	}
	for name, misuse := range map[string]func(){
		"negative": func() { MakeAligned[byte](-1) },
		"wrapping": func() { MakeAligned[int64](math.MaxInt/4 + 1) },
		"pointers": func() { MakeAligned[*int](1) },
	} {
		if !panics(misuse) {
			t.Errorf("%s: no panic", name)
		}
	}
}
