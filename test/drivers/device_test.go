//go:build linux

package drivers

import (
	"fmt"
	"os/exec"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

func TestDeviceQueriesAgreeWithC(t *testing.T) {
	library := buildOracle(t)
	if !inChild(t, everyDriver) {
		return
	}
	platform, device := firstDevice()
	c := loadOracle(t, library)
	c.compare(platform)
	c.compare(device)
	c.wantAtLeast(100, 210)
}

func TestDotProductPropertiesAgreeWithC(t *testing.T) {
	program := compileC(t, "dotproduct", "")
	if !inChild(t, onlyIntel) {
		return
	}
	_, device := firstDevice()
	var got string
	for _, p := range []cl.DeviceIntegerDotProductAccelerationPropertiesKHR{
		must(cl.GetInfo(device, cl.DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR)),
		must(device.IntegerDotProductAccelerationProperties4x8BitPackedKHR()),
	} {
		got += fmt.Sprintf("%d %d %d %d %d %d\n", p.SignedAccelerated, p.UnsignedAccelerated, p.MixedSignednessAccelerated,
			p.AccumulatingSaturatingSignedAccelerated, p.AccumulatingSaturatingUnsignedAccelerated,
			p.AccumulatingSaturatingMixedSignednessAccelerated)
	}
	equal(t, "the fields", got, testenv.Run(t, exec.Command(program)).Stdout)
}

func TestSubDevices(t *testing.T) {
	if !inChild(t, poclAndIntel) {
		return
	}
	platform, device := firstDevice()
	units := must(device.MaxComputeUnits())
	if units < 2 {
		t.Skip("one compute unit cannot be divided")
	}
	parts := must(cl.CreateSubDevices(device, []cl.Property{cl.Prop(cl.DEVICE_PARTITION_EQUALLY, 1)}))
	equal(t, "equal parts", len(parts), int(units))
	for _, part := range parts {
		equal(t, "the parent", must(owned(t, part).ParentDevice()), device)
	}

	byCounts := cl.PropList(cl.DEVICE_PARTITION_BY_COUNTS, []uint32{units - 1}, cl.DEVICE_PARTITION_BY_COUNTS_LIST_END)
	parts = must(cl.CreateSubDevices(device, []cl.Property{byCounts}))
	equal(t, "counted parts", len(parts), 1)
	part := owned(t, parts[0])
	equal(t, "compute units", must(part.MaxComputeUnits()), units-1)
	equal(t, "the partition", must(part.PartitionType())[:2],
		[]cl.DevicePartitionProperty{cl.DEVICE_PARTITION_BY_COUNTS, cl.DevicePartitionProperty(units - 1)})
	r := newRigOn(t, platform, part)
	r.wantDoubling(r.build(doubling, ""))
}
