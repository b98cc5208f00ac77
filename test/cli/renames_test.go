package cli_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// updateEdited updates s/o.api and cl to the edited headers in CL, and returns the changes.
func updateEdited(sh testuser.Shell) changes {
	sh.T.Helper()
	cs := diffOf(sh, testenv.Headers(sh.T, "2025.06.13"), "CL")
	sh.Run(clbind, "update", "CL", "--manifest", "s/o.api", "--out", "cl")
	sh.Run(clbind, "generate", "--check", "--strict", "--headers", "CL", "--manifest", "s/o.api", "--out", "cl")
	if again := diffOf(sh, "s/o.api", "CL"); len(again) > 0 {
		sh.T.Errorf("the manifest differs from its headers: %+v", again)
	}
	return cs
}

// withPinned returns a shell with the headers in CL, and their manifest as s/o.api and as old.api.
func withPinned(t *testing.T) testuser.Shell {
	sh := withHeaders(t)
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "s/o.api", "--out", "cl")
	sh.Write("old.api", sh.Read("s/o.api"))
	return sh
}

func renameInHeaders(sh testuser.Shell, oldNew ...string) {
	headers := sh.Tree("CL")
	for name, text := range headers {
		headers[name] = strings.NewReplacer(oldNew...).Replace(text)
	}
	sh.WriteTree("CL", headers)
}

func (cs changes) requireShielded(t *testing.T) {
	t.Helper()
	for _, c := range cs {
		if c.Impact == "compile" || c.Impact == "behavior" {
			t.Errorf("programs are not shielded from %+v", c)
		}
	}
}

func writeProgram(sh testuser.Shell, declarations string) {
	sh.Write("old/old.go", "package old\n\nimport \"example.com/user/cl\"\n\n"+declarations)
}

func TestRenamedTypesKeepProgramsBuilding(t *testing.T) {
	sh := withPinned(t)
	renames := []string{
		"cl_device_pci_bus_info_khr", "cl_device_bus_info_khr",
		"cl_device_kernel_clock_capabilities_khr", "cl_device_clock_capabilities_khr",
		"cl_image_desc", "cl_image_descriptor",
		"cl_accelerator_intel", "cl_engine_intel",
		"cl_semaphore_khr", "cl_signal_khr",
	}
	renameInHeaders(sh, renames...)
	cs := updateEdited(sh)
	cs.requireShielded(t)
	diffOf(sh, "old.api", "s/o.api").requireShielded(t)
	for old, want := range map[string]string{"cl_image_desc": "cl_image_descriptor", "cl_semaphore_khr": "cl_signal_khr"} {
		if got := cs.find(t, old, "renamed").New; got != want {
			t.Errorf("%s became %s, want %s", old, got, want)
		}
	}
	testuser.Contains(t, "the detail", cs.find(t, "CL_DEVICE_PCI_BUS_INFO_KHR", "changed").Detail, "keeps its type cl_device_pci_bus_info_khr")
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "type DevicePCIBusInfoKHR = DeviceBusInfoKHR",
		"type DeviceKernelClockCapabilitiesKHR = DeviceClockCapabilitiesKHR", "type ImageDesc = ImageDescriptor",
		"type AcceleratorINTEL = EngineINTEL", "type SemaphoreKHR = SignalKHR")

	sh.Write("renamed.api", sh.Read("s/o.api"))
	sh.Run(clbind, "update", testenv.Headers(t, "2025.06.13"), "--manifest", "renamed.api", "--out", "back")
	testuser.Contains(t, "the package after a rename back", sh.Tree("back").Text(), "type ImageDescriptor = ImageDesc", "type SignalKHR = SemaphoreKHR")
	for _, manifest := range []string{"s/o.api", "renamed.api"} {
		if exception := regexp.MustCompile(`(?m)^exception .*`).FindString(sh.Read(manifest)); exception != "" {
			t.Errorf("%s has %s", manifest, exception)
		}
	}
	writeProgram(sh, `var (
	_ func(cl.Device) (cl.DevicePCIBusInfoKHR, error)              = cl.Device.PCIBusInfoKHR
	_ func(cl.Device) (cl.DeviceKernelClockCapabilitiesKHR, error) = cl.Device.KernelClockCapabilitiesKHR
	_ cl.DeviceKernelClockCapabilitiesKHR                          = cl.DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR

	_, _ = cl.CreateImage(0, 0, nil, &cl.ImageDesc{ImageWidth: 1}, nil)
	_, _ = cl.GetInfo(cl.SemaphoreKHR{}, cl.SEMAPHORE_PAYLOAD_KHR)
	_, _ = cl.SemaphoreKHR{}.PayloadKHR()
	_, _ = cl.AcceleratorINTEL{}.ContextINTEL()
	_    = []func() error{cl.SemaphoreKHR{}.Retain, cl.SemaphoreKHR{}.Release, cl.AcceleratorINTEL{}.Release}
)
`)
	vet(sh)
}

