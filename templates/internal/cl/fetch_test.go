//go:build !clbind_static && (linux || darwin) && (amd64 || arm64)

package cl

import (
	"errors"
	"slices"
	"testing"

	"github.com/ebitengine/purego"
)

// The second attempt must reach C as the first did, with nothing left over in a
// packed word. The host adds ask's own arguments, so only the others are packed here.
func TestAskRewinds(t *testing.T) {
	var arrived []uintptr
	entry := purego.NewCallback(func(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o uintptr) uintptr {
		arrived = []uintptr{a, b, c, d, e, f, g, h, i, j, k, l, m, n, o}
		return 0
	})
	apple := convention{packsStack: true}
	signatures := slices.DeleteFunc(mixedSignatures(), func(s signature) bool { return len(s) > 12 })
	for n, want := range clangWords(t, "arm64-apple-macos", signatures) {
		c := testCall(t)
		c.address = entry
		signatures[n].addTo(&c.args, apple)
		count, halfFree := c.args.count, c.args.halfFree
		if halfFree {
			c.args.words[count-1] |= 0xFFFF << 32 // an earlier attempt's room
		}
		for _, room := range []uint{0, 40} {
			if _, err := ask(c, room, nil); err != nil {
				t.Fatal(err)
			}
			if want := slices.Concat(want, []uintptr{uintptr(room), 0}); !slices.Equal(arrived[:len(want)], want) {
				t.Fatalf("widths %v:\ngot  %x\nwant %x", signatures[n], arrived, want)
			}
			if c.args.count != count || c.args.halfFree != halfFree || c.used != 0 {
				t.Fatalf("widths %v: left with %+v and %d words of scratch", signatures[n], c.args, c.used)
			}
		}
	}
}

func TestFetchFollowsAGrowingReply(t *testing.T) {
	for growths, want := range map[int]string{1: "xx", 2: "xxx", 1000: ""} {
		reply := []byte("x")
		answerWith(t, false, func(param uint32, buffer []byte) (uint, Error) {
			if buffer != nil && len(reply) <= growths {
				reply = append(reply, 'x')
			}
			return conforming(reply)(param, buffer)
		})
		if got, err := get[string](); got != want || (err != nil) != (want == "") {
			t.Errorf("%d growths: got %q, %v; want %q", growths, got, err, want)
		}
	}
}

func TestFetchRefusesACountThatOverflows(t *testing.T) {
	answerWith(t, false, func(uint32, []byte) (uint, Error) { return 1 << 61, 0 })
	c := requestStandIn(1, 7)
	defer c.end()
	var (
		err  error
		size *SizeError
	)
	if panics(func() { _, err = fetchList[uint64, uint](c) }) || !errors.As(err, &size) {
		t.Errorf("got a panic or %v, want a SizeError", err)
	}
}

func TestImageBytesAgainstAWalk(t *testing.T) {
	for kind, want := range map[uint32]byteCount{
		0x10F1:                       walk(4, [3]uint{}, [3]uint{3, 5, 1}, 16, 100),
		_CL_MEM_OBJECT_IMAGE1D_ARRAY: walk(4, [3]uint{}, [3]uint{3, 1, 5}, 16, 100),
	} {
		replies := map[uint32][]byte{uint32(_CL_IMAGE_ELEMENT_SIZE): Bytes([]uint{4}), uint32(_CL_MEM_TYPE): Bytes([]uint32{kind})}
		answerWith(t, false, func(param uint32, buffer []byte) (uint, Error) { return conforming(replies[param])(param, buffer) })
		if got := imageBytes(1, Dim(3, 5), 16, 100); got != want {
			t.Errorf("kind %#x: got %d, want %d", kind, got, want)
		}
	}
}
