//go:build linux

package drivers

import (
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func (r *rig) nbody(config cl.BuildConfig) *Nbody {
	return owned(r.t, must(BuildNbody(r.context, config)))
}

func bufferOf[T any](r *rig, values ...T) *cl.Buffer[T] {
	return owned(r.t, must(cl.BufferOf(r.context, cl.MEM_READ_WRITE, values)))
}

func contents[T any](r *rig, buffer *cl.Buffer[T]) []T {
	r.t.Helper()
	values := make([]T, buffer.Len())
	check(r.t, buffer.Read(r.queue, values))
	return values
}

// wantTile checks that a program's advance runs in work-groups of the given size when the launch names none.
func (r *rig) wantTile(program *Nbody, tile int) {
	r.t.Helper()
	bodies := owned(r.t, must(cl.NewBuffer[Body](r.context, cl.MEM_READ_WRITE, 16)))
	check(r.t, bodies.Fill(r.queue, Body{Position: cl.Float3{1, 2, 3}, Mass: 4}))
	check(r.t, program.Advance(r.queue, cl.Launch{Global: cl.Dim(16)}, bodies, 0.5, cl.Local[float32](tile)))
	equal(r.t, "the last body", contents(r, bodies)[15], Body{Position: cl.Float3{1 + 2*float32(tile), 2, 3}, Mass: 4})
}

func TestRequiredWorkGroupSizeIsTheDefault(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	r := newRig(t)
	r.wantTile(r.nbody(cl.BuildConfig{}), 4)
	r.wantTile(r.nbody(cl.BuildConfig{Options: "-D TILE=8"}), 8)
}
