package gpu

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func refused(t *testing.T, err, code error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !errors.Is(err, code) || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want %v with %q", err, code, phrase)
		}
	}
}

// This test launches nothing, so Clover can run it.
func TestBuild(t *testing.T) {
	config := cl.BuildConfig{CacheDir: t.TempDir()}
	for range 2 {
		check(must(must(BuildBuiltins(context, config)).NewKernel("step")).Release())
	}
}

func TestKernelWithTheNameOfABuiltIn(t *testing.T) {
	all, out := must(BuildBuiltins(context, cl.BuildConfig{})), bufferOf[float32](5)
	check(all.Step(queue, once, out))
	equal(t, contents(out)[0], 1)
	check(all.Mix(queue, once, out))
	equal(t, contents(out)[0], 2)
	_, err := all.NewKernel("no such")
	refused(t, err, cl.INVALID_KERNEL_NAME, `"no such"`)

	config := cl.BuildConfig{Options: "-D PLAIN -Werror", CacheDir: t.TempDir()}
	for range 2 {
		refused(t, must(BuildBuiltins(context, config)).Mix(queue, once, out), errors.ErrUnsupported, `no kernel "mix"`, "a condition")
	}
}

func newImage(context cl.Context, flags cl.MemFlags, imageType cl.MemObjectType) cl.Image {
	format := cl.ImageFormat{ImageChannelOrder: cl.RGBA, ImageChannelDataType: cl.FLOAT}
	desc := map[cl.MemObjectType]cl.ImageDesc{
		cl.MEM_OBJECT_IMAGE1D_ARRAY: {ImageArraySize: 2},
		cl.MEM_OBJECT_IMAGE2D:       {ImageHeight: 2},
		cl.MEM_OBJECT_IMAGE2D_ARRAY: {ImageHeight: 2, ImageArraySize: 2},
		cl.MEM_OBJECT_IMAGE3D:       {ImageHeight: 2, ImageDepth: 2},
	}[imageType]
	desc.ImageType, desc.ImageWidth = imageType, 2
	if imageType == cl.MEM_OBJECT_IMAGE1D_BUFFER {
		desc.Buffer = must(cl.CreateBuffer(context, flags, 32, nil))
	}
	return cl.Image(must(cl.CreateImage(context, flags, &format, &desc, nil)))
}

func TestHandlesMustSuitTheirParameters(t *testing.T) {
	const flat, deep = cl.MEM_OBJECT_IMAGE2D, cl.MEM_OBJECT_IMAGE3D
	p, out := must(BuildImages(context, cl.BuildConfig{})), bufferOf(cl.Float4{})
	other := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	picture, volume := newImage(context, cl.MEM_READ_WRITE, flat), newImage(context, cl.MEM_READ_ONLY, deep)
	samplerOf := func(context cl.Context) cl.Sampler {
		return must(cl.CreateSampler(context, false, cl.ADDRESS_CLAMP, cl.FILTER_NEAREST))
	}
	how, foreign := samplerOf(context), must(cl.CreateBuffer(other, 0, 16, nil))

	refused(t, p.First(queue, once, cl.Image(out.Mem()), out), cl.INVALID_MEM_OBJECT, `parameter "in"`, "is a buffer", "takes a 2D image")
	refused(t, p.First(queue, once, volume, out), cl.INVALID_MEM_OBJECT, `parameter "in"`, "is a 3D image")
	refused(t, p.First(queue, once, newImage(other, 0, flat), out), cl.INVALID_MEM_OBJECT, `parameter "in"`, "another context")
	refused(t, p.First(queue, once, newImage(context, cl.MEM_WRITE_ONLY, flat), out), cl.INVALID_ARG_VALUE, `parameter "in"`, "MEM_WRITE_ONLY")
	refused(t, p.Paint(queue, once, newImage(context, cl.MEM_READ_ONLY, flat)), cl.INVALID_ARG_VALUE, `parameter "to"`, "MEM_READ_ONLY")
	refused(t, p.Deep(queue, once, picture, how, out.Mem()), cl.INVALID_MEM_OBJECT, `parameter "in"`, "takes a 3D image")
	refused(t, p.Deep(queue, once, volume, samplerOf(other), out.Mem()), cl.INVALID_SAMPLER, `parameter "how"`)
	refused(t, p.Deep(queue, once, volume, cl.Sampler(volume), out.Mem()), cl.INVALID_SAMPLER, `parameter "how"`)
	refused(t, p.Deep(queue, once, volume, how, cl.Mem(picture)), cl.INVALID_MEM_OBJECT, `parameter "out"`, "takes a buffer")
	refused(t, p.Deep(queue, once, volume, how, foreign), cl.INVALID_MEM_OBJECT, `parameter "out"`, "another context")

	check(p.Deep(queue, once, volume, how, out.Mem()))
	check(p.Paint(queue, once, picture))
	check(p.First(queue, once, picture, out))
	equal(t, contents(out)[0], cl.Float4{1, 1, 1, 1})
}

func TestEachKindOfImageSuitsOnlyItsOwnType(t *testing.T) {
	p := must(BuildImages(context, cl.BuildConfig{}))
	methods := map[cl.MemObjectType]func(cl.CommandQueue, cl.Launch, cl.Image) error{
		cl.MEM_OBJECT_IMAGE1D: p.Line, cl.MEM_OBJECT_IMAGE1D_ARRAY: p.Lines, cl.MEM_OBJECT_IMAGE1D_BUFFER: p.Texels,
		cl.MEM_OBJECT_IMAGE2D: p.Paint, cl.MEM_OBJECT_IMAGE2D_ARRAY: p.Planes,
	}
	for given := range methods {
		image := newImage(context, cl.MEM_READ_WRITE, given)
		for taken, method := range methods {
			// With no work-items, only the arguments are set.
			if err := method(queue, cl.Launch{Global: cl.Dim(0)}, image); (err == nil) != (given == taken) {
				t.Errorf("%v as %v: %v", given, taken, err)
			}
		}
	}
}

func TestCacheNeverHidesAChangedFile(t *testing.T) {
	dir, cache, out := t.TempDir(), t.TempDir(), bufferOf[int32](0)
	header := filepath.Join(dir, "gain.h")
	gainWith := func(options string) int32 {
		check(must(BuildTuned(context, cl.BuildConfig{CacheDir: cache, Options: options})).Amplify(queue, once, out))
		return contents(out)[0]
	}
	for _, options := range []string{"-DTUNED -I " + dir, "-DGIVEN -include " + header} {
		for _, gain := range []int32{2, 3} {
			check(os.WriteFile(header, fmt.Appendf(nil, "constant int gain = %d;\n", gain), 0o600))
			if _, err := BuildTuned(context, cl.BuildConfig{Options: options}); err != nil && strings.Contains(options, "-include") {
				t.Logf("the driver does not take -include: %v", err)
				break
			}
			equal(t, gainWith(options), gain)
		}
	}
	equal(t, len(must(os.ReadDir(cache))), 0)

	// An #include in a branch that is not taken does not keep a program out of the cache.
	equal(t, gainWith(""), 1)
	wantBinaries(t, cache, 1)
}
