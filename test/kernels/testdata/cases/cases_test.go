package gpu

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

type (
	inQueue = cl.CommandQueue
	over    = cl.Launch
)

var (
	_ func(*Signatures, inQueue, over, int32) error                                                         = (*Signatures).Alone
	_ func(*Signatures, inQueue, over, int32, int32) error                                                  = (*Signatures).Paired
	_ func(*Signatures, inQueue, over, *cl.Buffer[float32], cl.Float4) error                                = (*Signatures).Line12
	_ func(*Signatures, inQueue, over, *cl.Buffer[[6]byte], *cl.Buffer[cl.Float4], cl.AnyBuffer) error      = (*Signatures).Rows
	_ func(*Signatures, inQueue, over, cl.AnyImage2D, cl.AnyImage2D, cl.Sampler, cl.Local[cl.Float4]) error = (*Signatures).Copy
	_ func(*Signatures, inQueue, over) error                                                                = (*Signatures).Nothing
)

func TestSignatures(t *testing.T) {
	equal(t, reflect.TypeFor[*Signatures]().NumMethod(), 6+len([]string{"Release", "Program", "NewKernel"}))
	check(must(BuildSignatures(context, cl.BuildConfig{})).Line12(queue, once, nil, cl.Float4{}))
}

func TestChangeable(t *testing.T) {
	for _, options := range []string{"-Werror", "-Werror -cl-fast-relaxed-math -cl-single-precision-constant", "-DALIKE -DWIDTH=4"} {
		check(must(BuildChangeable(context, cl.BuildConfig{Options: options})).Release())
	}
	for _, options := range []string{"-DFRACTIONS", "-DSCALE=3.0f", "-DFULL", "-DLATER", "-DFURTHER", "-DSWAPPED"} {
		if _, err := BuildChangeable(context, cl.BuildConfig{Options: options}); !strings.Contains(fmt.Sprint(err), "the Go code expects") {
			t.Errorf("with %s, the build gives %v", options, err)
		}
	}
}

// sized returns a buffer of one T, whose size must be the one that clang gives for spir64.
func sized[T any](t *testing.T, size uintptr) *cl.Buffer[T] {
	t.Helper()
	equal(t, reflect.TypeFor[T]().Size(), size)
	return bufferOf(*new(T))
}

// A build also has the device's compiler confirm each size and offset.
func TestLayouts(t *testing.T) {
	check(must(BuildLayouts(context, cl.BuildConfig{})).Take(queue, once,
		sized[WithFloat3](t, 48), sized[WithUchar3](t, 12), sized[WithDouble](t, 24), sized[WithDouble16](t, 384),
		sized[WithLong](t, 24), sized[WithOthers](t, 16), sized[Nested](t, 128), sized[Aligned](t, 32),
		sized[AlignedMember](t, 32), sized[PackedTight](t, 25), sized[PackedByTwo](t, 12)))
	check(must(BuildRefused(context, cl.BuildConfig{})).F(queue, once, sized[PackedByOperator](t, 5)))

	others := WithOthers{B: Fast, D: true}
	others.C.SetF(1)
	equal(t, fmt.Sprint(others), "{A:0 B:5 C:{I:1065353216 F:1} D:true}")
	packed := PackedTight{A: 1}
	packed.SetC(-3)
	packed.SetB(cl.Float4{2})
	equal(t, fmt.Sprint(packed), "{A:1 B:[2 0 0 0] C:-3}")
}
