package targets_test

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/mockdriver"
)

func TestStructsThatADeviceLaysOutDifferently(t *testing.T) {
	const (
		early    = "the field B of main.early needs 4 bytes of padding before it to be where OpenCL has it; add _ [4]byte"
		short    = "main.short needs 4 bytes of padding after its last field to have OpenCL's size; add _ [4]byte"
		nested   = "the field List of main.nested needs 7 bytes of padding before it to be where OpenCL has it; add _ [7]byte"
		code     = ": CL_INVALID_VALUE (-30)\n"
		argument = ": CL_INVALID_VALUE (-30): argument 0 of the kernel\n"
		accepted = "<nil> <nil>\n<nil>\n"
		refused  = "cl: clSetKernelArg: " + early + argument + "cl: clSetKernelArg: " + short + argument + "cl: clSetKernelArg: " + nested + argument +
			"cl: clEnqueueFillBuffer: " + early + code + "cl: Bytes: " + early + "\ncl: Bytes: " + short + "\n"
	)
	for target, want := range map[mockdriver.Target]string{
		{OS: "linux", Arch: "amd64"}:          strings.Repeat("<nil>\n", 6) + accepted,
		{OS: "linux", Arch: "386", Cgo: true}: refused + accepted,
		{OS: "linux", Arch: "arm"}:            refused + accepted,
	} {
		t.Run(target.String(), func(t *testing.T) {
			target.SkipIfQuick(t)
			generatedPackage(t)
			if got := runOnMock(t, target, target.Program(t, mockdriver.Watch(t, "testdata/layout"))); got != want {
				t.Errorf("got:\n%swant:\n%s", got, want)
			}
		})
	}
}
