package mock_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

type recordedReply struct {
	owner cl.Owner
	param uint32
	data  []byte
}

// replayH100 makes the mock answer as the recorded GPU did.
func replayH100(t *testing.T) (driver, []recordedReply) {
	d := newDriver(t)
	owners := map[string]cl.Owner{"platform": d.platform, "device": d.device}
	var replies []recordedReply
	for line := range strings.Lines(string(must(os.ReadFile("testdata/nvidia-h100-replies.tsv")))) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if owner, ok := owners[fields[0]]; ok {
			r := recordedReply{owner, uint32(must(strconv.ParseUint(fields[1], 0, 32))), must(hex.DecodeString(fields[3]))}
			reply(d, r.param, r.data)
			replies = append(replies, r)
		}
	}
	return d, replies
}

func TestH100Values(t *testing.T) {
	d, _ := replayH100(t)
	gives(t, "NVIDIA CUDA")(d.platform.Name())
	gives(t, "OpenCL 3.0 CUDA 13.0.100")(d.platform.Version())
	gives(t, "NVIDIA H100 80GB HBM3")(d.device.Name())
	gives(t, "580.178.04")(d.device.DriverVersion())
	gives(t, cl.DEVICE_TYPE_GPU)(d.device.Type())
	gives(t, uint32(132))(d.device.MaxComputeUnits())
	gives(t, uint64(85_017_493_504))(d.device.GlobalMemSize())
	gives(t, []uint{1024, 1024, 64})(d.device.MaxWorkItemSizes())
	gives(t, true)(d.device.ImageSupport())
	gives(t, false)(d.device.HostUnifiedMemory())
	gives(t, cl.DevicePCIBusInfoKHR{PCIDevice: 6})(cl.GetInfo(d.device, cl.DEVICE_PCI_BUS_INFO_KHR))
	gives(t, [16]byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})(cl.GetInfo(d.device, cl.DEVICE_UUID_KHR))
	gives(t, 24)(len(must(d.device.ExtensionsWithVersion())), nil)
}

func TestH100Oddities(t *testing.T) {
	d, _ := replayH100(t)
	gives(t, cl.DeviceDeviceEnqueueCapabilities(0))(cl.GetInfo(d.device, cl.DEVICE_DEVICE_ENQUEUE_CAPABILITIES))

	wantSizeError(t, errorOf(cl.GetInfo(d.device, cl.DEVICE_OPENCL_C_NUMERIC_VERSION_KHR)),
		"CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR", cl.SizeError{Got: 14, Want: 4, Rule: cl.SizeExactly})
	gives(t, []byte("OpenCL C 1.2 \x00"))(cl.GetInfoRaw(d.device, cl.DEVICE_OPENCL_C_NUMERIC_VERSION_KHR))

	gives(t, "")(d.device.BuiltInKernels())
	gives(t, []cl.NameVersion(nil))(cl.GetInfo(d.device, cl.DEVICE_ILS_WITH_VERSION))
	gives(t, []cl.NameVersion(nil))(cl.GetInfo(d.device, cl.DEVICE_BUILT_IN_KERNELS_WITH_VERSION))

	const (
		copyEngines cl.Param[cl.Device, uint32] = 0x4007
		pciSlot     cl.Param[cl.Device, uint32] = 0x4009
	)
	gives(t, uint32(3))(cl.GetInfo(d.device, copyEngines))
	gives(t, uint32(6))(cl.GetInfo(d.device, pciSlot))

	gives(t, true)(d.device.HasExtension("cl_khr_fp64"))
	gives(t, false)(d.device.HasExtension("cl_khr_integer_dot_product"))
	wantError(t, errorOf(cl.GetInfo(d.device, cl.DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR)), cl.INVALID_VALUE)
}

func TestH100EveryReply(t *testing.T) {
	d, replies := replayH100(t)
	table := append(cl.QueriesOf[cl.Platform](), cl.QueriesOf[cl.Device]()...)
	var empty, unnamed int
	var misfits []string
	for _, r := range replies {
		raw, err := cl.GetInfoRaw(d.device, r.param)
		if r.owner == d.platform {
			raw, err = cl.GetInfoRaw(d.platform, r.param)
		}
		if err != nil || !bytes.Equal(raw, r.data) {
			t.Errorf("the raw reply to %#x is %x, %v; want %x", r.param, raw, err, r.data)
		}
		if len(r.data) == 0 {
			empty++
		}
		if !slices.ContainsFunc(table, func(q cl.Query) bool { return q.Value == r.param }) {
			unnamed++
		}
		for _, query := range table {
			if query.Value != r.param {
				continue
			}
			var misfit *cl.SizeError
			if _, err := query.Get(r.owner); errors.As(err, &misfit) {
				misfits = append(misfits, query.Name)
			} else if err != nil {
				t.Error(err)
			}
		}
	}
	gives(t, []string{"CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR"})(misfits, nil)
	// Later headers may name more of them.
	if empty != 5 || unnamed == 0 || unnamed > 6 {
		t.Errorf("%d replies are empty and %d have no name; want 5, and 1 to 6", empty, unnamed)
	}
}
