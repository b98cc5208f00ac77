package mock_test

import (
	"bytes"
	"math"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/clbind/clbind/generated/cl"
)

// withQuirks runs a test once for each set of the driver's variables.
func withQuirks(t *testing.T, sets []string, test func(*testing.T, driver)) {
	for _, quirks := range sets {
		t.Run(quirks, func(t *testing.T) {
			d := newDriver(t)
			d.enable(quirks)
			test(t, d)
		})
	}
}

// wantText checks a device's string and a program's, which are read in different ways.
func wantText(t *testing.T, d driver, data, want string) {
	t.Helper()
	reply(d, cl.DEVICE_NAME, data)
	gives(t, want)(d.device.Name())
	reply(d, cl.PROGRAM_BUILD_LOG, data)
	gives(t, want)(cl.ProgramBuild{Program: d.program(), Device: d.device}.Log())
}

func TestStrings(t *testing.T) {
	withQuirks(t, []string{"plain", "exact", "truncates", "readGivesNoSize"}, func(t *testing.T, d driver) {
		long := strings.Repeat("0123456789abcde\n", 1<<16)
		// The long ones come first, to leave bytes behind in any buffer that is used again.
		for _, test := range []struct{ data, want string }{
			{long + "\x00", long}, {long[:7168], long[:7168]}, {long[:7169], long[:7169]}, {long[:8192], long[:8192]},
			{"AB", "AB"}, {"AB\x00", "AB"}, {"AB\x00\x00\x00", "AB"}, {"", ""}, {"\x00", ""},
		} {
			wantText(t, d, test.data, test.want)
		}
	})
}

func TestExtensionList(t *testing.T) {
	d := newDriver(t)
	list := "cl_khr_fp16  cl_khr_int64_base_atomics " + strings.Repeat("cl_vendor_filler  ", 275) + "cl_last_1  "
	if len(list) != 5000 {
		t.Fatalf("the list has %d bytes", len(list))
	}
	reply(d, cl.DEVICE_EXTENSIONS, list+"\x00")
	reply(d, cl.PLATFORM_EXTENSIONS, list+"\x00")
	gives(t, list)(d.device.Extensions())
	for name, want := range map[string]bool{
		"cl_khr_fp16": true, "cl_khr_int64_base_atomics": true, "cl_last_1": true,
		"cl_khr_fp1": false, "khr_fp16": false, "cl_khr_int64": false, "": false,
	} {
		gives(t, want)(d.device.HasExtension(name))
		gives(t, want)(d.platform.HasExtension(name))
	}
}

func TestFixedSizeNeedsNoProbe(t *testing.T) {
	withQuirks(t, []string{"probeFails", "probeSaysZero", "probeFails readGivesNoSize"}, func(t *testing.T, d driver) {
		reply(d, cl.DEVICE_MAX_COMPUTE_UNITS, "\x84\x00\x00\x01")
		gives(t, uint32(0x01000084))(d.device.MaxComputeUnits())
		reply(d, cl.DEVICE_AVAILABLE, "\x00\x01\x00\x00")
		gives(t, true)(d.device.Available())
		reply(d, cl.PROFILING_COMMAND_END, "\x01\x02\x03\x04\x05\x06\x07\x88")
		gives(t, uint64(0x8807060504030201))(cl.Profiling(1).CommandEnd())
		reply(d, cl.DEVICE_PCI_BUS_INFO_KHR, cl.Bytes([]uint32{1, 2, 3, 4}))
		gives(t, cl.DevicePCIBusInfoKHR{PCIDomain: 1, PCIBus: 2, PCIDevice: 3, PCIFunction: 4})(cl.GetInfo(d.device, cl.DEVICE_PCI_BUS_INFO_KHR))
		d.wantVariable("probes", 0)
	})
}

func TestRawReplyWithBrokenProbe(t *testing.T) {
	withQuirks(t, []string{"probeFails", "probeSaysZero"}, func(t *testing.T, d driver) {
		reply(d, cl.DEVICE_MAX_COMPUTE_UNITS, "\x84\x00\x00\x01")
		gives(t, []byte{0x84, 0, 0, 1})(cl.GetInfoRaw(d.device, cl.DEVICE_MAX_COMPUTE_UNITS))
	})
}

