package model

import (
	"math"
	"testing"
)

func TestCTypesRoundTrip(t *testing.T) {
	for spelled, want := range map[string]string{
		"size_t []": "size_t[]", " const  char * [ ]": "const char*[]", "unsigned long long": "unsigned long long", "const cl_uint": "cl_uint",
		"cl_uchar[0x10]": "cl_uchar[16]", "void(*)(unsigned int n,void * *)": "void(*)(unsigned int n, void**)",
	} {
		got, err := ParseCType(spelled)
		if again, _ := ParseCType(got.String()); err != nil || got.String() != want || again.String() != want {
			t.Errorf("%q: got %q, %v; want %q", spelled, got, err, want)
		}
	}
	for _, bad := range []string{"", "const", "1x", "int x", "int[0]", "int[-1]", "int[2][2]", "int[", "void(*)(int", "void(*)(,)", "int*********", "é"} {
		if got, err := ParseCType(bad); err == nil {
			t.Errorf("%q was read as %s", bad, got)
		}
	}
}

func TestValuesHaveOneSpelling(t *testing.T) {
	for spelled, want := range map[string]Value{
		"4139": "0x102B", "0x102b": "0x102B", "-0x1E": "-30", "0xFFFFFFFFFFFFFFFF": Uint(math.MaxUint64), "2.50": "2.5", "2.": "2.0",
		"1e20": "1e+20", "+Inf": "+Inf", "NaN": "NaN", `"é\n"`: `"\u00e9\n"`,
	} {
		if got, err := ParseValue(spelled); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", spelled, got, err, want)
		}
	}
	for _, bad := range []string{"", "x", "18446744073709551616", `"a`, `"a"+f()+"b"`, "1e999"} {
		if got, err := ParseValue(bad); err == nil {
			t.Errorf("%q was read as %s", bad, got)
		}
	}
}

func TestHolds(t *testing.T) {
	typedef := func(name, base string) Type {
		return Type{Decl: Decl{Name: name}, Kind: Typedef, Underlying: CType{Base: base}}
	}
	types := Types(Index([]Type{typedef("u32", "uint32_t"), typedef("word", "intptr_t"), typedef("real", "float")}))
	for _, test := range []struct {
		family   string
		constant Constant
		want     bool
	}{
		{"u32", Constant{Value: "0xFFFFFFFF"}, true},
		{"u32", Constant{Value: "0x100000000"}, false},
		{"u32", Constant{Value: "-1"}, false},
		{"word", Constant{Value: "-1"}, true},
		{"word", Constant{Value: "0x100000000"}, false},
		{"word", Constant{Value: "0x100000000", Value32: "0x1"}, true},
		{"real", Constant{Value: "0x1"}, false},
		{ErrorFamily, Constant{Value: "-30"}, true},
		{ErrorFamily, Constant{Value: "0x80000000"}, false},
		{"int", Constant{Value: "0x1"}, false},
	} {
		if got := types.Holds(test.family, test.constant); got != test.want {
			t.Errorf("%s holds %s: %v", test.family, test.constant.Value, got)
		}
	}
}
