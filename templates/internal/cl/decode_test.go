//go:build !clbind_static && (linux || darwin) && (amd64 || arm64)

package cl

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"
)

// replyTypes leave out []string, whose reply is addresses that the decoder must follow.
var replyTypes = []Type{
	TypeOf[string](), TypeOf[bool](), TypeOf[uint32](), TypeOf[uint64](), TypeOf[int64](), TypeOf[float64](),
	TypeOf[Device](), TypeOf[Extents](), TypeOf[ImageFormat](), TypeOf[[16]byte](), TypeOf[testHandle](),
	TypeOf[[]byte](), TypeOf[[]uint32](), TypeOf[[]ImageFormat](), TypeOf[[]testHandle](),
}

func cSize(typ Type) int {
	if typ == TypeOf[testHandle]() {
		return int(wordSize)
	}
	return int(typ.Reflect().Size())
}

// expected decodes a reply with no help from the runtime. It is nil if the size does not fit.
func expected(typ Type, reply []byte) any {
	decoded := func(target any) bool {
		n, err := binary.Decode(reply, binary.NativeEndian, target)
		return err == nil && n == len(reply)
	}
	narrow, words := new(int32), make([]uint64, len(reply)/8)
	switch value := reflect.New(typ.Reflect()); {
	case len(reply) == 0 && (typ == TypeOf[Device]() || typ == TypeOf[testHandle]()),
		typ.kind() == reflect.Slice && len(reply) < cSize(typ.Elem()) && bytes.Count(reply, []byte{0}) == len(reply):
		return value.Elem().Interface()
	case typ == TypeOf[string]():
		text, _, _ := bytes.Cut(reply, []byte{0})
		return string(text)
	case typ == TypeOf[bool]():
		if decoded(narrow) {
			return *narrow != 0
		}
	case typ == TypeOf[int64]() && decoded(narrow):
		return int64(*narrow)
	case typ == TypeOf[uint64]() && decoded(narrow):
		return uint64(uint32(*narrow))
	case typ == TypeOf[Device]() && decoded(words) && len(words) == 1:
		return Device(words[0])
	case typ == TypeOf[testHandle]() && decoded(words) && len(words) == 1:
		return testHandle{Pointer: uintptr(words[0])}
	case typ == TypeOf[Extents]():
		if decoded(words) && len(words) == 3 {
			return Dim(words...)
		}
	case typ == TypeOf[[]testHandle]() && decoded(words):
		var handles []testHandle
		for _, word := range words {
			handles = append(handles, testHandle{Pointer: uintptr(word)})
		}
		return handles
	default:
		if typ.kind() == reflect.Slice {
			value.Elem().Grow(len(reply) / int(typ.Elem().Reflect().Size()))
			value.Elem().SetLen(len(reply) / int(typ.Elem().Reflect().Size()))
		}
		if decoded(value.Interface()) {
			return value.Elem().Interface()
		}
	}
	return nil
}

func getAs(typ Type) (any, error) {
	return Query{Value: 7, Owner: TypeOf[Context](), Type: typ}.Get(Context(1))
}

// sameValue compares two values, and treats all NaNs as equal.
func sameValue(a, b any) bool {
	x, isFloat := a.(float64)
	y, _ := b.(float64)
	return reflect.DeepEqual(a, b) || isFloat && math.IsNaN(x) && math.IsNaN(y)
}

// misbehaving answers each call in turn with a size and a status from a script,
// and conforms once that is used up. It never writes past the buffer.
func misbehaving(reply, script []byte) infoFunction {
	return func(param uint32, buffer []byte) (uint, Error) {
		if len(script) < 2 {
			return conforming(reply)(param, buffer)
		}
		// The script has no sizes between these and the limit, as those would only test the allocator.
		sizes := []uint{0, uint(len(reply)), uint(len(buffer)), uint(len(buffer)) + 1, guessedSize, scratchSize + 1, maxReply + 1, 1 << 63, 1<<64 - 1}
		size := uint(script[0]) - uint(len(sizes))
		if int(script[0]) < len(sizes) {
			size = sizes[script[0]]
		}
		status := []Error{0, 0, INVALID_VALUE, -9999}[script[1]%4]
		script = script[2:]
		copy(buffer, reply)
		return size, status
	}
}