func TestFourBytesAreWidened(t *testing.T) {
	withQuirks(t, []string{"plain", "exact", "readGivesNoSize"}, func(t *testing.T, d driver) {
		reply(d, cl.DEVICE_GLOBAL_MEM_SIZE, "\xfe\xff\xff\xff")
		gives(t, uint64(0xFFFFFFFE))(d.device.GlobalMemSize())
		gives(t, int64(-2))(cl.GetInfo(d.device, cl.Param[cl.Device, int64](cl.DEVICE_GLOBAL_MEM_SIZE)))
		reply(d, cl.PROFILING_COMMAND_END, "\x01\x02\x03\x84")
		gives(t, uint64(0x84030201))(cl.Profiling(1).CommandEnd())

		// Half of a float is no float.
		_, err := cl.GetInfo(d.device, cl.Param[cl.Device, float64](cl.DEVICE_GLOBAL_MEM_SIZE))
		if d.get("readGivesNoSize") == 0 {
			wantSizeError(t, err, "CL_DEVICE_GLOBAL_MEM_SIZE", cl.SizeError{Got: 4, Want: 8, Rule: cl.SizeExactly})
		}
	})
}

func wantMisfit[O cl.Owner, T any](d driver, owner O, param cl.Param[O, T], name string, want cl.SizeError) {
	d.t.Helper()
	data := bytes.Repeat([]byte{7}, int(want.Got))
	reply(d, param, data)
	value, err := cl.GetInfo(owner, param)
	wantSizeError(d.t, err, name, want)
	gives(d.t, *new(T))(value, nil)
	if raw, err := cl.GetInfoRaw(owner, param); err != nil || !bytes.Equal(raw, data) {
		d.t.Errorf("the raw %s is %x, %v; want %x", name, raw, err, data)
	}
}

func TestSizesThatDoNotFit(t *testing.T) {
	withQuirks(t, []string{"plain", "exact", "truncates", "overruns"}, func(_ *testing.T, d driver) {
		exactly := func(got, want uint64) cl.SizeError { return cl.SizeError{Got: got, Want: want, Rule: cl.SizeExactly} }
		for _, size := range []uint64{1, 2, 3, 5, 8, 14, 64} {
			wantMisfit(d, d.device, cl.DEVICE_MAX_COMPUTE_UNITS, "CL_DEVICE_MAX_COMPUTE_UNITS", exactly(size, 4))
			wantMisfit(d, d.device, cl.DEVICE_AVAILABLE, "CL_DEVICE_AVAILABLE", exactly(size, 4))
		}
		for _, size := range []uint64{2, 7, 9, 16} {
			wantMisfit(d, cl.Profiling(1), cl.PROFILING_COMMAND_END, "CL_PROFILING_COMMAND_END", exactly(size, 8))
		}
		for _, size := range []uint64{4, 12, 20} {
			wantMisfit(d, d.device, cl.DEVICE_PCI_BUS_INFO_KHR, "CL_DEVICE_PCI_BUS_INFO_KHR", exactly(size, 16))
			wantMisfit(d, d.device, cl.DEVICE_UUID_KHR, "CL_DEVICE_UUID", exactly(size, 16))
		}
		wantMisfit(d, d.device, cl.DEVICE_EXTENSIONS_WITH_VERSION, "CL_DEVICE_EXTENSIONS_WITH_VERSION",
			cl.SizeError{Got: 70, Want: 68, Rule: cl.SizeMultipleOf})
	})
}

func TestEmptyReplyToANumber(t *testing.T) {
	d := newDriver(t)
	wantMisfit(d, d.device, cl.DEVICE_MAX_COMPUTE_UNITS, "CL_DEVICE_MAX_COMPUTE_UNITS", cl.SizeError{Want: 4, Rule: cl.SizeExactly})
}

