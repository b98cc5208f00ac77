package cl

import (
	"slices"
	"testing"
	"unsafe"
)

type testHandle extensionHandle

func TestTypePredicates(t *testing.T) {
	type facts struct{ integral, floating, pointer, array bool }
	integral, floating, pointer, array := facts{integral: true}, facts{floating: true}, facts{pointer: true}, facts{array: true}
	for _, c := range []struct {
		typ   Type
		name  string
		facts facts
		elem  Type
	}{
		{TypeOf[int8](), "int8", integral, Type{}},
		{TypeOf[uint](), "uint", integral, Type{}},
		{TypeOf[bool](), "bool", integral, Type{}},
		{TypeOf[MemFlags](), "MemFlags", integral, Type{}},
		{TypeOf[Half](), "Half", floating, Type{}},
		{TypeOf[float32](), "float32", floating, Type{}},
		{TypeOf[Device](), "Device", pointer, Type{}},
		{TypeOf[testHandle](), "testHandle", pointer, Type{}},
		{TypeOf[unsafe.Pointer](), "unsafe.Pointer", pointer, Type{}},
		{TypeOf[*ImageFormat](), "*ImageFormat", pointer, Type{}},
		{TypeOf[[]Device](), "[]Device", array, TypeOf[Device]()},
		{TypeOf[[][]byte](), "[][]uint8", array, TypeOf[[]byte]()},
		{TypeOf[[4]Half](), "[4]Half", array, TypeOf[Half]()},
		{TypeOf[string](), "string", facts{}, Type{}},
		{TypeOf[Extents](), "Extents", facts{}, Type{}},
		{TypeOf[ProgramBuild](), "ProgramBuild", facts{}, Type{}},
		{Type{}, "<nil>", facts{}, Type{}},
	} {
		got := facts{c.typ.IsIntegral(), c.typ.IsFloating(), c.typ.IsPointer(), c.typ.IsArray()}
		if got != c.facts || c.typ.String() != c.name || c.typ.Elem() != c.elem {
			t.Errorf("%s: got %v, %+v, with elements %v", c.name, c.typ, got, c.typ.Elem())
		}
	}
	if TypeOf[Mem]() == TypeOf[Image]() || TypeOf[any]() == (Type{}) {
		t.Error("different types are equal")
	}
}

func TestQueryTable(t *testing.T) {
	device := Query{Name: "D", Owner: TypeOf[Device](), Type: TypeOf[string]()}
	image := Query{Name: "I", Owner: TypeOf[Image](), Type: TypeOf[uint]()}
	replace(t, &queryTable, []Query{device, image})

	Queries()[0].Name = "changed"
	if got := QueriesOf[Image](); !slices.Equal(got, []Query{image}) || len(QueriesOf[Mem]()) != 0 {
		t.Errorf("an image answers %v, and a buffer %v", got, QueriesOf[Mem]())
	}
	if got := Queries(); !slices.Equal(got, []Query{device, image}) {
		t.Errorf("callers changed the table to %v", got)
	}
	for _, owner := range []Owner{nil, Mem(1), new(Image)} {
		if _, err := image.Get(owner); err == nil {
			t.Errorf("%T answers an image's query", owner)
		}
	}
}

func TestTraitsOfOtherTypes(t *testing.T) {
	replace(t, &scalarTypes, []scalarType{{"cl_word", wordSize, Unsigned, TypeOf[uint](), 1}})
	if got, want := TraitsOf[Device](), (Traits[Device]{Size: wordSize}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	vector := TraitsOf[[4]float32]()
	if want := (Traits[[4]float32]{Size: 16}); vector != want {
		t.Errorf("got %+v, want %+v", vector, want)
	}
	if !panics(func() { vector.TwiddleIn([4]float32{}) }) || !panics(func() { vector.TwiddleOut(0) }) {
		t.Error("a vector has keys")
	}
}
