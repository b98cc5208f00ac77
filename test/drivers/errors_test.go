//go:build linux

package drivers

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func wantPhrases(t *testing.T, err error, phrases ...string) {
	t.Helper()
	t.Log(err)
	for _, phrase := range phrases {
		if !strings.Contains(fmt.Sprint(err), phrase) {
			t.Errorf("error %q does not say %q", fmt.Sprint(err), phrase)
		}
	}
}

// The errors use a short list of origins. It must agree with the whole table.
func TestRefusedQueriesNameTheirOrigin(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	device, queries := must(cl.DefaultDevice()), cl.QueriesOf[cl.Device]()
	var explained, refused int
	for _, query := range queries {
		if _, err := query.Get(device); errors.Is(err, cl.INVALID_VALUE) {
			refused++
			isSupported := slices.ContainsFunc(queries, func(q cl.Query) bool { return q.Value == query.Value && must(device.Supports(q.Origin)) })
			equal(t, query.Name+" is unsupported", errors.Is(err, errors.ErrUnsupported), !isSupported)
			if !isSupported && strings.Contains(err.Error(), query.Origin) {
				explained++
			} else if !isSupported {
				t.Errorf("%v does not name %s", err, query.Origin)
			}
		}
	}
	if t.Logf("%d of %d refused queries are explained", explained, refused); explained == 0 {
		t.Fail()
	}
}

func TestKernelErrorsNameWhatIsNeeded(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	program := r.build(doubling+`kernel __attribute__((reqd_work_group_size(4, 2, 1))) void tiled() {}`, "-cl-std=CL1.2")
	_, err := cl.CreateKernel(program, "tyled")
	wantError(t, "a wrong name", err, cl.INVALID_KERNEL_NAME)
	wantPhrases(t, err, `no kernel "tyled"; it has `, "tiled")

	kernel, tiled := r.kernel(program), owned(t, must(cl.CreateKernel(program, "tiled")))
	launch := func(kernel cl.Kernel, global, local cl.Extents) error {
		return cl.EnqueueNDRangeKernel(r.queue, kernel, none, global, local, nil, nil)
	}
	wantPhrases(t, launch(kernel, cl.Dim(4), none), `not every argument is set for kernel "k", which takes 1`)
	wantPhrases(t, cl.SetKernelArg(kernel, 3, int32(1)), `argument 3 of kernel "k", which takes 1`)
	wantPhrases(t, cl.SetKernelArg(kernel, 0, int8(1)), `argument 0 of kernel "k"`)
	wantPhrases(t, cl.SetKernelArg(kernel, 0, "text"), `argument 0 of kernel "k"`)

	check(t, cl.SetKernelArg(kernel, 0, upload(r, ramp[int32](16))))
	limit := must(cl.GetInfo(cl.KernelWorkGroup{Kernel: kernel, Device: r.device}, cl.KERNEL_WORK_GROUP_SIZE))
	large := cl.Dim(limit, 2)
	wantPhrases(t, launch(kernel, large, large), fmt.Sprintf(`kernel "k" got the global size %v and the local size %[1]v; its limit is %d work-items`, large, limit),
		fmt.Sprint("for each dimension is ", cl.Dim(must(r.device.MaxWorkItemSizes())...)))
	wantPhrases(t, launch(kernel, cl.Dim(10), cl.Dim(4)), "(10) and the local size (4), which does not divide it")
	r.launch(kernel, cl.Dim(10).RoundUp(cl.Dim(4)), cl.Dim(4))
	wantPhrases(t, launch(tiled, cl.Dim(8, 8), cl.Dim(2, 2)), `kernel "tiled"`, "requires the local size (4, 2, 1)")
}
