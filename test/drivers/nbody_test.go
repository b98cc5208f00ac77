//go:build linux

package drivers

import "github.com/clbind/clbind/generated/cl"

// This file is written by hand in the style of `clbind kernels`. It tests the runtime without the generator,
// and shows that code which was generated earlier keeps working.

// Body is the struct body.
type Body struct {
	Position cl.Float3
	Mass     float32
	_        [12]byte
}

// Nbody is the program nbody.cl.
type Nbody struct{ launcher *cl.Launcher }

// BuildNbody builds nbody.cl.
func BuildNbody(context cl.Context, config cl.BuildConfig) (*Nbody, error) {
	launcher, err := cl.NewLauncher(context, cl.ProgramSource{
		Name:     "nbody.cl",
		Text:     nbodySource,
		Standard: "CL1.2",
		Kernels: []cl.KernelSignature{
			{Name: "advance", Params: []string{"bodies", "dt", "scratch"}},
			{Name: "sample", Params: []string{"image", "sampler", "out"}},
			{Name: "add", Params: []string{"values", "amounts", "extra"}},
			{Name: "optional", Params: []string{"out"}},
		},
	}, config)
	if err != nil {
		return nil, err
	}
	return &Nbody{launcher}, nil
}

// Release gives up the program.
func (p *Nbody) Release() error { return p.launcher.Release() }

// Program returns the program's handle, which is borrowed.
func (p *Nbody) Program() cl.Program { return p.launcher.Program() }

// NewKernel creates a kernel that is the caller's to use and to release.
func (p *Nbody) NewKernel(name string) (cl.Kernel, error) { return p.launcher.NewKernel(name) }

func (p *Nbody) Advance(queue cl.CommandQueue, launch cl.Launch, bodies *cl.Buffer[Body], dt float32, scratch cl.Local[float32]) error {
	return p.launcher.Launch(0, queue, launch, cl.BufferArg(bodies), cl.ValueArg(&dt), cl.LocalArg(scratch))
}

func (p *Nbody) Sample(queue cl.CommandQueue, launch cl.Launch, image cl.Image, sampler cl.Sampler, out cl.Mem) error {
	return p.launcher.Launch(1, queue, launch, cl.HandleArg(image), cl.HandleArg(sampler), cl.HandleArg(out))
}

func (p *Nbody) Add(queue cl.CommandQueue, launch cl.Launch, values, amounts *cl.Buffer[int32], extra int32) error {
	return p.launcher.Launch(2, queue, launch, cl.BufferArg(values), cl.BufferArg(amounts), cl.ValueArg(&extra))
}

func (p *Nbody) Optional(queue cl.CommandQueue, launch cl.Launch, out *cl.Buffer[int32]) error {
	return p.launcher.Launch(3, queue, launch, cl.BufferArg(out))
}

const nbodySource = `
#ifndef TILE
#define TILE 4
#endif
typedef struct { float3 position; float mass; } body;

// Each body moves by dt times the mass of its work-group.
__attribute__((reqd_work_group_size(TILE, 1, 1)))
kernel void advance(global body *bodies, float dt, local float *scratch) {
	scratch[get_local_id(0)] = bodies[get_global_id(0)].mass;
	barrier(CLK_LOCAL_MEM_FENCE);
	float mass = 0;
	for (int i = 0; i < TILE; i++) mass += scratch[i];
	bodies[get_global_id(0)].position.x += dt * mass;
}

kernel void sample(read_only image2d_t image, sampler_t sampler, global void *out) {
	*(global uint *)out = read_imageui(image, sampler, (int2)(1, 0)).x;
}

kernel void add(global int *values, global const int *amounts, int extra) {
	size_t i = get_global_id(0);
	values[i] += (amounts ? amounts[i] : 0) + extra;
}

#ifdef OPTIONAL
kernel void optional(global int *out) { *out = OPTIONAL; }
#endif
`