func TestAbsurdSizes(t *testing.T) {
	d := newDriver(t)
	program := d.program()
	reply(d, cl.DEVICE_NAME, "AB\x00")
	reply(d, cl.DEVICE_VENDOR_ID, "ABCD")
	reply(d, cl.PROGRAM_IL, "ABCD")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for size, text := range map[int64]string{math.MaxUint32: "4294967295", 1 << 40: "1099511627776", -1: "18446744073709551615"} {
		d.set("claim", size)
		wantError(t, errorOf(d.device.Name()), nil, "CL_DEVICE_NAME", text, "at most")
		wantError(t, errorOf(d.device.VendorID()), nil, "CL_DEVICE_VENDOR_ID", text, "exactly 4")
		wantError(t, errorOf(cl.GetInfo(program, cl.PROGRAM_IL)), nil, "CL_PROGRAM_IL", text, "at most")
		wantError(t, errorOf(cl.GetInfoRaw(d.device, cl.DEVICE_NAME)), nil, "CL_DEVICE_NAME", text)
	}
	d.set("claim", 0)
	reply(d, cl.PROGRAM_BINARY_SIZES, cl.Bytes([]uint{5, math.MaxUint, 7}))
	wantError(t, errorOf(program.Binaries()), nil, "CL_PROGRAM_BINARIES", "at most")
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; spent > 4<<20 {
		t.Errorf("the queries allocated %d bytes", spent)
	}
}

func TestReplyThatGrows(t *testing.T) {
	withQuirks(t, []string{"plain", "truncates"}, func(t *testing.T, d driver) {
		log := strings.Repeat("warning\n", 100)
		build := cl.ProgramBuild{Program: d.program(), Device: d.device}
		reply(d, cl.PROGRAM_BUILD_LOG, log)
		d.set("growth", 10)
		for _, hidden := range []int64{10, 20} {
			d.set("hidden", hidden)
			gives(t, log)(build.Log())
		}
		// One that never settles is an error, and not a cut log or an endless loop.
		d.set("hidden", 700)
		wantError(t, errorOf(build.Log()), nil, "CL_PROGRAM_BUILD_LOG")
	})
}

func TestBinaries(t *testing.T) {
	d := newDriver(t)
	program := d.program()
	reply(d, cl.PROGRAM_BINARY_SIZES, cl.Bytes([]uint{5, 0, 7}))
	gives(t, [][]byte{[]byte("a\x00aaa"), {}, []byte("c\x00ccccc")})(program.Binaries())
	gives(t, []byte("a\x00aaac\x00ccccc"))(cl.GetInfoRaw(program, cl.PROGRAM_BINARIES))

	const il = "\x03\x02\x23\x07\x00\x00\x01\x00\x00"
	reply(d, cl.PROGRAM_IL, il)
	gives(t, []byte(il))(cl.GetInfo(program, cl.PROGRAM_IL))
}

func TestHandlesInRepliesAreBorrowed(t *testing.T) {
	d := newDriver(t)
	for range 1000 {
		gives(t, d.context)(d.queue.Context())
	}
	collect()
	gives(t, uint32(1))(d.context.ReferenceCount())
	succeed(t, d.context.Retain())
	gives(t, uint32(2))(d.context.ReferenceCount())
}

func TestEmptyReplyToAHandle(t *testing.T) {
	withQuirks(t, []string{"plain", "readGivesNoSize"}, func(t *testing.T, d driver) {
		reply(d, cl.DEVICE_PARENT_DEVICE, "")
		gives(t, cl.Device(0))(d.device.ParentDevice())
		reply(d, cl.MEM_HOST_PTR, "")
		gives(t, unsafe.Pointer(nil))(cl.GetInfo(d.buffer(), cl.MEM_HOST_PTR))
	})
}

func TestListThatIsOnlyAShortTerminator(t *testing.T) {
	d := newDriver(t)
	for _, terminator := range []string{"\x00", "\x00\x00\x00\x00"} {
		reply(d, cl.DEVICE_PARTITION_TYPE, terminator)
		gives(t, []cl.DevicePartitionProperty(nil))(d.device.PartitionType())
		reply(d, cl.DEVICE_ILS_WITH_VERSION, terminator)
		gives(t, []cl.NameVersion(nil))(cl.GetInfo(d.device, cl.DEVICE_ILS_WITH_VERSION))
	}
	wantMisfit(d, d.device, cl.DEVICE_ILS_WITH_VERSION, "CL_DEVICE_ILS_WITH_VERSION", cl.SizeError{Got: 4, Want: 68, Rule: cl.SizeMultipleOf})
}
