package mock_test

import (
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestShortRepliesTakeOneCall(t *testing.T) {
	d := newDriver(t)
	reply(d, cl.DEVICE_NAME, "A device\x00")
	gives(t, "A device")(d.device.Name())
	d.wantVariable("clGetDeviceInfo", 1)
	reply(d, cl.DEVICE_VENDOR_ID, "\x01\x00\x00\x00")
	gives(t, uint32(1))(d.device.VendorID())
	d.wantVariable("clGetDeviceInfo", 2)
}

func TestTransfersCostNothingOfTheirOwn(t *testing.T) {
	const transfers = 1000
	d := newDriver(t)
	buffer, memory := d.buffer(), make([][]byte, transfers)
	for i := range memory {
		memory[i] = make([]byte, 64)
	}
	allocations := testing.AllocsPerRun(1, func() { // it runs twice
		for _, host := range memory {
			succeed(t, cl.EnqueueWriteBuffer(d.queue, buffer, false, 0, host, nil, nil))
		}
		succeed(t, cl.Finish(d.queue))
	})
	d.await("queues", is(0))
	d.wantVariable("clEnqueueWriteBuffer", 2*transfers)
	d.wantVariable("clSetEventCallback", 0)
	d.wantVariable("clRetainEvent", 0)
	d.wantVariable("clReleaseEvent", d.get("clEnqueueMarkerWithWaitList"))
	// What remains is for each batch, or comes with time: a few calls, and a list that grows.
	others := d.get("calls") - 2*transfers
	t.Logf("%d other driver calls for %d transfers, and %v allocations for %d", others, 2*transfers, allocations, transfers)
	if others > transfers/5 || allocations > transfers/10 && !raceEnabled {
		t.Error("that is too many")
	}
}

func TestAllocations(t *testing.T) {
	if raceEnabled {
		t.Skip("the race detector changes what is allocated")
	}
	d := newDriver(t)
	kernel, buffer := d.kernel(), d.buffer()
	reply(d, cl.DEVICE_NAME, "A device\x00")
	reply(d, cl.DEVICE_MAX_COMPUTE_UNITS, "1234")
	reply(d, cl.DEVICE_AVAILABLE, "1234")
	reply(d, cl.DEVICE_GLOBAL_MEM_SIZE, "1234")
	reply(d, cl.PROFILING_COMMAND_END, "12345678")
	reply(d, cl.DEVICE_PCI_BUS_INFO_KHR, make([]byte, 16))
	for _, test := range []struct {
		name string
		want float64
		call func() error
	}{
		{"string", 1, func() error { return errorOf(d.device.Name()) }},
		{"number", 0, func() error { return errorOf(d.device.MaxComputeUnits()) }},
		{"bool", 0, func() error { return errorOf(d.device.Available()) }},
		{"widened number", 0, func() error { return errorOf(d.device.GlobalMemSize()) }},
		{"struct", 0, func() error { return errorOf(cl.GetInfo(d.device, cl.DEVICE_PCI_BUS_INFO_KHR)) }},
		{"number of an event", 0, func() error { return errorOf(cl.Profiling(1).CommandEnd()) }},
		{"handle of a queue", 0, func() error { return errorOf(d.queue.Context()) }},
		{"scalar argument", 0, func() error { return cl.SetKernelArg(kernel, 0, float32(1.5)) }},
		{"buffer argument", 0, func() error { return cl.SetKernelArg(kernel, 1, buffer) }},
		{"local argument", 0, func() error { return cl.SetKernelArg(kernel, 2, cl.LocalMem(1024)) }},
		{"launch", 0, func() error {
			var done cl.Event
			return cl.EnqueueNDRangeKernel(d.queue, kernel, cl.Dim(1, 2), cl.Dim(1024, 768), cl.Dim(8, 8), []cl.Event{1, 2}, &done)
		}},
	} {
		if got := testing.AllocsPerRun(100, func() { succeed(t, test.call()) }); got != test.want {
			t.Errorf("%s: %v allocations, want %v", test.name, got, test.want)
		}
	}
}
