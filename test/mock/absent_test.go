package mock_test

import (
	"errors"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestLibraryWithOnly12(t *testing.T) {
	inChild(t, func() {
		d := newDriver(t, "ONLY_1_2")
		wantError(t, errorOf(cl.CreateCommandQueueWithProperties(d.context, d.device, nil)),
			errors.ErrUnsupported, "clCreateCommandQueueWithProperties")
		wantError(t, errorOf(cl.SVMAlloc(d.context, 0, 8, 0)), errors.ErrUnsupported, "clSVMAlloc")
		wantError(t, cl.SVMFree(d.context, nil), errors.ErrUnsupported, "clSVMFree")
		wantError(t, errorOf(cl.Pipe(d.buffer()).PacketSize()), errors.ErrUnsupported, "clGetPipeInfo")

		// The package itself would like a 3.0 function here, to drop the callback.
		notified := 0
		context := must(cl.CreateContext(nil, []cl.Device{d.device}, func(string, []byte) { notified++ }))
		succeed(t, cl.Flush(must(cl.CreateCommandQueue(context, d.device, 0))))
		if notified != 1 {
			t.Errorf("the context's callback ran %d times, want once", notified)
		}
	})
}

func TestOneFunctionIsAbsent(t *testing.T) {
	// A loader exports the function all the same, and would jump to address 0.
	for _, variant := range []string{"WITHOUT_FLUSH", "LOADER"} {
		t.Run(variant, func(t *testing.T) {
			inChild(t, func() {
				d := newDriver(t, variant)
				for range 2 {
					wantError(t, cl.Flush(d.queue), errors.ErrUnsupported, "clFlush")
					succeed(t, cl.Finish(d.queue))
				}
				d.wantVariable("clFlush", 0)
				d.wantVariable("clFinish", 2)
			})
		})
	}
}

func TestExtensionFunctionOfEachPlatform(t *testing.T) {
	d := newDriver(t)
	var contexts []cl.Context
	for _, platform := range must(cl.Platforms()) {
		contexts = append(contexts, must(cl.CreateContext(nil, must(platform.Devices(cl.DEVICE_TYPE_ALL)), nil)))
	}
	atOnce(func() {
		wantError(t, cl.TerminateContextKHR(contexts[2]), errors.ErrUnsupported, "clTerminateContextKHR")
		for _, i := range []int{0, 1, 1} {
			if err := cl.TerminateContextKHR(contexts[i]); err != nil {
				t.Error(err)
			}
		}
	})
	d.wantVariable("terminatedOnFirst", 32)
	d.wantVariable("terminatedOnSecond", 64)

	succeed(t, cl.TerminateContextKHR(contexts[0]))
	d.set("clGetExtensionFunctionAddressForPlatform", 0)
	succeed(t, cl.TerminateContextKHR(contexts[0]))
	d.wantVariable("clGetExtensionFunctionAddressForPlatform", 0)
}

func TestExtensionFunctionWithNoPlatform(t *testing.T) {
	d := newDriver(t)
	wantError(t, cl.ReleaseSemaphoreKHR(cl.SemaphoreKHR{}), cl.INVALID_PLATFORM, "clReleaseSemaphoreKHR")
	d.fail("clGetContextInfo", cl.INVALID_CONTEXT)
	wantError(t, cl.TerminateContextKHR(d.context), cl.INVALID_CONTEXT, "clTerminateContextKHR")
	d.wantVariable("clGetExtensionFunctionAddressForPlatform", 0)
}