func FuzzDecode(f *testing.F) {
	for _, reply := range [][]byte{
		nil, {0}, []byte("AB"), []byte("AB\x00\x00"), {0xFE, 0xFF, 0xFF, 0xFF}, []byte("12345678"), []byte("0123456789abcdef"),
		Bytes([]uint{1, 2, 3}), bytes.Repeat([]byte{0xA5}, 8), bytes.Repeat([]byte("x"), 2*guessedSize),
	} {
		f.Add(reply, []byte{}, false)
		f.Add(reply, []byte{}, true)
	}
	for size := range byte(14) {
		f.Add([]byte("ABCD"), []byte{size, 0}, true)
		f.Add([]byte("ABCD"), []byte{1, 2, size, 0, size, 0}, false)
		f.Add([]byte("ABCDEFGH"), []byte{1, 0, size, 0, 3, 0, size, 3}, false)
	}
	f.Fuzz(func(t *testing.T, reply, script []byte, quiet bool) {
		conforms := len(script) < 2
		for _, typ := range replyTypes {
			answerWith(t, quiet, misbehaving(reply, script))
			got, err := getAs(typ)
			var (
				failed *CallError
				size   *SizeError
			)
			if err != nil && (!errors.As(err, &failed) || failed.Query != "0x7") {
				t.Fatalf("%v: the error %v does not name the query", typ, err)
			}
			if !conforms {
				continue
			}
			if want := expected(typ, reply); !sameValue(got, want) {
				t.Fatalf("%v: got %v, %v; want %v", typ, got, err, want)
			} else if want == nil && (!errors.As(err, &size) || size.Got != uint64(len(reply))) {
				t.Fatalf("%v: got %v, want a SizeError for %d bytes", typ, err, len(reply))
			}
		}
		answerWith(t, quiet, misbehaving(reply, script))
		raw, err := GetInfoRaw(Context(1), 7)
		// Past the reply there may be zeros, but nothing from an earlier call.
		if !bytes.HasPrefix(reply, bytes.TrimRight(raw, "\x00")) || conforms && (err != nil || !bytes.Equal(raw, reply)) {
			t.Fatalf("got the raw bytes %x, %v", raw, err)
		}
	})
}

func TestTextHoldsNothingFromAnEarlierReply(t *testing.T) {
	for _, quiet := range []bool{false, true} {
		answerWith(t, quiet, conforming([]byte("an earlier reply")))
		if _, err := get[string](); err != nil {
			t.Fatal(err)
		}
		// This driver counts a NUL, and does not write it.
		answerWith(t, quiet, func(_ uint32, buffer []byte) (uint, Error) {
			copy(buffer, "AB")
			return 3, 0
		})
		if got, err := get[string](); got != "AB" || err != nil {
			t.Errorf("quiet %t: got %q, %v", quiet, got, err)
		}
	}
}

func TestListOfStrings(t *testing.T) {
	c := testCall(t)
	answerWith(t, false, conforming(Bytes([]uintptr{c.cString("a"), 0, c.cString("bc")})))
	if got, err := get[[]string](); err != nil || !slices.Equal(got, []string{"a", "", "bc"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTextIsNotFollowedAsPointers(t *testing.T) {
	if wordSize != 8 {
		t.Skip("a 32-bit address can look like text")
	}
	answerWith(t, false, conforming([]byte("cl_khr_fp16 etc\x00")))
	if got, err := get[[]string](); err == nil {
		t.Errorf("got %q", got)
	}
}

func TestBytesThatADriverCountsButDoesNotWriteAreZero(t *testing.T) {
	answerWith(t, false, func(_ uint32, buffer []byte) (uint, Error) {
		copy(buffer, Bytes([]uint32{7}))
		return 8, 0
	})
	if got, err := get[uint64](); got != 7 || err != nil {
		t.Errorf("got %#x, %v", got, err)
	}
}

func TestTypesWithGoPointersAreNeverRead(t *testing.T) {
	answerWith(t, false, func(uint32, []byte) (uint, Error) {
		t.Error("the driver was asked")
		return 0, INVALID_VALUE
	})
	for _, typ := range []Type{
		TypeOf[*int](), TypeOf[any](), TypeOf[[2]string](), TypeOf[struct{ S []byte }](), TypeOf[struct{}](),
		TypeOf[[]bool](), TypeOf[[]Extents](), TypeOf[[][]byte](), TypeOf[[]struct{}](),
	} {
		if got, err := getAs(typ); err == nil {
			t.Errorf("%v: got %v", typ, got)
		}
	}
}
