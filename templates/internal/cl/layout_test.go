package cl

import (
	"reflect"
	"testing"
)

func wantPortability[T any](t *testing.T, want *layoutFault) {
	t.Helper()
	if got := checkLayout(reflect.TypeFor[T](), onEveryTarget); !reflect.DeepEqual(got, want) {
		t.Errorf("%v: got %+v, want %+v", reflect.TypeFor[T](), got, want)
	}
}

func TestLayoutOnEveryTarget(t *testing.T) {
	type vector [4]float32 // a named array of this package
	type short struct {
		Big   float64
		Small int16
	}
	wantPortability[[3]float64](t, nil)
	wantPortability[struct {
		Tag   int8
		Count int32
		Big   int64
	}](t, nil)
	wantPortability[struct {
		A int32
		_ [4]byte
		B int64
		V vector
	}](t, nil)

	wantPortability[struct {
		A int8
		B [2]uint64
	}](t, &layoutFault{lacksPaddingBefore, ".B", 7, nil})
	wantPortability[struct {
		A int64
		V vector
	}](t, &layoutFault{lacksPaddingBefore, ".V", 8, nil})
	wantPortability[struct {
		A int32
		_ [0]int64
		B int32
	}](t, &layoutFault{lacksPaddingBefore, "._", 4, nil})
	wantPortability[short](t, &layoutFault{lacksFinalPadding, "", 6, nil})
	wantPortability[struct{ List [2]short }](t, &layoutFault{lacksFinalPadding, ".List", 6, nil})
	wantPortability[struct {
		A int64
		_ struct{}
	}](t, &layoutFault{lacksFinalPadding, "", 7, nil})
	wantPortability[uint](t, &layoutFault{wordSized, "", 0, nil})
	wantPortability[struct{ In struct{ Buffer Mem } }](t, &layoutFault{wordSized, ".In.Buffer", 0, nil})
	wantPortability[struct{ Name string }](t, &layoutFault{notPlain, ".Name", 0, nil})
}
