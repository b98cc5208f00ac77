package mock_test

import (
	"errors"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestDefaultDevice(t *testing.T) {
	d := newDriver(t)
	for _, c := range []struct {
		gpu            int64
		variable, want string
	}{{2, "", "Device B"}, {9, "", "Device A"}, {2, "ICE c", "Device C"}, {3, "device", "Device C"}} {
		d.set("gpu", c.gpu)
		t.Setenv("CLBIND_DEVICE", c.variable)
		gives(t, c.want)(must(cl.DefaultDevice()).Name())
	}
	t.Setenv("CLBIND_DEVICE", "acme")
	wantError(t, errorOf(cl.DefaultDevice()), cl.DEVICE_NOT_FOUND, `CLBIND_DEVICE is "acme"`, `"Device A" "Device B" "Device C"`)
	wantError(t, errorOf(cl.DefaultDevice()), cl.ErrNoDevice)

	t.Setenv("CLBIND_DEVICE", "")
	reply(d, cl.DEVICE_AVAILABLE, make([]byte, 4))
	wantError(t, errorOf(cl.DefaultDevice()), cl.DEVICE_NOT_FOUND, "there is no OpenCL device")
	wantError(t, errorOf(cl.DefaultDevice()), cl.ErrNoDevice)
	d.fail("clGetDeviceIDs", cl.OUT_OF_HOST_MEMORY)
	wantError(t, errorOf(cl.DefaultDevice()), cl.OUT_OF_HOST_MEMORY, "there is no OpenCL device")
}

func TestNoLibraryIsNoDevice(t *testing.T) {
	inChild(t, func() {
		_, err := cl.DefaultDevice()
		wantError(t, err, cl.ErrNoDevice, "cannot load OpenCL", "libabsent.so")
		gives(t, true)(errors.As(err, new(*cl.LoadError)), nil)
	}, "CLBIND_LIBRARY=libabsent.so")
}
