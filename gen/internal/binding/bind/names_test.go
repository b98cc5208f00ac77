package bind

import (
	"testing"

	"github.com/clbind/clbind/gen/internal/binding/goruntime"
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
)

func TestNames(t *testing.T) {
	binding, err := tables.LoadBinding()
	if err != nil {
		t.Fatal(err)
	}
	runtime, err := goruntime.Load()
	if err != nil {
		t.Fatal(err)
	}
	b := &binder{Speller: gocode.Speller{Words: binding.Words, Vendors: binding.Vendors}, tables: binding, runtime: runtime}
	for _, test := range [][2]string{
		{b.constantName("CL_DEVICE_NAME"), "DEVICE_NAME"},
		{b.constantName("CL_sRGB"), "CL_sRGB"},
		{b.constantName("CL_3D"), "CL_3D"},
		{b.typeName("cl_device_id"), "Device"},
		{b.typeName("cl_device_pci_bus_info_khr"), "DevicePCIBusInfoKHR"},
		{b.typeName("cl_mem_ext_host_ptr"), "MemExtHostPtr"},
		{b.typeName("cl_3d_thing_ext"), "Cl3dThingEXT"},
		{b.typeName("CLeglImageKHR"), "EGLImageKHR"},
		{b.CamelCase("pci_domain"), "PCIDomain"},
		{b.methodName("CL_DEVICE_MAX_COMPUTE_UNITS", "Device"), "MaxComputeUnits"},
		{b.methodName("CL_DRIVER_VERSION", "Device"), "DriverVersion"},
		{b.methodName("CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES", "Device"), "DeviceEnqueueCapabilities"},
		{b.methodName("CL_DEVICE_3D_LIMIT", "Device"), "Device3dLimit"},
		{b.methodName("CL_PROGRAM_BUILD_LOG", "ProgramBuild"), "Log"},
		{b.methodName("CL_PROGRAM_BINARY_TYPE", "ProgramBuild"), "BinaryType"},
		{b.methodName("CL_KERNEL_ARG_NAME", "KernelArg"), "Name"},
		{b.methodName("CL_SVM_INFO_SIZE_KHR", "SVM_INFO"), "SizeKHR"},
		{b.variableName("pfn_notify"), "notify"},
		{b.variableName("spec_id"), "specID"},
		{b.variableName("type"), "typeArg"},
		{b.variableName("len"), "lenArg"},
		{b.variableName("pass_list"), "passListArg"},
		{b.variableName("_1"), "arg1"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %s, want %s", test[0], test[1])
		}
	}
}