func TestHandleThatGainsACoreName(t *testing.T) {
	testenv.Exhaustive(t)
	sh := withPinned(t)
	const sampler = "typedef struct _cl_sampler * "
	sh.Replace("CL/cl.h", sampler, "typedef struct _cl_semaphore_khr* cl_semaphore;\n"+sampler)
	if c := updateEdited(sh).find(t, "cl_semaphore_khr", "changed"); c.Impact != "compile" {
		t.Errorf("it lost its platform, but got %+v", c)
	}
	writeProgram(sh, "var _, _ = cl.SemaphoreKHROwner{SemaObject: cl.SemaphoreKHR(0)}.PayloadKHR()\n")
	vet(sh)
}

func TestUnrelatedTypedefIsNoReplacement(t *testing.T) {
	sh := withPinned(t)
	renameInHeaders(sh, "cl_ulong            cl_semaphore_payload_khr", "cl_ulong cl_semaphore_timeout_khr", "cl_semaphore_payload_khr", "cl_ulong")
	updateEdited(sh).find(t, "cl_semaphore_timeout_khr", "added")
	line := regexp.MustCompile(`(?m)^type cl_semaphore_payload_khr .*`).FindString(sh.Read("s/o.api"))
	if !strings.Contains(line, "retired") || strings.Contains(line, "timeout") {
		t.Errorf("got %q, want it retired with no replacement", line)
	}
}

func TestBitfieldThatBecomesANumber(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl.h", regexp.MustCompile(`cl_bitfield( +cl_device_exec_capabilities;)`).ReplaceAllString(sh.Read("CL/cl.h"), "cl_ulong$1"))
	pinned := testenv.Headers(t, "2025.06.13")
	if c := diffOf(sh, pinned, "CL").find(t, "cl_device_exec_capabilities", "changed"); c.Impact != "compile" {
		t.Errorf("it lost Has, but got %+v", c)
	}
	diffOf(sh, "CL", pinned).requireShielded(t)
}

func TestDiffShowsAnEditedManifest(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("s/o.api", "clbind-manifest 1\n") // not the embedded one, which would bring the names of later releases
	sh.Run(clbind, "update", testenv.Headers(t, "2024.10.24"), "--manifest", "s/o.api", "--out", "cl")
	sh.Write("old.api", sh.Read("s/o.api"))
	sh.Run(clbind, "update", "CL", "--manifest", "s/o.api", "--out", "cl")
	diffOf(sh, "old.api", "s/o.api").requireShielded(t)
	if cs := append(diffOf(sh, "CL", "s/o.api"), diffOf(sh, "s/o.api", "CL")...); len(cs) > 0 {
		t.Errorf("the manifest differs from its headers: %+v", cs)
	}
	const retired = "CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR"
	for _, test := range []struct{ pattern, replacement, name, verb, impact string }{
		{`(CL_MEM_READ_ONLY value=0x4) family=\w+`, "$1 family=cl_map_flags family-kept", "CL_MEM_READ_ONLY", "changed", "compile"},
		{`\z`, "constant CL_BOGUS value=0x7 header=cl.h origin=1.0 retired\n", "CL_BOGUS", "added", "none"},
		{retired + ` value=0x8`, retired + " value=0x10", retired, "changed", "behavior"},
		{`constant ` + retired + ` .*\n`, "", retired, "removed", "compile"},
		{`(function clFinalizeCommandBufferKHR .*) retired`, "$1", "clFinalizeCommandBufferKHR", "removed", "compile"},
		{`(type cl_svm_mem_flags .*) alias=\w+`, "$1", "cl_svm_mem_flags", "changed", "compile"},
	} {
		sh.Write("edited.api", regexp.MustCompile(test.pattern).ReplaceAllString(sh.Read("s/o.api"), test.replacement))
		if cs := diffOf(sh, "s/o.api", "edited.api"); len(cs) != 1 || cs.find(t, test.name, test.verb).Impact != test.impact {
			t.Errorf("got %+v, want only %s %s with impact %s", cs, test.name, test.verb, test.impact)
		}
		// An edit shows beside an update too.
		if c := diffOf(sh, "old.api", "edited.api"); test.verb != "removed" && c.find(t, test.name, test.verb).Impact != test.impact {
			t.Errorf("beside an update, got %+v", c.find(t, test.name, test.verb))
		}
	}
	sh.Write("edited.api", regexp.MustCompile(`constant `+retired+` .*\n| retired`).ReplaceAllString(sh.Read("s/o.api"), ""))
	cs := diffOf(sh, "old.api", "edited.api")
	for name, verb := range map[string]string{retired: "removed", "clFinalizeCommandBufferKHR": "to-beta"} {
		if c := cs.find(t, name, verb); c.Impact != "compile" {
			t.Errorf("it is not kept, but got %+v", c)
		}
	}
}
